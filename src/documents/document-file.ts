import { open } from "node:fs/promises";
import { basename } from "node:path";
import type { Size } from "../core/box.ts";
import type { DocumentReference } from "../core/document.ts";
import { CaseFailure } from "../core/failure.ts";
import { messageOf } from "../core/input-error.ts";
import { formatMegabytes, LIMITS } from "../core/limits.ts";
import { DOCUMENT_FORMATS, type DocumentFormat, detectFormat } from "./document-format.ts";

/** A PDF may have other bytes before its signature. */
const OPENING_BYTES = 4096;

export interface DocumentFile {
  readonly path: string;
  /** For messages. */
  readonly name: string;
  readonly format: DocumentFormat;
  readonly byteCount: number;
}

/** One page of one file. */
export interface PageSource {
  readonly file: DocumentFile;
  /** An image that every viewer shows as it is stored, so that it can be sent as it is. */
  readonly isPlain?: boolean;
  /** Within the file, from 0. */
  readonly index: number;
  /** As displayed: points for a PDF, pixels for an image. */
  readonly size: Size;
}

export function refusal(name: string, reason: string, cause?: unknown): CaseFailure {
  return new CaseFailure("input", `${name} ${reason}`, { cause });
}

export function damagedFile(file: DocumentFile, cause?: unknown): CaseFailure {
  const { label } = DOCUMENT_FORMATS[file.format];
  return refusal(file.name, `is a damaged ${label} file. Export or scan it again.`, cause);
}

export function checkByteCount(name: string, byteCount: number): void {
  if (byteCount <= LIMITS.documentBytes) return;
  const limit = formatMegabytes(LIMITS.documentBytes);
  throw refusal(name, `is ${formatMegabytes(byteCount)}, over the limit of ${limit}. Split it.`);
}

export function checkPageCount(name: string, pageCount: number): void {
  if (pageCount <= LIMITS.documentPages) return;
  throw refusal(
    name,
    `has ${pageCount} pages, over the limit of ${LIMITS.documentPages}. Split it.`,
  );
}

export function checkPixelCount(name: string, { width, height }: Size): void {
  if (width * height <= LIMITS.imagePixels) return;
  const limit = `${LIMITS.imagePixels / 1e6} megapixels`;
  throw refusal(
    name,
    `holds ${width} × ${height} pixels, over the limit of ${limit}. Scale it down.`,
  );
}

async function readStart(path: string): Promise<{ start: Buffer; byteCount: number }> {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    const { buffer, bytesRead } = await handle.read(
      Buffer.allocUnsafe(Math.min(size, OPENING_BYTES)),
    );
    return { start: buffer.subarray(0, bytesRead), byteCount: size };
  } finally {
    await handle.close();
  }
}

export function unreadableFile(name: string, error: unknown): CaseFailure {
  const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
  return refusal(name, isMissing ? "is missing." : `cannot be read: ${messageOf(error)}`, error);
}

export async function inspectFile(
  document: DocumentReference,
  path: string,
): Promise<DocumentFile> {
  const name = document.paths.length > 1 ? `${document.name}/${basename(path)}` : document.name;
  const { start, byteCount } = await readStart(path).catch((error: unknown) => {
    throw unreadableFile(name, error);
  });
  if (byteCount === 0) throw refusal(name, "is empty. Export or scan it again.");
  checkByteCount(name, byteCount);
  const format = detectFormat(start);
  if (!format) {
    throw refusal(name, "is not a PDF, PNG, JPEG, WebP, TIFF or HEIC file. Convert it to one.");
  }
  return { path, name, format, byteCount };
}
