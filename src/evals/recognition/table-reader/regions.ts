import { median } from "../../../documents/geometry.ts";
import type { Cell } from "./cells.ts";
import { gapAcross } from "./field.ts";
import { mergeDates, readDateLine, readHeader, type Title, widenHeader } from "./header.ts";
import { type Line, leadingOf } from "./line.ts";

/** In font sizes. */
const DATE_REACH = 8;
const TITLE_LEADING = 1.4;
const WIDEST_ROW_GAP = 3;
const WIDEST_SHIFT = 6;

export interface Heading {
  readonly titles: readonly Title[];
  readonly dates: readonly Title[];
  /** Where the results under it begin. */
  readonly left?: number;
}

/** Lines that share one set of columns. They may hold anything, results among it. */
export interface Region extends Heading {
  readonly lines: Line[];
  /** `before` the page's first header, `under` one, or `away` from the one that it borrows, if any. */
  readonly place: "before" | "under" | "away";
}

export const NO_HEADING: Heading = { titles: [], dates: [] };

/** Whether a line has the looks of a result, whatever the columns are. */
export function isMeasured({ cells }: Line): boolean {
  const has = (...kinds: string[]): boolean =>
    cells.some(({ kind, runsOn }) => kinds.includes(kind) && !runsOn);
  return (
    has("text") &&
    has("number") &&
    (has("unit", "interval", "bound") || cells.some(({ unit }) => unit?.kind === "unit"))
  );
}

function headerAt(lines: readonly Line[], index: number): Title[] | undefined {
  const line = lines[index];
  const titles = line && readHeader(line);
  if (!titles) return undefined;
  return lines
    .slice(Math.max(0, index - 1), index + 2)
    .filter((other) => other !== line && leadingOf(other, line) < TITLE_LEADING)
    .reduce(widenHeader, titles);
}

function splitAtHeaders(lines: readonly Line[], carried: Heading): Region[] {
  const headers = lines.map((_, index) => headerAt(lines, index));
  let region: Region = { ...carried, lines: [], place: headers.some(Boolean) ? "before" : "away" };
  const regions = [region];
  for (const [index, line] of lines.entries()) {
    const header = headers[index];
    const followsHeader = headers[index - 1] && line.fields.every(({ kind }) => kind !== "number");
    const hasResult = line.fields.some(({ kind }) => kind === "unit" || kind === "interval");
    const dates = hasResult && !header ? [] : readDateLine(line, header || followsHeader ? 1 : 2);
    if (!header && dates.length === 0) {
      region.lines.push(line);
      continue;
    }
    // What stands above a table's first result is all one heading.
    const isOpen = region !== regions[0] && !region.lines.some(isMeasured);
    const near = ({ top }: Title): boolean => isOpen && line.middle - top < DATE_REACH * line.size;
    const isUnitsOnly = header?.every(({ unit }) => unit) ?? true;
    const own = header?.filter(({ date }) => !date) ?? [];
    const kept = region.titles.filter(
      (title) => isUnitsOnly && own.every((other) => gapAcross(title, other) > 0),
    );
    const place = header || dates.length > 1 ? "under" : region.place;
    region = {
      titles: [...kept, ...own],
      dates: mergeDates(region.dates.filter(near), dates),
      lines: [],
      place,
    };
    regions.push(region);
  }
  return regions;
}

/** Whether the numbers, units and ranges of some lines mostly stand where other kinds stood before. */
function clashes(lines: readonly Line[], before: readonly Line[]): boolean {
  const figuresOf = (some: readonly Line[]): Cell[] =>
    some
      .flatMap(({ cells }) => cells)
      .filter(({ kind, isInline }) => !isInline && ["number", "unit", "interval"].includes(kind));
  const [earlier, figures] = [figuresOf(before), figuresOf(lines)];
  const misplaced = figures.filter((cell) => {
    const above = earlier.filter((other) => gapAcross(cell, other) < 0);
    return above.filter(({ kind }) => kind !== cell.kind).length > above.length / 2;
  });
  return misplaced.length > figures.length / 4;
}

/** A table with other columns may begin after a heading or a gap, with no header of its own. */
function splitAtChanges(region: Region): Region[] {
  const parts: Region[] = [{ ...region, lines: [] }];
  const blocks: Line[][] = [];
  region.lines.forEach((line, index) => {
    const above = region.lines[index - 1];
    const isBreak =
      above &&
      (leadingOf(above, line) > WIDEST_ROW_GAP ||
        (line.cells.length === 1 && leadingOf(above, line) > TITLE_LEADING));
    if (!above || isBreak) blocks.push([]);
    blocks.at(-1)?.push(line);
  });
  for (const block of blocks) {
    const before = parts.at(-1)?.lines.filter(isMeasured) ?? [];
    if (clashes(block.filter(isMeasured), before))
      parts.push({ ...region, lines: [], place: "away" });
    parts.at(-1)?.lines.push(...block);
  }
  return parts;
}

export const leftOf = (lines: readonly Line[]): number =>
  median(lines.filter(isMeasured).map(({ cells }) => cells[0]?.left ?? 0));

/** A page goes on under the last header of the page before, if its results begin where those did. */
export function findRegions(lines: readonly Line[], carried: Heading): Region[] {
  const goesOn =
    Math.abs(leftOf(lines) - (carried.left ?? 0)) < WIDEST_SHIFT * (lines[0]?.size ?? 0);
  return splitAtHeaders(lines, goesOn || !lines.some(isMeasured) ? carried : NO_HEADING).flatMap(
    splitAtChanges,
  );
}
