import { drawnBox, type LocatedCase, type LocatedRows, toLocatedBox } from "../../core/place.ts";
import type { RowLocation, Verdict } from "../../core/verdict.ts";
import { rowsOf } from "../../lab/result-row.ts";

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

/** The rows of an answer that has no labels to be judged by, to draw them on its pages. */
export function unjudgedRows(output: unknown): Verdict[] {
  return (rowsOf(output) ?? []).map(({ name, page, bbox }, index) => {
    const box = drawnBox(bbox);
    const actual = { index, page: page ?? 1, ...(box && { box }) };
    return {
      key: `${index}`,
      label: name,
      outcome: "out-of-scope",
      fields: {},
      critical: false,
      actual,
    };
  });
}

/** For display alone: the verdict with a located box on each side that has none of its own. */
export function withLocated(verdict: Verdict, located: LocatedCase = {}): Verdict {
  const expected = relocate(verdict.expected, located.expected);
  const actual = relocate(verdict.actual, located.actual);
  return { ...verdict, ...(expected && { expected }), ...(actual && { actual }) };
}
