import { type Excerpt, excerptOf } from "../excerpt.ts";
import type { ErrorAnalysis, ErrorEntry, ErrorPattern } from "./analyse-errors.ts";
import { summariseErrors } from "./error-tables.ts";

const MOST_PATTERNS = 100;
const ERRORS_A_PAGE = 50;

/** Which of the errors are listed. The patterns stay as they are. */
export interface ErrorListing {
  readonly pattern?: string | undefined;
  /** A part of a case's id. */
  readonly search?: string | undefined;
  readonly page?: number | undefined;
}

export interface AbridgedErrors
  extends Pick<ErrorAnalysis, "runId" | "score" | "repeats" | "kinds" | "heldOut"> {
  readonly summary: string;
  readonly patterns: Excerpt<ErrorPattern>;
  readonly errors: Excerpt<ErrorEntry>;
  readonly page: number;
  readonly pages: number;
}

export function listedErrors(
  { errors }: ErrorAnalysis,
  { pattern, search = "" }: ErrorListing,
): ErrorEntry[] {
  const part = search.trim().toLowerCase();
  return errors.filter(
    (error) => (!pattern || error.pattern === pattern) && error.caseId.toLowerCase().includes(part),
  );
}

/** What a page shows of a run's errors. */
export function abridgeErrors(analysis: ErrorAnalysis, listing: ErrorListing): AbridgedErrors {
  const { runId, score, repeats, kinds, heldOut, patterns } = analysis;
  const listed = listedErrors(analysis, listing);
  const pages = Math.max(1, Math.ceil(listed.length / ERRORS_A_PAGE));
  const page = Math.min(Math.max(1, listing.page ?? 1), pages);
  const items = listed.slice((page - 1) * ERRORS_A_PAGE, page * ERRORS_A_PAGE);
  return {
    runId,
    score,
    repeats,
    kinds,
    heldOut,
    summary: summariseErrors(analysis),
    patterns: excerptOf(patterns, MOST_PATTERNS),
    errors: { items, total: listed.length },
    page,
    pages,
  };
}
