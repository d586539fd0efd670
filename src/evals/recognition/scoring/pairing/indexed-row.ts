import { drawnBox } from "../../../../core/place.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { type Day, dayOf, isReadable, mayBeSameDay } from "../../../../lab/same-day.ts";

export interface IndexedRow {
  readonly index: number;
  readonly row: ResultRow;
}

export function scoredDay(truth: ResultRow): Day {
  return dayOf(truth.unscored?.includes("date") ? "" : truth.date);
}

export function daysDiffer(first: Day, second: Day): boolean {
  if (first.text === "" || second.text === "" || mayBeSameDay(first, second)) return false;
  return isReadable(first) || first.text !== second.text;
}

/** One day in two formats is the same date. */
export function haveDifferentDates(truth: ResultRow, predicted: ResultRow): boolean {
  if (!truth.date || !predicted.date) return false;
  return daysDiffer(scoredDay(truth), dayOf(predicted.date));
}

function sortKey(row: ResultRow): string {
  const { name, date, value, unit, range, page, flag, unscored, specimen } = row;
  const bbox = drawnBox(row.bbox);
  return JSON.stringify([name, date, value, unit, range, page, flag, bbox, unscored, specimen]);
}

/** An order that does not depend on the order given, so that ties fall alike. */
export function inCanonicalOrder<Row extends IndexedRow>(rows: readonly Row[]): readonly Row[] {
  if (rows.length < 2) return rows;
  return rows
    .map((indexed) => ({ indexed, key: sortKey(indexed.row) }))
    .sort((a, b) => (a.key === b.key ? a.indexed.index - b.indexed.index : a.key < b.key ? -1 : 1))
    .map(({ indexed }) => indexed);
}
