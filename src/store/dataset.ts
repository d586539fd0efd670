import { existsSync, readdirSync } from "node:fs";
import { basename, extname, join, resolve, sep } from "node:path";
import type { EvalScoring } from "../core/eval.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import { REMEDIES } from "../core/remedies.ts";
import { CASES_FILE, labelOfLine, type NumberedCaseLine, readCasesFile } from "./cases-file.ts";
import {
  hasDocumentExtension,
  isDirectory,
  isHidden,
  pageImagesIn,
  sortNaturally,
} from "./document-files.ts";
import { onFile } from "./file-error.ts";
import { readBytes } from "./text-file.ts";
import { parseTruthFile, TRUTH_SUFFIX } from "./truth-file.ts";
import { datasetsDirectory, type WorkspaceFolder } from "./workspace.ts";

export type InputKind = EvalScoring["inputKind"];

/** Holds paths only, so that a dataset of any size can be listed. */
export interface DocumentCase {
  readonly kind: "document";
  readonly id: string;
  /** A file or a folder of page images. Undefined when there is only a truth file. */
  readonly documentPath: string | undefined;
  /** Undefined when the document has neither labels nor tags. */
  readonly truthPath: string | undefined;
}

export interface JsonCase extends NumberedCaseLine {
  readonly kind: "json";
  readonly id: string;
  readonly path: string;
}

export type DatasetCase = DocumentCase | JsonCase;

export interface Dataset {
  readonly name: string;
  readonly directory: string;
  readonly inputKind: InputKind;
  readonly cases: readonly DatasetCase[];
}

export function listDatasetNames(workspace: WorkspaceFolder): string[] {
  const directory = datasetsDirectory(workspace);
  if (!isDirectory(directory)) return [];
  const names = readdirSync(directory).filter(
    (name) => !isHidden(name) && isDirectory(join(directory, name)),
  );
  return sortNaturally(names, String);
}

/** A name under `datasets/`, or else a folder. */
export function locateDataset(workspace: WorkspaceFolder, nameOrFolder: string): string {
  const isName = /^[^./\\][^/\\]*$/.test(nameOrFolder);
  const candidates = [
    ...(isName ? [datasetsDirectory(workspace, nameOrFolder)] : []),
    resolve(nameOrFolder),
    resolve(workspace.directory, nameOrFolder),
  ];
  const directory = candidates.find(isDirectory);
  if (directory) return directory;
  const names = listDatasetNames(workspace);
  const remedy =
    names.length > 0 ? `Choose from ${names.join(", ")}` : 'Make one with "recbench generate NAME"';
  throw new InputError(
    `There is no dataset "${nameOrFolder}" in ${datasetsDirectory(workspace)}, and no folder of that name. ${remedy}.`,
  );
}

export function inputKindOf(directory: string): InputKind {
  return existsSync(join(directory, CASES_FILE)) ? "json" : "document";
}

/** macOS stores accented names decomposed, and its archives keep them so. */
function toCaseId(stem: string): string {
  return stem.normalize("NFC");
}

function listDocumentCases(directory: string): DocumentCase[] {
  const truths = new Map<string, string>();
  const documents = new Map<string, string>();
  const withoutExtension = new Map<string, string>();

  function add(files: Map<string, string>, stem: string, name: string): void {
    const other = files.get(toCaseId(stem));
    if (other) {
      throw new InputError(
        `${directory} has both ${other} and ${name} for the case "${stem}". Rename or remove one.`,
      );
    }
    files.set(toCaseId(stem), name);
  }

  const entries = onFile("read", directory, () => readdirSync(directory, { withFileTypes: true }));
  for (const entry of entries) {
    const { name } = entry;
    if (isHidden(name)) continue;
    if (!entry.isFile() && isDirectory(join(directory, name))) {
      if (pageImagesIn(join(directory, name)).length > 0) add(documents, name, name);
    } else if (name.toLowerCase().endsWith(TRUTH_SUFFIX)) {
      add(truths, name.slice(0, -TRUTH_SUFFIX.length), name);
    } else if (hasDocumentExtension(name)) {
      add(documents, basename(name, extname(name)), name);
    } else {
      withoutExtension.set(toCaseId(name), name);
    }
  }

  // Joined once, since `join` tidies the whole path each time and a dataset may have many files.
  const prefix = join(directory, sep);
  const pathOf = (name: string | undefined): string | undefined => name && prefix + name;
  return sortNaturally([...new Set([...truths.keys(), ...documents.keys()])], String).map((id) => ({
    kind: "document",
    id,
    documentPath: pathOf(documents.get(id) ?? withoutExtension.get(id)),
    truthPath: pathOf(truths.get(id)),
  }));
}

function listJsonCases(directory: string): JsonCase[] {
  const path = join(directory, CASES_FILE);
  if (!existsSync(path)) {
    throw new InputError(
      `${directory} has no ${CASES_FILE}, from which this eval reads its cases. ${REMEDIES.checkDataset}`,
    );
  }
  return readCasesFile(path).map((entry) => ({ kind: "json", id: entry.line.id, path, ...entry }));
}

export function openDataset(directory: string, inputKind = inputKindOf(directory)): Dataset {
  const cases = inputKind === "json" ? listJsonCases(directory) : listDocumentCases(directory);
  return { name: basename(directory), directory, inputKind, cases };
}

/** Leaves out those that cannot be opened, since the list of datasets tells what is wrong with them. */
export function openEveryDataset(workspace: WorkspaceFolder): Dataset[] {
  return listDatasetNames(workspace).flatMap(
    (name) => unlessBroken(() => openDataset(datasetsDirectory(workspace, name))) ?? [],
  );
}

export const NO_LABEL: Label = { expectedOutput: undefined, metadata: {} };

export function readLabel(datasetCase: DatasetCase): Label {
  if (datasetCase.kind === "json") return labelOfLine(datasetCase.line);
  if (!datasetCase.truthPath) return NO_LABEL;
  return parseTruthFile(readBytes(datasetCase.truthPath), datasetCase.truthPath);
}

/** Where a case's label is written, for messages. */
export function labelSource(datasetCase: DatasetCase): string {
  return datasetCase.kind === "json"
    ? `${datasetCase.path}, line ${datasetCase.lineNumber}, expectedOutput`
    : (datasetCase.truthPath ?? datasetCase.id);
}
