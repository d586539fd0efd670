import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { DocumentReference } from "../core/document.ts";
import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import { DOCUMENT_FORMATS, detectFormat } from "../documents/document-format.ts";
import type { Dataset } from "../store/dataset.ts";
import { isSafeName, writeDocumentCase } from "../store/dataset-writer.ts";
import { hasDocumentExtension } from "../store/document-files.ts";
import { casesWithDocument, documentSize, sizeOf } from "../store/document-reference.ts";
import { onFile } from "../store/file-error.ts";

const LONGEST_ID = 48;

export interface AddedDocument {
  readonly dataset: string;
  readonly caseId: string;
  /** False when the dataset had this very document already. */
  readonly isNew: boolean;
}

/** A file's name as a case's id: with no folder, no extension, and nothing that a system refuses. */
export function toCaseId(fileName: string): string {
  const name = fileName.normalize().split(/[/\\]/).at(-1) ?? "";
  const stem = hasDocumentExtension(name) ? name.slice(0, -extname(name).length) : name;
  const cleaned = [...stem.replace(/[:*?"<>|\p{Cc}]/gu, "-")].slice(0, LONGEST_ID).join("");
  const id = cleaned.replace(/^[.~_\s]+|[.\s]+$/g, "");
  return isSafeName(id) ? id : "document";
}

/** A dataset knows its documents by their extensions. */
function readPart(path: string): { extension: string; bytes: Uint8Array } {
  const bytes = onFile("read", path, () => readFileSync(path));
  const format = hasDocumentExtension(path) ? undefined : detectFormat(bytes);
  const extension = (format && DOCUMENT_FORMATS[format].extensions[0]) ?? extname(path);
  return { extension: extension.slice(1), bytes };
}

/**
 * Gives a function that copies a document in, under a free id, or under that of a case which has
 * only labels so far. It never replaces a file.
 */
export function documentCopier(
  dataset: Dataset,
): (document: DocumentReference, labelledId?: string) => AddedDocument {
  if (dataset.inputKind !== "document")
    throw new InputError(`The dataset "${dataset.name}" holds JSON cases, not documents.`);
  const bySize = groupBy(dataset.cases, documentSize);
  const copied = new Map<string, string>();
  // Windows and macOS do not tell capitals from small letters.
  const taken = new Set(dataset.cases.map(({ id }) => id.toLowerCase()));

  function freeId(stem: string): string {
    let id = stem;
    for (let copy = 2; taken.has(id.toLowerCase()); copy++) id = `${stem}-${copy}`;
    return id;
  }

  return (document, labelledId) => {
    const cases = bySize.get(sizeOf(document.paths)) ?? [];
    const same =
      copied.get(document.hash) ?? casesWithDocument({ ...dataset, cases }, document)[0]?.id;
    if (same && !labelledId) return { dataset: dataset.name, caseId: same, isNew: false };
    const id = labelledId ?? freeId(toCaseId(document.name));
    const files = document.paths.map(readPart);
    writeDocumentCase(dataset.directory, { id, files, expectedOutput: undefined, metadata: {} });
    taken.add(id.toLowerCase());
    copied.set(document.hash, id);
    return { dataset: dataset.name, caseId: id, isNew: true };
  };
}
