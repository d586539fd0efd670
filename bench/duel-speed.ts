import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "../src/project/open-workspace.ts";
import { datasetsDirectory } from "../src/store/workspace.ts";
import { BIN, inTemporaryDirectory, measureNode, printFigure } from "./measure.ts";
import { storeSampleRun, writeSampleDataset } from "./sample-runs.ts";

const DOCUMENTS = 5000;

/** Each run has about one row in four missed, misread or spelt another way, which is far from rare. */
export function run(): Promise<void> {
  return inTemporaryDirectory(async (directory) => {
    const workspace = await openWorkspace(directory);
    writeSampleDataset(workspace, "day", DOCUMENTS);
    const folder = datasetsDirectory(workspace, "day");
    for (const name of readdirSync(folder)) if (name.endsWith(".json")) rmSync(join(folder, name));
    for (const name of ["a", "b"]) await storeSampleRun(workspace, "day", DOCUMENTS, name);
    for (const flags of [["--json"], ["--questions", "20"]]) {
      const { seconds, peakMebibytes } = await measureNode(directory, [
        BIN,
        "duel",
        "a",
        "b",
        ...flags,
      ]);
      const what = `duel ${flags[0]}, ${DOCUMENTS} documents, ${peakMebibytes.toFixed(0)} MiB`;
      printFigure(what, seconds, " s", 3);
    }
  });
}
