import { groupBy } from "../../../core/group-by.ts";
import { gapAcross, heightOf, misalignment, widthOf } from "../../../documents/geometry.ts";
import type { Cell } from "./cells.ts";
import { isFigure, isPlain, isRange, isText } from "./field.ts";
import type { Title } from "./header.ts";
import { areRuledApart, type Line, type Rules } from "./line.ts";
import type { Heading } from "./regions.ts";

/** In font sizes. */
const [ALIGNED, INDENT, TITLE_REACH, LONGEST_GUEST] = [0.6, 2.5, 4, 7];
/** A column's place is judged by no more cells than this, which keeps the work on a cell constant. */
const MOST_WITNESSES = 40;
/** The kinds that show best where a column is are placed first. */
const ORDER = "number interval unit bound finding date time identifier text flag".split(" ");

export interface Column {
  /** At most one of each line. */
  readonly cells: Map<Line, Cell>;
  title?: Title | undefined;
}

/** Whether two cells may share a column without being aligned. */
const areKin = (one: Cell, other: Cell): boolean =>
  one.kind === other.kind || [isPlain, isRange].some((isKin) => isKin(one) && isKin(other));

/** How strongly two cells of different lines speak for one column. */
function affinity(cell: Cell, other: Cell): number {
  const size = heightOf(cell);
  const [gap, isAligned] = [gapAcross(cell, other), misalignment(cell, other) < ALIGNED * size];
  if (isText(cell) && isText(other))
    return Number(isAligned || Math.abs(cell.left - other.left) < INDENT * size);
  if (areKin(cell, other)) return isAligned ? 1 : gap < ALIGNED * size ? 0.4 : 0;
  // A sentence, or a word in one, that happens to end level with a column is no part of it.
  const isLong = widthOf(cell) > widthOf(other) + LONGEST_GUEST * size;
  const isStray = isLong || cell.isInline || other.isInline || other.label;
  return isAligned && gap < 0 && !isStray ? 0.5 : 0;
}

/** Guests of another kind have no say, or one stray heading would bring in all the names. */
function votesFor(cell: Cell, line: Line, { cells }: Column, rules: Rules): number {
  const all = [...cells.values()].slice(0, MOST_WITNESSES);
  const usual = all[(all.length - 1) >> 1] ?? cell;
  // Words that open a line are a name or a heading, whatever stands under them.
  if (cells.has(line) || (cell === line.cells[0] && isText(cell) && !isText(usual))) return 0;
  const witnesses = all.filter((other) => areKin(other, usual));
  const votes = witnesses.reduce((total, other) => total + affinity(cell, other), 0);
  return votes < witnesses.length / 8 || areRuledApart(usual, cell, rules) ? 0 : votes;
}

/** Columns as a table has them: cells that stand one under another, with no rule between them. */
export function columnsByPlace(lines: readonly Line[], rules: Rules): Column[] {
  // Full lines show where the columns are, and headings and wrapped lines then fall in with them.
  const turnOf = (cell: Cell, { cells }: Line): number =>
    ORDER.indexOf(cell.kind) +
    (cells.length < 2 || (isText(cell) && cell.isInline) ? ORDER.length : 0);
  const all = lines.flatMap((line) =>
    line.cells.map((cell) => ({ line, cell, turn: turnOf(cell, line) })),
  );
  const columns: Column[] = [];
  for (const { line, cell } of all.sort((first, second) => first.turn - second.turn)) {
    const votes = columns.map((column) => votesFor(cell, line, column, rules));
    const best = columns[votes.findIndex((count) => count > 0 && count === Math.max(...votes))];
    if (best) best.cells.set(line, cell);
    else columns.push({ cells: new Map([[line, cell]]) });
  }
  return columns;
}

/** Columns as running lines have them: each line's first words, its first figure of any shape, and so on. */
export function columnsByOrder(lines: readonly Line[]): Column[] {
  const all = lines.flatMap((line) => line.cells.map((cell) => [line, cell] as const));
  const groups = groupBy(all, ([{ cells }, cell]) => {
    const first = cells.find((one) => isFigure(one) || isPlain(one) || /^\+/.test(one.head.text));
    const alike = cells.filter((other) => other !== first && other.kind === cell.kind);
    return cell === first ? "figure" : `${cell.kind} ${alike.indexOf(cell)}`;
  });
  return Array.from(groups.values(), (group) => ({ cells: new Map(group) }));
}

/** The title that most of a column's cells are nearest to, on their side of any rule. */
export function titleOf({ cells }: Column, heading: Heading, rules: Rules): Title | undefined {
  const { titles, dates } = heading;
  const isFree = (title: Title): boolean => dates.every((date) => gapAcross(date, title) > 0);
  const all = dates.length > 1 ? [...dates, ...titles.filter(isFree)] : [...titles, ...dates];
  const nearest = Array.from(cells, ([line, cell]) => {
    const distance = (title: Title): number =>
      Math.max(0, gapAcross(title, cell)) + misalignment(title, cell) / 10;
    const inLane = all.filter((title) => !areRuledApart(title, cell, rules));
    const [title] = inLane.sort((first, second) => distance(first) - distance(second));
    if (!title || gapAcross(title, cell) < 0) return title;
    // A cell beside a title has no claim on it while another stands straight under it.
    const isHeld = line.cells.some((other) => other.kind !== "flag" && gapAcross(other, title) < 0);
    const isNear =
      distance(title) < TITLE_REACH * line.size || (inLane.length === 1 && all.length > 2);
    return isNear && !isHeld ? title : undefined;
  });
  const claims = [...groupBy(nearest, (title) => title).values()];
  return claims.sort((first, second) => second.length - first.length)[0]?.[0];
}
