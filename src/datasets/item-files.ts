import { InputError } from "../core/input-error.ts";
import { refuseLargeDocument } from "../core/limits.ts";
import { DOCUMENT_FORMATS, detectFormat } from "../documents/document-format.ts";

export interface ItemFile {
  /** Without the dot. */
  readonly extension: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

/** Goes by content, whatever a name or a data URI claims. `source` names the file in messages. */
export function identifyFile(bytes: Uint8Array, source: string): ItemFile {
  refuseLargeDocument(source, bytes.length);
  const format = detectFormat(bytes);
  if (!format) {
    throw new InputError(
      `${source} is not a PDF, PNG, JPEG, WebP, TIFF or HEIC file. Convert it to one.`,
    );
  }
  const { mediaType, extensions } = DOCUMENT_FORMATS[format];
  return { extension: extensions[0].slice(1), mediaType, bytes };
}

export function toDataUri({ mediaType, bytes }: ItemFile): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return `data:${mediaType};base64,${buffer.toString("base64")}`;
}

/** Reads a base64 data URI, or bare base64. Undefined for anything else, such as an address. */
export function fromDataUri(text: string): Uint8Array | undefined {
  const payload = text.replace(/^data:[^,]{0,200};base64,/i, "");
  return /[^\w+/=\s-]/.test(payload) ? undefined : Buffer.from(payload, "base64");
}
