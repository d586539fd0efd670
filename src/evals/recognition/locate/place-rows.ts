import type { PageWord } from "../../../documents/page-word.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { isBare } from "./figures.ts";
import { type Candidate, PageSearch } from "./find-candidates.ts";
import { drop, sharesColumn } from "./printed-page.ts";
import type { Match } from "./read-area.ts";

/** Each page's words. Undefined for a page that has not been read. */
export type PagesOfWords = readonly (readonly PageWord[] | undefined)[];

/** What each agreement adds to a candidate's merit. A value is outweighed by its unit and range. */
const WEIGHTS = {
  name: 5,
  wholeName: 1,
  value: 2,
  unit: 1,
  range: 1.5,
  page: 1.2,
  date: 2.5,
  /** For a mark that could be a value at all, and less for each line that it lies from the name. */
  someValue: 0.3,
  lineAway: -0.1,
};
/** A place that does not show the row's value must lead the next by this much. */
const LEAST_LEAD = 0.5;
const SURE_NAME = 0.85;

function isExact(match: Match | undefined): boolean {
  return match?.likeness === 1;
}

/** A near miss counts for half. A field on another line than the value may be another value's. */
function credit(match: Match | undefined, value?: Match): number {
  if (!match) return 0;
  const isApart = value && Math.abs(drop(value.mark.upright, match.mark.upright)) > 0.75;
  return (isExact(match) ? 1 : match.likeness / 2) * (isApart ? 0.1 : 1);
}

function meritOf(row: ResultRow, candidate: Candidate): number {
  const { name, value, unit, range, page, heading, marks } = candidate;
  const isOfDate = row.date && heading ? (heading.dates.includes(row.date) ? 1 : -1) : 0;
  const isLatest = !row.date && heading?.isLatest;
  return (
    WEIGHTS.name * name.likeness +
    WEIGHTS.wholeName * Number(name.phrase.isWhole) +
    WEIGHTS.value * credit(value) +
    WEIGHTS.unit * credit(unit, value) +
    WEIGHTS.range * credit(range, value) +
    WEIGHTS.page * Number(page === row.page) +
    WEIGHTS.date * (isLatest ? 0.2 : isOfDate / 2) +
    (value
      ? WEIGHTS.someValue * (isBare(value.mark) ? 1 : 0.8) +
        WEIGHTS.lineAway * marks.offsetOf(value.mark.cell)
      : 0)
  );
}

/** The less of the name is there, the more else must be. A name alone may be a heading. */
function isCredible(row: ResultRow, { name, value, unit, range, marks }: Candidate): boolean {
  if (name.likeness === 0) {
    const isTelling = (row.value?.match(/\d/g)?.length ?? 0) >= 3 && isExact(unit);
    return isExact(value) && (isExact(range) || (isTelling && !row.range));
  }
  if (name.likeness < SURE_NAME || !name.phrase.isWhole) {
    return isExact(value) || isExact(range) || (credit(value) > 0.3 && range !== undefined);
  }
  const isBeside = value !== undefined && marks.offsetOf(value.mark.cell) < 1;
  return isBeside || isExact(value) || unit !== undefined || range !== undefined;
}

interface Bid {
  readonly index: number;
  readonly candidate: Candidate;
  readonly merit: number;
}

/** A bilingual report names a row twice. */
function isSameRow(first: Candidate, second: Candidate): boolean {
  const holds = ({ name, marks }: Candidate, other: Candidate): boolean =>
    other.name.phrase.cells.some(
      (cell) => name.phrase.cells.includes(cell) || marks.offsetOf(cell) < 1,
    );
  return holds(first, second) || holds(second, first);
}

/** One name may have several values, under dates or in two units, and each is one row's. */
function excludes(taken: Candidate, other: Candidate): boolean {
  if (taken.page !== other.page) return false;
  const [first, second] = [taken.value?.mark, other.value?.mark];
  const isOneValue =
    first &&
    second &&
    first.cell.line === second.cell.line &&
    sharesColumn(first.upright, second.upright);
  if (isOneValue || !isSameRow(taken, other)) return Boolean(isOneValue);
  if (!first || !second) return true;
  const hasOwnUnit = other.unit !== undefined && other.unit.mark.text !== taken.unit?.mark.text;
  return !(isExact(other.value) || other.heading || taken.heading || hasOwnUnit);
}

/**
 * Where each row is printed, if that can be told. The best-supported rows choose first, so that a
 * row with a wrong value is left with the place that no other row accounts for.
 */
export function placeRows(
  rows: readonly ResultRow[],
  pages: PagesOfWords,
): (Candidate | undefined)[] {
  const searches = pages.map((words, index) => {
    const names = rows.flatMap(({ name, page }) => ((page ?? index + 1) === index + 1 ? name : []));
    return words && new PageSearch(index + 1, words, names);
  });

  function bidsOf(row: ResultRow, index: number): Bid[] {
    const search = (where: typeof searches, how: "byName" | "byValue"): Candidate[] =>
      where.flatMap((page) => page?.[how](row) ?? []).filter((found) => isCredible(row, found));
    const isShown = (found: readonly Candidate[]): boolean =>
      found.some(({ value, name }) => isExact(value) && name.phrase.isWhole);
    const own = row.page ? searches.slice(row.page - 1, row.page) : searches;
    if (own.includes(undefined) && row.page) return [];
    let found = search(own, "byName");
    if (!isShown(found) && row.page) found = search(searches, "byName");
    if (!isShown(found)) found = [...found, ...search(own, "byValue")];
    // A page that has not been read may hold a better place.
    if (searches.includes(undefined))
      found = found.filter(({ value, page }) => isExact(value) || page === row.page);
    return found.map((candidate) => ({ index, candidate, merit: meritOf(row, candidate) }));
  }

  const bids = rows.map(bidsOf);
  const placed: (Candidate | undefined)[] = rows.map(() => undefined);
  const taken: Candidate[][] = pages.map(() => []);
  const isFree = ({ candidate }: Bid): boolean =>
    !taken[candidate.page - 1]?.some((other) => excludes(other, candidate));
  const hasRival = ({ index, candidate, merit }: Bid): boolean =>
    (bids[index] ?? []).some(
      (other) =>
        other.merit > merit - LEAST_LEAD && !isSameRow(candidate, other.candidate) && isFree(other),
    );
  // The sort is stable, so equal rows take equal places in the order of the page.
  const ranked = bids.flat().sort((first, second) => second.merit - first.merit);
  // A row that had a rival place may have none left on the second pass.
  for (const bid of [...ranked, ...ranked]) {
    const { index, candidate } = bid;
    if (placed[index] || !isFree(bid)) continue;
    const isEvident = isExact(candidate.value) && candidate.name.likeness > 0;
    const hasBetter = bids[index]?.some((other) => other.merit > bid.merit && isFree(other));
    if (hasBetter || (!isEvident && hasRival(bid))) continue;
    placed[index] = candidate;
    taken[candidate.page - 1]?.push(candidate);
  }
  return placed;
}
