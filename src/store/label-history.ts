import { rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "./hash.ts";

/** Inside the dataset, so that it goes wherever that goes. A JSON case's id can be any text. */
function historyDirectory(datasetDirectory: string, caseId: string): string {
  return join(datasetDirectory, ".history", sha256(caseId).slice(0, 16));
}

export function removeLabelHistory(datasetDirectory: string, caseId: string): void {
  rmSync(historyDirectory(datasetDirectory, caseId), { recursive: true, force: true });
}
