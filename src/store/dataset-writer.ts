import { randomBytes } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { GeneratedCase } from "../core/eval.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import { sideOf } from "../core/sides.ts";
import { CASES_FILE, type CaseLine, formatCasesFile } from "./cases-file.ts";
import { type DatasetCase, inputKindOf, openDataset, readLabel } from "./dataset.ts";
import { RECORD_FILE, recordEval } from "./dataset-eval.ts";
import { onFile } from "./file-error.ts";
import { hashJson } from "./hash.ts";
import { copyLabelHistory } from "./label-history.ts";
import { keepingVersions } from "./label-versions.ts";
import { splitRecordPath } from "./split-record.ts";
import { formatTruthFile, TRUTH_SUFFIX } from "./truth-file.ts";
import { datasetsDirectory, type WorkspaceFolder } from "./workspace.ts";
import { writeFile } from "./write-file.ts";

const MAX_NAME_BYTES = 200;
const UNSAFE_NAME = /^[.\s]|[.\s]$|[/\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)$/iu;

/** Whether a dataset's or a case's name can be a file name on every system. */
export function isSafeName(name: string): boolean {
  return name !== "" && Buffer.byteLength(name) <= MAX_NAME_BYTES && !UNSAFE_NAME.test(name);
}

export function requireSafeName(name: string, what: string): string {
  if (isSafeName(name)) return name;
  throw new InputError(
    `${JSON.stringify(name)} cannot name a ${what}, since it is used as a file name. Keep it short, leave out / \\ : * ? " < > |, and do not begin or end with a dot or a space.`,
  );
}

/** Writes a document and its truth. One with no truth gets a truth file only to keep its tags. */
export function writeDocumentCase(
  directory: string,
  generated: Extract<GeneratedCase, { files: unknown }>,
): void {
  const id = requireSafeName(generated.id, "case");
  for (const [index, { extension, bytes }] of generated.files.entries()) {
    const stem = generated.files.length === 1 ? id : join(id, `page-${index + 1}`);
    writeFile(join(directory, `${stem}.${extension}`), bytes, false);
  }
  const { expectedOutput } = generated;
  const { tags } = generated.metadata;
  if (expectedOutput === undefined && !tags?.length) return;
  const label = expectedOutput === undefined ? { expectedOutput, metadata: { tags } } : generated;
  writeFile(join(directory, id + TRUTH_SUFFIX), formatTruthFile(label), false);
}

export interface WriteDatasetOptions {
  /** The eval that the cases are for. */
  readonly evalId?: string;
  /** Replaces a dataset of that name. */
  readonly force?: boolean | undefined;
}

/** The dataset appears whole or not at all, and one that it replaces stays until then. */
export async function writeDataset(
  workspace: WorkspaceFolder,
  name: string,
  cases: AsyncIterable<GeneratedCase> | Iterable<GeneratedCase>,
  { evalId, force }: WriteDatasetOptions = {},
): Promise<{ directory: string; count: number }> {
  const directory = datasetsDirectory(workspace, requireSafeName(name, "dataset"));
  if (
    !force &&
    existsSync(directory) &&
    readdirSync(directory).some((file) => file !== RECORD_FILE)
  ) {
    throw new InputError(`${directory} already exists. Choose another name, or add --force.`);
  }
  const staging = join(dirname(directory), `.${name}.${randomBytes(4).toString("hex")}`);
  const lines: CaseLine[] = [];
  const ids = new Set<string>();
  let hasHeldOut = false;
  try {
    for await (const generated of cases) {
      const { id, expectedOutput, metadata } = generated;
      if (ids.has(id)) throw new InputError(`Two cases are called "${id}". Give each its own id.`);
      ids.add(id);
      hasHeldOut ||= sideOf(metadata.tags) === "held-out";
      if ("files" in generated) writeDocumentCase(staging, generated);
      else lines.push({ id, input: generated.input, expectedOutput, metadata });
    }
    if (lines.length > 0) writeFile(join(staging, CASES_FILE), formatCasesFile(lines));
    if (evalId) recordEval(staging, evalId);
    // A new copy that brings its sides along, as from Langfuse, must not open the held-out cases.
    const split = splitRecordPath(directory);
    if (hasHeldOut && existsSync(split)) copyFileSync(split, splitRecordPath(staging));
    const kept = existsSync(directory)
      ? unlessBroken(() => relabelledCases(directory, staging))
      : [];
    const dataset = { directory, inputKind: inputKindOf(staging) };
    keepingVersions(dataset, kept ?? [], "A new copy of the dataset", () => {
      for (const id of ids) copyLabelHistory(directory, staging, id);
      replaceDirectory(directory, staging);
    });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return { directory, count: ids.size };
}

/** The cases that both have, under labels that differ. */
function relabelledCases(directory: string, replacement: string): string[] {
  const contentOf = (source: DatasetCase): string =>
    hashJson(unlessBroken(() => readLabel(source)));
  const old = openDataset(directory, inputKindOf(replacement)).cases;
  const before = new Map(old.map((source) => [source.id, source]));
  return openDataset(replacement).cases.flatMap((source) => {
    const earlier = before.get(source.id);
    return earlier && contentOf(earlier) !== contentOf(source) ? [source.id] : [];
  });
}

export function replaceDirectory(directory: string, replacement: string): void {
  const old = join(dirname(directory), `${basename(replacement)}.old`);
  onFile("write", directory, () => {
    mkdirSync(replacement, { recursive: true });
    if (existsSync(directory)) renameSync(directory, old);
    renameSync(replacement, directory);
  });
  rmSync(old, { recursive: true, force: true });
}
