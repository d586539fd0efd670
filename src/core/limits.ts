import { InputError } from "./input-error.ts";

const MEGABYTE = 1_000_000;

/** Past one of these, that case is refused at once and the others go on. */
export const LIMITS = {
  documentBytes: 200 * MEGABYTE,
  documentPages: 500,
  imagePixels: 150_000_000,
  rowsPerCase: 5_000,
  jsonDepth: 100,
  jsonBytes: 20 * MEGABYTE,
} as const;

export function formatMegabytes(bytes: number): string {
  return `${Number((bytes / MEGABYTE).toFixed(1))} MB`;
}

export function refuseLargeDocument(name: string, bytes: number): void {
  if (bytes <= LIMITS.documentBytes) return;
  throw new InputError(
    `${name} is ${formatMegabytes(bytes)}, over the limit of ${formatMegabytes(LIMITS.documentBytes)} a document. Split it or scan it at a lower resolution.`,
  );
}
