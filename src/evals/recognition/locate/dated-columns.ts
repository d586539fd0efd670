import { groupBy } from "../../../core/group-by.ts";
import { centreOf, heightOf } from "../../../documents/geometry.ts";
import { readDate } from "../../../lab/read-date.ts";
import { type Cell, type Mark, overlaps, runsOf } from "./printed-page.ts";

/** As in `4 Mar 2024`. */
const MOST_WORDS = 3;

export interface DateHeading {
  readonly mark: Mark;
  /** Two where the day and the month could change places. */
  readonly dates: readonly string[];
  /** Whether no heading of its line is surely later. */
  readonly isLatest: boolean;
}

function datesIn(cell: Cell): Omit<DateHeading, "isLatest">[] {
  const found = runsOf(cell, MOST_WORDS).flatMap((mark) => {
    if (!/^\w.*\d\.?$/u.test(mark.text) || mark.text.length < 6) return [];
    const dates = (["dmy", "mdy"] as const).flatMap(
      (order) => readDate(mark.text, order).date ?? [],
    );
    return dates.length > 0 ? [{ mark, dates }] : [];
  });
  return found.filter(
    ({ mark }, index) => !found.slice(0, index).some((other) => overlaps(mark, other.mark)),
  );
}

/** Dates side by side with nothing between them, as only a cumulative table has them. */
export function findDateHeadings(cells: readonly Cell[]): DateHeading[] {
  return [...groupBy(cells, ({ line }) => line).values()].flatMap((line) => {
    const dated = line.map(datesIn);
    const isOnlyDates = (index: number): boolean => dated[index]?.[0]?.mark.start === 0;
    const headings = dated.flatMap((dates, index) =>
      isOnlyDates(index) && (dates.length > 1 || isOnlyDates(index - 1) || isOnlyDates(index + 1))
        ? dates
        : [],
    );
    return headings.map((heading) => ({
      ...heading,
      isLatest: !headings.some((other) =>
        other.dates.every((later) => heading.dates.every((date) => later > date)),
      ),
    }));
  });
}

/** The heading of the column that a value stands in, from the nearest line of dates above it. */
export function headingOf(value: Mark, headings: readonly DateHeading[]): DateHeading | undefined {
  const above = headings.filter(({ mark }) => mark.cell.line < value.cell.line);
  const line = above.at(-1)?.mark.cell.line;
  const { x } = centreOf(value.upright);
  const gap = ({ mark: { upright } }: DateHeading): number =>
    Math.max(upright.left - x, x - upright.right, 0) / heightOf(upright);
  return above
    .filter((heading) => heading.mark.cell.line === line && gap(heading) < 1)
    .sort((first, second) => gap(first) - gap(second))[0];
}
