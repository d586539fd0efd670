import { type LocatedCase, type LocatedRows, toLocatedBox } from "../../core/place.ts";
import type { RowLocation, Verdict } from "../../core/verdict.ts";

function relocate(at: RowLocation | undefined, rows: LocatedRows = {}): RowLocation | undefined {
  const place = at && rows[at.index];
  if (!at || place === undefined) return at;
  // A row that was not found loses the box of its whole table too.
  return {
    index: at.index,
    page: place?.page ?? at.page ?? 1,
    ...(place && { box: toLocatedBox(place) }),
  };
}

/** For display alone: the verdict with a located box on each side that has none of its own. */
export function withLocated(verdict: Verdict, located: LocatedCase = {}): Verdict {
  const expected = relocate(verdict.expected, located.expected);
  const actual = relocate(verdict.actual, located.actual);
  return { ...verdict, ...(expected && { expected }), ...(actual && { actual }) };
}
