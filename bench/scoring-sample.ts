import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom, type Random } from "../src/core/random.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { sampleRows } from "./sample-rows.ts";

export const DOCUMENTS = 10_000;

type Pipeline = (truth: readonly ResultRow[], random: Random) => ResultRow[];

/** The dataset `d`, and a folder of predictions for each pipeline, under its name. */
export function writeScoringSample(directory: string, pipelines: Record<string, Pipeline>): void {
  const dataset = join(directory, "datasets", "d");
  mkdirSync(dataset, { recursive: true });
  for (const name of Object.keys(pipelines)) mkdirSync(join(directory, name));
  for (let index = 0; index < DOCUMENTS; index++) {
    const random = createRandom("rescoring", index);
    const parameters = sampleRows(random);
    writeFileSync(join(dataset, `${index}.pdf`), String(index));
    writeFileSync(
      join(dataset, `${index}.truth.json`),
      JSON.stringify({ language: "de", parameters }),
    );
    for (const [name, pipeline] of Object.entries(pipelines)) {
      const prediction = JSON.stringify({ parameters: pipeline(parameters, random) });
      writeFileSync(join(directory, name, `${index}.json`), prediction);
    }
  }
}
