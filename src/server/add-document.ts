import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { DocumentReference } from "../core/document.ts";
import { describeDocument } from "../documents/describe-document.ts";
import { DOCUMENT_FORMATS, detectFormat } from "../documents/document-format.ts";
import { openDataset } from "../store/dataset.ts";
import { isSafeName, writeDocumentCase } from "../store/dataset-writer.ts";
import { hasDocumentExtension } from "../store/document-files.ts";
import { casesWithDocument, referToDocument } from "../store/document-reference.ts";
import { withScratchFolder } from "../store/scratch-folder.ts";
import { writeFile } from "../store/write-file.ts";
import { HttpError } from "./http-error.ts";

const LONGEST_ID = 48;

export interface AddedDocument {
  readonly dataset: string;
  readonly caseId: string;
  /** False when the dataset had this very document already. */
  readonly isNew: boolean;
}

/** A file's name as a case's id: with no folder, no extension, and nothing that a system refuses. */
function toCaseId(fileName: string): string {
  const name = fileName.normalize().split(/[/\\]/).at(-1) ?? "";
  const stem = hasDocumentExtension(name) ? name.slice(0, -extname(name).length) : name;
  const cleaned = [...stem.replace(/[:*?"<>|\p{Cc}]/gu, "-")].slice(0, LONGEST_ID).join("");
  const id = cleaned.replace(/^[.~_\s]+|[.\s]+$/g, "");
  return isSafeName(id) ? id : "document";
}

/** Copies a document in, under a free id. It never replaces a file. */
export function addDocument(directory: string, document: DocumentReference): AddedDocument {
  const dataset = openDataset(directory);
  if (dataset.inputKind !== "document") {
    throw new HttpError(400, `The dataset "${dataset.name}" holds JSON cases, not documents.`);
  }
  const [same] = casesWithDocument(dataset, document);
  if (same) return { dataset: dataset.name, caseId: same.id, isNew: false };
  // Windows and macOS do not tell capitals from small letters.
  const taken = new Set(dataset.cases.map(({ id }) => id.toLowerCase()));
  const stem = toCaseId(document.name);
  let id = stem;
  for (let copy = 2; taken.has(id.toLowerCase()); copy++) id = `${stem}-${copy}`;
  const files = document.paths.map((path) => ({
    extension: extname(path).slice(1),
    bytes: readFileSync(path),
  }));
  writeDocumentCase(directory, { id, files, expectedOutput: undefined, metadata: {} });
  return { dataset: dataset.name, caseId: id, isNew: true };
}

/** Goes by content, and opens the file, before any of it reaches the dataset. */
export async function addUpload(
  directory: string,
  name: string,
  bytes: Uint8Array,
): Promise<AddedDocument> {
  const format = detectFormat(bytes);
  if (!format) {
    const known = Object.values(DOCUMENT_FORMATS)
      .map(({ label }) => label)
      .join(", ");
    throw new HttpError(415, `${name} is not a document that can be read. Give one of ${known}.`);
  }
  return withScratchFolder(async (staging) => {
    const path = join(staging, `upload${DOCUMENT_FORMATS[format].extensions[0]}`);
    writeFile(path, bytes, false);
    const document = { ...referToDocument(path), name };
    await describeDocument(document);
    return addDocument(directory, document);
  });
}
