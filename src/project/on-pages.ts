import type { PrintedCheck, PrintedRequest } from "../core/eval.ts";
import type { Place } from "../core/place.ts";
import { validate } from "../core/validation.ts";
import { type ResultRow, resultListSchema } from "../lab/result-row.ts";
import { referToDocument } from "../store/document-reference.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";

export interface PageOptions {
  /** Its cache keeps the pages' words. Without it, nothing is written. */
  readonly workspace?: WorkspaceFolder | undefined;
  readonly signal?: AbortSignal | undefined;
}

function requestFor(
  path: string,
  rows: readonly ResultRow[],
  { workspace, signal = new AbortController().signal }: PageOptions,
): PrintedRequest {
  const output = validate(resultListSchema, { parameters: rows }, "The rows");
  return {
    document: referToDocument(path),
    output,
    workspaceDirectory: workspace?.directory,
    signal,
  };
}

/** Where each row is printed in the document at `path`, or null. A box that a row has is ignored. */
export async function locateRows(
  path: string,
  rows: readonly ResultRow[],
  options: PageOptions = {},
): Promise<(Place | null)[]> {
  const boxless = rows.map((row) => ({ ...row, bbox: undefined }));
  const onPages = await import("../evals/recognition/lab-rows/on-pages.ts");
  const located = await onPages.locateRows(requestFor(path, boxless, options));
  return rows.map((_, index) => located[index] ?? null);
}

/** How well the document at `path` bears out each row, with no labels. */
export async function checkPrinted(
  path: string,
  rows: readonly ResultRow[],
  options: PageOptions = {},
): Promise<PrintedCheck[]> {
  const onPages = await import("../evals/recognition/lab-rows/on-pages.ts");
  return onPages.checkPrinted(requestFor(path, rows, options));
}
