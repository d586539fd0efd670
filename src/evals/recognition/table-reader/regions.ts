import { groupNeighbours } from "../../../core/group-by.ts";
import { gapAcross, heightOf } from "../../../documents/geometry.ts";
import type { Cell } from "./cells.ts";
import { isNumber, isText, ofKind } from "./field.ts";
import { mergeDates, readDateLine, readHeader, type Title, widenHeader } from "./header.ts";
import { type Line, leadingOf } from "./line.ts";

/** In font sizes. */
const [TITLE_LEADING, HEADER_LEADING, WIDEST_ROW_GAP, DATE_REACH] = [1.4, 2, 3, 8];

export interface Heading {
  readonly titles: readonly Title[];
  readonly dates: readonly Title[];
}

/** Lines that share one set of columns. They may hold anything, results among it. */
export interface Region {
  readonly lines: Line[];
  readonly heading: Heading;
  /** `before` the page's first header, `under` one, or `away` from the one that it borrows, if any. */
  readonly place: "before" | "under" | "away";
}

export const NO_HEADING: Heading = { titles: [], dates: [] };

/** Whether a line has the looks of a result, whatever the columns are. */
export function isMeasured(line: Line): boolean {
  const cells = line.cells.filter(({ runsOn }) => !runsOn);
  const parts = cells.map((cell) => (cell.unit?.kind === "unit" ? cell.unit : cell));
  const hasMore = parts.some(ofKind("unit", "interval", "bound"));
  return hasMore && cells.some(isText) && cells.some(isNumber);
}

/** Dates under "Previous" make no cumulative table, unless the result has one too. */
function datesOfResults(dates: Title[], titles: readonly Title[]): Title[] {
  const isUnder = (title: Title) => dates.some((date) => gapAcross(date, title) < -heightOf(date));
  const isDated = (role: string) => titles.some((title) => title.role === role && isUnder(title));
  // Over the units or ranges, they are those of the patient's details.
  if (isDated("unit") || isDated("range")) return [];
  const earlier = isDated("value") ? undefined : titles.find(({ role }) => role === "earlier");
  return earlier ? dates.filter(({ right }) => right < earlier.left) : dates;
}

/** The region that a header or a line of dates opens, if the line is one. */
function openedBy(line: Line, around: readonly Line[], last: Region): Region | undefined {
  const isAdjacent = (other: Line): boolean =>
    leadingOf(other, line) < (other.middle < line.middle ? HEADER_LEADING : TITLE_LEADING);
  const plain = readHeader(line);
  const header = plain && around.filter(isAdjacent).reduce(widenHeader, plain);
  const isOpening =
    last.place === "under" && last.lines.length === 0 && !line.fields.some(isNumber);
  const dates = readDateLine(line, header || isOpening ? 1 : 2);
  if (!header && (dates.length === 0 || line.fields.some(ofKind("unit", "interval"))))
    return undefined;
  // All that stands above a table's first result is one heading.
  const isFresh = last.place === "under" && !last.lines.some(isMeasured);
  const isNear = ({ top }: Title): boolean => line.middle - top < DATE_REACH * line.size;
  const all = mergeDates(isFresh ? last.heading.dates.filter(isNear) : [], dates);
  // A line of dates or units only adds to the titles before it.
  const own = header?.filter(({ date, role }) => !date || role === "earlier") ?? [];
  const isKept = (old: Title): boolean => own.every((one) => one.unit && gapAcross(old, one) > 0);
  const titles = [...last.heading.titles.filter(isKept), ...own];
  return { lines: [], heading: { titles, dates: datesOfResults(all, titles) }, place: "under" };
}

/** Whether the numbers, units and ranges of some lines often stand where other kinds stood before. */
function clashes(lines: readonly Line[], before: readonly Line[]): boolean {
  const isTelling = (cell: Cell): boolean =>
    !cell.lead && ofKind("number", "unit", "interval")(cell);
  const [figures = [], earlier = []] = [lines, before].map((some) =>
    some.filter(isMeasured).flatMap(({ cells }) => cells.filter(isTelling)),
  );
  const misplaced = figures.filter((cell) => {
    const above = earlier.filter((other) => gapAcross(cell, other) < 0);
    if (above.length === 0) return isNumber(cell) && earlier.length > 0;
    return above.filter(({ kind }) => kind !== cell.kind).length > above.length / 2;
  });
  return misplaced.length > figures.length / 4;
}

/** A table with other columns may begin after a heading or a gap, with no header of its own. */
function splitAtChanges(region: Region): Region[] {
  const parts: Region[] = [{ ...region, lines: [] }];
  const follows = (above: Line, line: Line): boolean =>
    leadingOf(above, line) <= (line.cells.length > 1 ? WIDEST_ROW_GAP : TITLE_LEADING);
  for (const block of groupNeighbours(region.lines, follows)) {
    if (clashes(block, parts.at(-1)?.lines ?? []))
      parts.push({ ...region, lines: [], place: "away" });
    parts.at(-1)?.lines.push(...block);
  }
  return parts;
}

/** A page goes on under the last header of the page before. */
export function findRegions(lines: readonly Line[], heading: Heading): Region[] {
  const place = lines.some(readHeader) ? "before" : "away";
  const regions: Region[] = [{ lines: [], heading, place }];
  lines.forEach((line, at) => {
    const last = regions.at(-1);
    const around = [at - 1, at + 1].flatMap((index) => lines[index] ?? []);
    const opened = last && openedBy(line, around, last);
    if (opened) regions.push(opened);
    else last?.lines.push(line);
  });
  return regions.flatMap(splitAtChanges);
}
