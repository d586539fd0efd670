import { closeSync, fstatSync, openSync, readSync } from "node:fs";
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

export interface MeasuredPage {
  /** As displayed: points for a PDF, pixels for an image. */
  readonly size: Size;
  /** It has form fields or oblong pixels, which the first release did not draw as a viewer does. */
  readonly isRedrawn?: boolean;
}

/** One page of one file. */
export interface PageSource extends MeasuredPage {
  readonly file: DocumentFile;
  /** An image that every viewer shows as it is stored, so that it can be sent as it is. */
  readonly isPlain?: boolean;
  /** Within the file, from 0. */
  readonly index: number;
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

/** It does not wait: four trips to the thread pool take several times the CPU of this small read. */
function readStart(path: string, name: string): { start: Buffer; byteCount: number } {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const buffer = Buffer.allocUnsafe(OPENING_BYTES);
    return {
      start: buffer.subarray(0, readSync(descriptor, buffer)),
      byteCount: fstatSync(descriptor).size,
    };
  } catch (error) {
    throw unreadableFile(name, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function unreadableFile(name: string, error: unknown): CaseFailure {
  const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
  return refusal(name, isMissing ? "is missing." : `cannot be read: ${messageOf(error)}`, error);
}

export function inspectFile(document: DocumentReference, path: string): DocumentFile {
  const name = document.paths.length > 1 ? `${document.name}/${basename(path)}` : document.name;
  const { start, byteCount } = readStart(path, name);
  if (byteCount === 0) throw refusal(name, "is empty. Export or scan it again.");
  checkByteCount(name, byteCount);
  const format = detectFormat(start);
  if (!format) {
    throw refusal(name, "is not a PDF, PNG, JPEG, WebP, TIFF or HEIC file. Convert it to one.");
  }
  return { path, name, format, byteCount };
}
