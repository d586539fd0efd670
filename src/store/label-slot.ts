import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Label } from "../core/label.ts";
import {
  CASES_FILE,
  type CaseLine,
  caseLineRevision,
  editCasesFile,
  labelOfLine,
  parseCaseLine,
} from "./cases-file.ts";
import type { Dataset, DatasetCase, DocumentCase } from "./dataset.ts";
import { hashJson, sha256 } from "./hash.ts";
import { decodeText, readBytes } from "./text-file.ts";
import { formatTruthFile, parseTruthFile, TRUTH_SUFFIX } from "./truth-file.ts";
import { writeFile } from "./write-file.ts";

/** Where one case's label is written: its truth file, or its line of `cases.jsonl`. */
export interface LabelSlot {
  readonly path: string;
  /** As they were when the slot was opened. Undefined while there is no truth file. */
  readonly bytes: Buffer | undefined;
  revisionOf(bytes: Buffer): string;
  parse(bytes: Buffer): Label;
  /** Equal for bytes that say the same. Like `parse`, it throws for broken ones. */
  contentOf(bytes: Buffer): string;
  format(label: Label): Buffer;
  write(bytes: Buffer): void;
}

export interface LabelSlots {
  /** Undefined when the case is gone. */
  of(source: DatasetCase): LabelSlot | undefined;
  /** `cases.jsonl` is written whole, and so only once for all its slots. */
  finish(): void;
}

function truthFileSlot(directory: string, source: DocumentCase): LabelSlot | undefined {
  const path = source.truthPath ?? join(directory, source.id + TRUTH_SUFFIX);
  const bytes = existsSync(path) ? readBytes(path) : undefined;
  if (!bytes && !existsSync(source.documentPath ?? "")) return undefined;
  return {
    path,
    bytes,
    revisionOf: sha256,
    parse: (given) => parseTruthFile(given, path),
    contentOf: (given) => hashJson(parseTruthFile(given, path)),
    format: (label) => Buffer.from(formatTruthFile(label, bytes && decodeText(bytes))),
    write: (given) => writeFile(path, given),
  };
}

function caseLineSlots(path: string): LabelSlots {
  const file = editCasesFile(path);
  const lineOf = (bytes: Buffer): CaseLine => parseCaseLine(bytes.toString(), path);
  return {
    of({ id }) {
      const text = file.textOf(id);
      if (text === undefined) return undefined;
      const bytes = Buffer.from(text);
      return {
        path,
        bytes,
        revisionOf: (given) => caseLineRevision(lineOf(given)),
        parse: (given) => labelOfLine(lineOf(given)),
        contentOf: (given) => hashJson({ ...lineOf(given), ...labelOfLine(lineOf(given)) }),
        format: (label) => Buffer.from(JSON.stringify({ ...lineOf(bytes), ...label })),
        write: (given) => file.replace(id, given.toString()),
      };
    },
    finish: file.save,
  };
}

/** To write to them, open them while holding the label lock. */
export function openLabelSlots({
  directory,
  inputKind,
}: Pick<Dataset, "directory" | "inputKind">): LabelSlots {
  if (inputKind === "json") return caseLineSlots(join(directory, CASES_FILE));
  return {
    of: (source) => (source.kind === "document" ? truthFileSlot(directory, source) : undefined),
    finish() {},
  };
}
