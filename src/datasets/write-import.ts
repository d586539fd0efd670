import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError, unlessBroken } from "../core/input-error.ts";
import { type Label, withTags } from "../core/label.ts";
import { sideOf, withSide } from "../core/sides.ts";
import { listSome } from "../report/wording.ts";
import { CASES_FILE, type CaseLine, formatCasesFile, readCasesFile } from "../store/cases-file.ts";
import { type Dataset, type DatasetCase, openDataset, readLabel } from "../store/dataset.ts";
import { recordEval } from "../store/dataset-eval.ts";
import { writeDocumentCase } from "../store/dataset-writer.ts";
import { isDirectory, pageImagesIn } from "../store/document-files.ts";
import { referToDocument } from "../store/document-reference.ts";
import { hashJson } from "../store/hash.ts";
import { keepingVersions } from "../store/label-versions.ts";
import { readSplitRecord } from "../store/split-record.ts";
import { withLabelLock } from "../store/truth-file.ts";
import { writeFile } from "../store/write-file.ts";
import type { ImportedCase } from "./import-request.ts";
import { documentHashOf, type ImportPlan } from "./plan-import.ts";
import { replaceFiles } from "./replace-files.ts";

/** What an import does to one case of the dataset. */
export interface CaseChange {
  readonly imported: ImportedCase;
  readonly existing: DatasetCase | undefined;
  readonly input: "add" | "replace" | "keep";
  readonly label: "add" | "replace" | "keep";
}

function inputChange(
  imported: ImportedCase,
  existing: DatasetCase | undefined,
): CaseChange["input"] {
  if (existing?.kind === "json")
    return hashJson(existing.line.input) === hashJson(imported.input) ? "keep" : "replace";
  if (existing && existing.documentPath === imported.documentPath && !imported.files) return "keep";
  // Hashing also refuses a document that is over the limit, before anything is written.
  const hash = documentHashOf(imported);
  if (!existing?.documentPath) return "add";
  return hash === undefined || hash === referToDocument(existing.documentPath).hash
    ? "keep"
    : "replace";
}

function labelChange(
  { expectedOutput, metadata }: Label,
  existing: DatasetCase | undefined,
): CaseChange["label"] {
  if (expectedOutput === undefined) return "keep";
  const label = existing && unlessBroken(() => readLabel(existing));
  if (existing && !label) return "replace";
  if (label?.expectedOutput === undefined) return "add";
  return hashJson(label) === hashJson({ expectedOutput, metadata }) ? "keep" : "replace";
}

/** A first label does not undo the tags that its case was given, and no label moves it to another side. */
function keepingTags(given: Label, existing: DatasetCase | undefined, isSplit: boolean): Label {
  const stored = existing && unlessBroken(() => readLabel(existing));
  const had = stored?.metadata.tags;
  if (!had) return given;
  const kept = stored.expectedOutput === undefined ? had : [];
  const tags = [...new Set([...kept, ...(given.metadata.tags ?? [])])];
  const side = isSplit ? sideOf(had) : undefined;
  if (side) return withTags(given, withSide(tags, side));
  return kept.length > 0 ? withTags(given, tags) : given;
}

/** Compares with the dataset as it is now, which may have been edited since the plan was made. */
export function listChanges({
  dataset: { directory, inputKind },
  cases,
}: ImportPlan): CaseChange[] {
  const exists = existsSync(inputKind === "json" ? join(directory, CASES_FILE) : directory);
  const keyOf = (id: string): string => (inputKind === "json" ? id : id.toLowerCase());
  const present = new Map(
    (exists ? openDataset(directory, inputKind).cases : []).map((each) => [keyOf(each.id), each]),
  );
  const isSplit = readSplitRecord(directory) !== undefined;
  return cases.map((given) => {
    const existing = present.get(keyOf(given.id));
    const { metadata } = keepingTags(given, existing, isSplit);
    const imported = { ...given, id: existing?.id ?? given.id, metadata };
    return {
      imported,
      existing,
      input: inputChange(imported, existing),
      label: labelChange(imported, existing),
    };
  });
}

export function overwrites({ input, label }: CaseChange): boolean {
  return input === "replace" || label === "replace";
}

export function refuseOverwriting(changes: readonly CaseChange[], { directory }: Dataset): void {
  const ids = changes.filter(overwrites).map(({ imported }) => imported.id);
  if (ids.length === 0) return;
  throw new InputError(
    `${directory} already has other labels or another input for ${listSome(ids)}. Nothing was written. Add --force to replace them.`,
  );
}

/** A label that was made for the replaced input says nothing of the new one. */
function dropsLabel({ imported, input, label }: CaseChange): boolean {
  return label === "replace" || (input === "replace" && imported.expectedOutput === undefined);
}

function copyDocument(path: string, staging: string): void {
  const target = join(staging, basename(path));
  if (!isDirectory(path)) {
    copyFileSync(path, target);
    return;
  }
  mkdirSync(target);
  for (const page of pageImagesIn(path)) copyFileSync(page, join(target, basename(page)));
}

function writeDocuments(directory: string, changes: readonly CaseChange[]): void {
  const replaced = changes.flatMap((change) => {
    if (change.existing?.kind !== "document") return [];
    const { documentPath, truthPath } = change.existing;
    // A case that gets its first label may have a truth file already, for its tags.
    const losesFile = dropsLabel(change) || change.label === "add";
    return [change.input === "replace" && documentPath, losesFile && truthPath].filter(
      (path) => typeof path === "string",
    );
  });
  replaceFiles(directory, replaced, (staging) => {
    for (const change of changes) {
      const { imported, existing, input, label } = change;
      const hasFile = existing?.kind === "document" && existing.truthPath && !dropsLabel(change);
      if (input !== "keep" && imported.documentPath) copyDocument(imported.documentPath, staging);
      writeDocumentCase(staging, {
        ...imported,
        files: input === "keep" ? [] : (imported.files ?? []),
        expectedOutput: label === "keep" ? undefined : imported.expectedOutput,
        metadata: label === "keep" && hasFile ? {} : imported.metadata,
      });
    }
  });
}

function writeCaseLines(path: string, changes: readonly CaseChange[]): void {
  const lines = new Map<string, CaseLine>(
    (existsSync(path) ? readCasesFile(path) : []).map(({ line }) => [line.id, line]),
  );
  for (const { imported, input: inputChange, label } of changes) {
    const { id, input, expectedOutput, metadata } = imported;
    if (inputChange !== "keep" || label !== "keep")
      lines.set(id, { ...lines.get(id), id, input, expectedOutput, metadata });
  }
  writeFile(path, formatCasesFile([...lines.values()]));
}

/** Adds the plan's cases to the dataset, all or none. The dataset's other cases are left alone. */
export async function writeImport(
  plan: ImportPlan,
  { evalId, force = false }: { evalId?: string; force?: boolean | undefined } = {},
): Promise<CaseChange[]> {
  const { directory, inputKind } = plan.dataset;
  const path = join(directory, CASES_FILE);
  function write(): CaseChange[] {
    const changes = listChanges(plan);
    if (!force) refuseOverwriting(changes, plan.dataset);
    const replaced = changes.filter(overwrites).map(({ imported }) => imported.id);
    keepingVersions(plan.dataset, replaced, "An import", () => {
      if (inputKind === "json") writeCaseLines(path, changes);
      else writeDocuments(directory, changes);
    });
    // Cases that are added to a dataset do not change whose it is.
    if (evalId && plan.dataset.cases.length === 0) recordEval(directory, evalId);
    return changes;
  }
  return existsSync(directory) ? withLabelLock(directory, write) : write();
}
