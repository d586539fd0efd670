import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "../src/core/random.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { importPredictions } from "../src/runner/import-predictions.ts";
import { datasetsDirectory, type Workspace } from "../src/store/workspace.ts";
import { sampleRows, withErrors } from "./sample-rows.ts";

function truthOf(index: number): ResultRow[] {
  return sampleRows(createRandom("truth", index)).map((row, line) => ({
    ...row,
    bbox: { x: 0.1, y: 0.1 + line * 0.04, width: 0.8, height: 0.03 },
  }));
}

/** Documents of 20 labelled rows. Each is `pdf` with a comment added, so that their hashes differ. */
export function writeSampleDataset(
  workspace: Workspace,
  name: string,
  documents: number,
  pdf: Uint8Array = new Uint8Array(),
): void {
  const directory = datasetsDirectory(workspace, name);
  mkdirSync(directory, { recursive: true });
  for (let index = 0; index < documents; index++) {
    const label = {
      language: ["de", "en", "hu"][index % 3],
      kind: index % 2 ? "scan" : "digital",
      parameters: truthOf(index),
    };
    writeFileSync(
      join(directory, `${index}.pdf`),
      Buffer.concat([pdf, Buffer.from(`\n%${index}\n`)]),
    );
    writeFileSync(join(directory, `${index}.truth.json`), JSON.stringify(label));
  }
}

/** Stores a run with errors of its own, and returns its id. */
export async function storeSampleRun(
  workspace: Workspace,
  dataset: string,
  documents: number,
  name: string,
  errorShare?: number,
): Promise<string> {
  const predictions = join(workspace.directory, "predictions", name);
  mkdirSync(predictions, { recursive: true });
  for (let index = 0; index < documents; index++) {
    const parameters = withErrors(truthOf(index), createRandom(name, index), errorShare);
    writeFileSync(join(predictions, `${index}.json`), JSON.stringify({ parameters }));
  }
  return (
    await importPredictions(workspace, { dataset, predictions, name, includeUnlabelled: true })
  ).runId;
}
