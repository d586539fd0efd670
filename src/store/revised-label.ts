import type { RevisedLabel } from "../core/label.ts";
import { caseLineRevision } from "./cases-file.ts";
import { type DatasetCase, readLabel } from "./dataset.ts";
import { sha256 } from "./hash.ts";
import { readBytes } from "./text-file.ts";
import { parseTruthFile } from "./truth-file.ts";

export function readRevisedLabel(source: DatasetCase): RevisedLabel {
  if (source.kind === "json") {
    return { label: readLabel(source), revision: caseLineRevision(source.line) };
  }
  if (!source.truthPath) return { label: readLabel(source), revision: null };
  // One read for both, or a write in between would pair old labels with a new revision.
  const bytes = readBytes(source.truthPath);
  return { label: parseTruthFile(bytes, source.truthPath), revision: sha256(bytes) };
}
