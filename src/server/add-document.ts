import { join } from "node:path";
import type { DocumentReference } from "../core/document.ts";
import { type AddedDocument, documentCopier } from "../datasets/copy-document.ts";
import { describeDocument } from "../documents/describe-document.ts";
import { DOCUMENT_FORMATS, detectFormat } from "../documents/document-format.ts";
import { openDataset } from "../store/dataset.ts";
import { referToDocument } from "../store/document-reference.ts";
import { withScratchFolder } from "../store/scratch-folder.ts";
import { writeFile } from "../store/write-file.ts";
import { HttpError } from "./http-error.ts";

export function addDocument(directory: string, document: DocumentReference): AddedDocument {
  return documentCopier(openDataset(directory))(document);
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
