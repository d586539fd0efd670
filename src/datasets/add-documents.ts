import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { DocumentReference } from "../core/document.ts";
import { CaseFailure } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import { describeDocument } from "../documents/describe-document.ts";
import { listSome } from "../report/wording.ts";
import { type Dataset, openDataset } from "../store/dataset.ts";
import { evalToRun, recordEval } from "../store/dataset-eval.ts";
import {
  hasDocumentExtension,
  isDirectory,
  isHidden,
  pageImagesIn,
  sortNaturally,
} from "../store/document-files.ts";
import { referToDocument } from "../store/document-reference.ts";
import { onFile } from "../store/file-error.ts";
import { withLabelLock } from "../store/truth-file.ts";
import type { Workspace } from "../store/workspace.ts";
import { documentCopier, toCaseId } from "./copy-document.ts";
import { caseFinder } from "./match-documents.ts";
import { openTarget } from "./plan-import.ts";

export interface DocumentAddition {
  readonly path: string;
  readonly caseId: string;
  /** `renamed` found its name taken by another document. `labelled` joined a label that had none. */
  readonly change: "new" | "renamed" | "labelled" | "unchanged";
}

export interface AddedDocuments {
  readonly directory: string;
  readonly items: readonly DocumentAddition[];
  /** The files that cannot be read. The others are added all the same. */
  readonly refused: readonly { readonly path: string; readonly reason: string }[];
  readonly warnings: readonly string[];
}

interface Opened {
  readonly path: string;
  readonly document: DocumentReference;
}

/** A folder is read as a dataset is: a folder in it holds the page images of one document. */
function listFolder(folder: string): { documents: string[]; others: string[] } {
  const names = onFile("read", folder, () => readdirSync(folder)).filter((name) => !isHidden(name));
  const paths = sortNaturally(names, String).map((name) => join(folder, name));
  const isDocument = (path: string): boolean =>
    isDirectory(path) ? pageImagesIn(path).length > 0 : hasDocumentExtension(path);
  return { documents: paths.filter(isDocument), others: paths.filter((path) => !isDocument(path)) };
}

function copyAll(dataset: Dataset, opened: readonly Opened[]): DocumentAddition[] {
  const copy = documentCopier(dataset);
  const findLabel = caseFinder(dataset.cases);
  const filled = new Set<string>();
  return opened.map(({ path, document }) => {
    const label = findLabel([document.name]);
    const isWaiting = label?.kind === "document" && !label.documentPath && !filled.has(label.id);
    const { caseId, isNew } = copy(document, isWaiting ? label.id : undefined);
    filled.add(caseId);
    if (!isNew) return { path, caseId, change: "unchanged" };
    if (isWaiting) return { path, caseId, change: "labelled" };
    return { path, caseId, change: caseId === toCaseId(document.name) ? "new" : "renamed" };
  });
}

/** Copies documents, and those of folders, into a dataset, which is made if need be. */
export async function addDocuments(
  workspace: Workspace,
  name: string,
  paths: readonly string[],
  { evalId }: { readonly evalId?: string | undefined } = {},
): Promise<AddedDocuments> {
  const definition = await evalToRun(workspace, name, evalId);
  if (definition.inputKind !== "document") {
    throw new InputError(
      `The eval "${definition.evalId}" reads no documents. Choose another dataset, or use "recbench dataset import".`,
    );
  }
  const { directory } = openTarget(workspace, name, definition);
  const listed = paths.map((path) =>
    isDirectory(path) ? listFolder(path) : { documents: [path], others: [] },
  );
  const [documents, others] = [
    listed.flatMap((one) => one.documents),
    listed.flatMap((one) => one.others),
  ];
  if (documents.length === 0)
    throw new InputError(
      `${listSome(paths)} has no PDF or image. Give the documents, or the folder that holds them.`,
    );

  const opened: Opened[] = [];
  const refused: { path: string; reason: string }[] = [];
  for (const path of documents) {
    try {
      const document = referToDocument(path);
      await describeDocument(document);
      opened.push({ path, document });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof CaseFailure)) throw error;
      refused.push({ path, reason: error.message });
    }
  }
  const warnings = others.length > 0 ? [`Left out what is no document: ${listSome(others)}.`] : [];
  if (opened.length === 0) return { directory, items: [], refused, warnings };

  const isMade = onFile("write", directory, () => mkdirSync(directory, { recursive: true }));
  if (isMade) recordEval(directory, definition.evalId);
  const items = await withLabelLock(directory, () => copyAll(openDataset(directory), opened));
  return { directory, items, refused, warnings };
}
