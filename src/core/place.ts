import { z } from "zod";
import { type Box, boxSchema } from "./box.ts";
import { isRecord } from "./canonical-json.ts";

/** Where a row is printed. */
export interface Place {
  readonly page: number;
  readonly box: Box;
}

/** By index, the rows that have no box of their own. Null for one that was not found. */
export type LocatedRows = Readonly<Record<number, Place | null>>;

/** Those of a case's truth and of its prediction. */
export interface LocatedCase {
  readonly expected?: LocatedRows | undefined;
  readonly actual?: LocatedRows | undefined;
}

/**
 * A box that was located, and not drawn, says so with its page. The row's own `page` is scored and
 * may be absent on purpose. The mark is part of the box so that a box drawn in its place has none.
 */
export const rowBoxSchema = boxSchema.extend({ locatedOnPage: z.number().int().min(1).optional() });

export type RowBox = z.infer<typeof rowBoxSchema>;

export function toLocatedBox({ page, box }: Place): RowBox {
  return { ...box, locatedOnPage: page };
}

export function isLocated(box: unknown): boolean {
  return isRecord(box) && box.locatedOnPage !== undefined;
}

/** The box that a score may count. */
export function drawnBox(box: RowBox | null | undefined): Box | undefined {
  return box && box.locatedOnPage === undefined ? box : undefined;
}

/** A truth as it was before its rows were located, which is all of it that any score reads. */
export function withoutLocatedBoxes(truth: unknown): unknown {
  const hasLocatedBox = (row: unknown): row is Record<string, unknown> =>
    isRecord(row) && isLocated(row.bbox);
  if (!isRecord(truth)) return truth;
  const lists = Object.entries(truth).flatMap(([key, rows]) =>
    Array.isArray(rows) && rows.some(hasLocatedBox)
      ? [[key, rows.map((row) => (hasLocatedBox(row) ? { ...row, bbox: undefined } : row))]]
      : [],
  );
  return lists.length === 0 ? truth : { ...truth, ...Object.fromEntries(lists) };
}
