import type { RevisedLabel } from "../core/label.ts";
import { caseLineRevision } from "../store/cases-file.ts";
import { readLabel } from "../store/dataset.ts";
import { sha256 } from "../store/hash.ts";
import { readBytes } from "../store/text-file.ts";
import { parseTruthFile } from "../store/truth-file.ts";
import type { FoundCase } from "./find-case.ts";

export function readRevisedLabel({ source }: Pick<FoundCase, "source">): RevisedLabel {
  if (source.kind === "json") {
    return { label: readLabel(source), revision: caseLineRevision(source.line) };
  }
  if (!source.truthPath) return { label: readLabel(source), revision: null };
  // One read for both, or a write in between would pair old labels with a new revision.
  const bytes = readBytes(source.truthPath);
  return { label: parseTruthFile(bytes, source.truthPath), revision: sha256(bytes) };
}
