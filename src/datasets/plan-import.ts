import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { CaseMetadata } from "../core/case-metadata.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { memoise } from "../lab/memoise.ts";
import { count, listSome } from "../report/wording.ts";
import { type Dataset, type DocumentCase, locateDataset, openDataset } from "../store/dataset.ts";
import { requireSafeName } from "../store/dataset-writer.ts";
import { isDirectory } from "../store/document-files.ts";
import { joinHashes, referToDocument } from "../store/document-reference.ts";
import { hashJson, sha256 } from "../store/hash.ts";
import { datasetsDirectory, type WorkspaceFolder } from "../store/workspace.ts";
import type { ImportedCase, ImportRequest } from "./import-request.ts";
import type { LabelledReport, RecognisedColumn } from "./labels/read-tables.ts";
import { caseIdOf, documentFinder } from "./match-documents.ts";
import { type Imports, readImports } from "./read-imports.ts";
import { toPlainJson } from "./sources/cell.ts";
import { unusedImportOptions } from "./unused-import-options.ts";

/** All that an import would write. Making it changes nothing. */
export interface ImportPlan {
  /** As it is before the import. */
  readonly dataset: Dataset;
  readonly cases: readonly ImportedCase[];
  readonly columns: readonly RecognisedColumn[];
  readonly encodings: Imports["encodings"];
  readonly warnings: readonly string[];
}

function documentCasesOf({ cases }: Dataset): DocumentCase[] {
  return cases.filter((each) => each.kind === "document");
}

/** As `referToDocument` would give it once the document is written. */
export function documentHashOf({ files, documentPath }: ImportedCase): string | undefined {
  if (!files) return documentPath && referToDocument(documentPath).hash;
  return joinHashes(files.map(({ bytes }) => sha256(bytes)));
}

/** The dataset to add to, which need not exist yet. */
export function openTarget(
  workspace: WorkspaceFolder,
  name: string,
  { inputKind, evalId }: BenchmarkEvalDefinition,
): Dataset {
  const directory = /[/\\]|^\.$/.test(name)
    ? locateDataset(workspace, name)
    : datasetsDirectory(workspace, requireSafeName(name, "dataset"));
  const empty = { name: basename(directory), directory, inputKind, cases: [] };
  if (!existsSync(directory)) return empty;
  const dataset = openDataset(directory);
  if (dataset.inputKind === inputKind) return dataset;
  if (dataset.cases.length === 0 && dataset.inputKind === "document") return empty;
  throw new InputError(
    `${directory} holds cases of another kind than the eval "${evalId}" reads. Choose another name, or check --eval.`,
  );
}

function toDocumentCases(
  reports: readonly LabelledReport[],
  dataset: Dataset,
  request: ImportRequest,
): ImportedCase[] {
  const inDataset = documentFinder(documentCasesOf(dataset));
  const finderIn = memoise((folder) =>
    documentFinder(documentCasesOf(openDataset(folder, "document"))),
  );
  const folders = new Set(request.paths.map((path) => (isDirectory(path) ? path : dirname(path))));
  // Nobody said that these folders are fit to be datasets, so their clashing names are no fault.
  const besideLabels = (names: readonly string[]): DocumentCase | undefined =>
    unlessBroken(() => [...folders].map((folder) => finderIn(folder)(names)).find(Boolean));
  return reports.map(({ names, source, rows, metadata, rest }) => {
    const document = request.documents
      ? (finderIn(request.documents)(names) ?? inDataset(names))
      : (inDataset(names) ?? besideLabels(names));
    const id = document?.id ?? caseIdOf(names[0] ?? "");
    return {
      id,
      source,
      documentPath: document?.documentPath,
      metadata,
      expectedOutput: { ...rest, parameters: rows },
    };
  });
}

/** A row that many reports print alike is one case, or it would outweigh the others. */
function toJsonCases(
  reports: readonly LabelledReport[],
  definition: BenchmarkEvalDefinition,
  request: ImportRequest,
): ImportedCase[] {
  const cases = new Map<string, ImportedCase>();
  for (const { names, source, rows, metadata } of reports) {
    const language = metadata.language ?? request.metadata?.language ?? undefined;
    const made = toPlainJson(definition.rowImport?.toCases(rows, language) ?? []);
    for (const [index, { input, expectedOutput }] of made.entries()) {
      const id = caseIdOf(names[0] ?? "") + (made.length > 1 ? `-${index + 1}` : "");
      const key = hashJson([input, expectedOutput]);
      if (!cases.has(key)) cases.set(key, { id, source, input, expectedOutput, metadata });
    }
  }
  return [...cases.values()];
}

function withDefaults(imported: ImportedCase, defaults: CaseMetadata = {}): ImportedCase {
  const tags = defaults.tags && [...new Set([...(imported.metadata.tags ?? []), ...defaults.tags])];
  const given = Object.entries(defaults).filter(([, value]) => value !== undefined);
  // Labels that the user wants reviewed must not be scored as verified, whatever their files say.
  const taken = given.filter(([key]) => key === "status" || !imported.metadata[key]);
  const metadata = { ...imported.metadata, ...Object.fromEntries(taken), ...(tags && { tags }) };
  return { ...imported, metadata: toPlainJson(metadata) };
}

function checkCases(cases: readonly ImportedCase[], definition: BenchmarkEvalDefinition): void {
  const sources = new Map<string, string>();
  const isDocument = definition.inputKind === "document";
  for (const { id, source, input, expectedOutput } of cases) {
    // Some file systems take `A` and `a` for one name.
    const key = isDocument ? requireSafeName(id, `case of ${source}`).toLowerCase() : id;
    if (sources.has(key)) {
      throw new InputError(
        `The case "${id}" comes twice, from ${sources.get(key)} and from ${source}. Keep one, or rename one.`,
      );
    }
    sources.set(key, source);
    const remedy = "Correct it, or check --eval.";
    if (!isDocument)
      validate(definition.inputSchema, input, `${source}, case "${id}", input`, remedy);
    if (expectedOutput !== undefined)
      validate(definition.truthSchema, expectedOutput, `${source}, case "${id}"`, remedy);
  }
}

function checkDocuments(
  cases: readonly ImportedCase[],
  dataset: Dataset,
  request: ImportRequest,
): string[] {
  const missing = cases.filter((each) => !each.files && !each.documentPath).map(({ id }) => id);
  const ids = new Set(cases.map(({ id }) => id));
  const offered = request.documents
    ? documentCasesOf(openDataset(request.documents, "document"))
    : [];
  const unused = offered
    .filter(({ id, documentPath }) => documentPath && !ids.has(id))
    .map(({ id }) => id);
  const hasDocuments = documentCasesOf(dataset).some(({ documentPath }) => documentPath);
  if (missing.length > 0 && !request.allowMissing && (request.documents || hasDocuments)) {
    const hint = unused.length > 0 ? ` These have no labels: ${listSome(unused, 5)}.` : "";
    throw new InputError(
      `${request.documents ?? dataset.directory} has no document for the labels of ${listSome(missing)}.${hint} Correct the names, or add --allow-missing.`,
    );
  }
  return [
    missing.length > 0 &&
      `No document was found for ${listSome(missing)}. "score" needs none, but "run" does: give their folder with --documents.`,
    unused.length > 0 &&
      `Left out ${count(unused.length, "document")} with no labels: ${listSome(unused)}.`,
  ].filter((warning) => warning !== false);
}

export async function planImport(
  workspace: WorkspaceFolder,
  definition: BenchmarkEvalDefinition,
  request: ImportRequest,
): Promise<ImportPlan> {
  const dataset = openTarget(workspace, request.name, definition);
  const { reports, items, columns, encodings, warnings } = await readImports(
    request.paths,
    definition,
    request,
  );
  const isDocument = definition.inputKind === "document";
  const cases = [
    ...items.map((item) => ({ ...item, source: listSome(request.paths, 1) })),
    ...(isDocument
      ? toDocumentCases(reports, dataset, request)
      : toJsonCases(reports, definition, request)),
  ].map((imported) => withDefaults(imported, request.metadata));
  if (cases.length === 0) {
    throw new InputError(
      `${listSome(request.paths)} gave no case for the eval "${definition.evalId}". Check --eval.`,
    );
  }
  checkCases(cases, definition);
  return {
    dataset,
    cases,
    columns,
    encodings,
    warnings: [
      ...warnings,
      ...(isDocument ? checkDocuments(cases, dataset, request) : []),
      ...unusedImportOptions(request, cases, dataset),
    ],
  };
}
