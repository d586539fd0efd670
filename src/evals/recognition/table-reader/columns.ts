import type { Edges } from "../../../core/box.ts";
import { groupBy } from "../../../core/group-by.ts";
import { heightOf, median, widthOf } from "../../../documents/geometry.ts";
import type { Cell } from "./cells.ts";
import { gapAcross, misalignment } from "./field.ts";
import type { Title } from "./header.ts";
import { areRuledApart, type Line } from "./line.ts";
import type { Heading } from "./regions.ts";

/** In font sizes. */
const ALIGNED = 0.6;
const INDENT = 2.5;
const LONG = 7;
const TITLE_REACH = 4;
/** A column's place is judged by no more cells than this, which keeps the work on a cell constant. */
const MOST_WITNESSES = 40;

/** Kinds that may share a column without being aligned. The surest are placed first. */
const FAMILIES = [
  ["number", "bound", "finding"],
  ["interval", "bound"],
  ["unit"],
  ["text"],
  ["flag"],
];

export interface Column {
  /** At most one of each line. */
  readonly cells: Map<Line, Cell>;
  readonly title?: Title | undefined;
}

const rankOf = ({ kind }: Cell): number =>
  [
    "number",
    "interval",
    "unit",
    "bound",
    "finding",
    "date",
    "time",
    "identifier",
    "text",
    "flag",
  ].indexOf(kind);

const areKin = (one: Cell, other: Cell): boolean =>
  FAMILIES.some((kinds) => kinds.includes(one.kind) && kinds.includes(other.kind));

/** How strongly two cells of different lines speak for one column. */
function affinity(cell: Cell, other: Cell): number {
  const size = heightOf(cell);
  const isKin = areKin(cell, other);
  if (cell.kind === "text" && isKin && Math.abs(cell.left - other.left) < INDENT * size) return 1;
  if (gapAcross(cell, other) > (isKin ? ALIGNED * size : 0)) return 0;
  // A sentence, or a word in one, that happens to end level with a column is no part of it.
  if (
    !isKin &&
    (cell.isInline || other.isInline || other.label || widthOf(cell) > widthOf(other) + LONG * size)
  )
    return 0;
  if (misalignment(cell, other) < ALIGNED * size) return isKin ? 1 : 0.5;
  return isKin && cell.kind !== "text" ? 0.4 : 0;
}

/** Where the column's usual cell stands, at the height of its first. */
function edgesOf({ cells }: Column): Edges {
  const all = [...cells.values()];
  const { top = 0, bottom = 0 } = all[0] ?? {};
  return {
    left: median(all.map(({ left }) => left)),
    right: median(all.map(({ right }) => right)),
    top,
    bottom,
  };
}

const fromLeft = (columns: readonly Column[]): Column[] =>
  columns.toSorted((first, second) => edgesOf(first).left - edgesOf(second).left);

/** Columns as a table has them: cells that stand one under another, with no rule between them. */
export function columnsByPlace(lines: readonly Line[], rules: readonly Edges[]): Column[] {
  const upright = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  const columns: Column[] = [];
  const entries = lines.flatMap((line) => line.cells.map((cell) => ({ line, cell })));
  // Full lines show where the columns are, and headings and wrapped lines then fall in with them.
  const order = ({ line, cell }: (typeof entries)[number]): number =>
    rankOf(cell) + (line.cells.length > 1 ? 0 : 10);
  for (const { line, cell } of entries.sort((first, second) => order(first) - order(second))) {
    let best: Column = { cells: new Map() };
    let most = 0;
    for (const column of columns.filter(({ cells }) => !cells.has(line))) {
      // Guests of another kind have no say, or one stray heading would bring in all the names.
      const all = [...column.cells.values()].slice(0, MOST_WITNESSES);
      const usual = all[(all.length - 1) >> 1];
      const witnesses = all.filter(
        (other) => other.kind === usual?.kind || areKin(other, usual ?? other),
      );
      const votes = witnesses.reduce((total, other) => total + affinity(cell, other), 0);
      if (votes <= most || votes < witnesses.length / 8) continue;
      if (!areRuledApart(edgesOf(column), cell, upright)) [best, most] = [column, votes];
    }
    if (most === 0) columns.push(best);
    best.cells.set(line, cell);
  }
  return fromLeft(columns);
}

/** Columns as running lines have them: the first words of each line, its first figure, and so on. */
export function columnsByOrder(lines: readonly Line[]): Column[] {
  const entries = lines.flatMap((line) =>
    line.cells.map((cell, index) => {
      // A line's first figure is its value, whatever its shape.
      const isFigure = ({ kind, head }: Cell): boolean =>
        !["text", "unit", "flag"].includes(kind) || /^\+/.test(head.text);
      const kindOf = (one: Cell): string =>
        one === line.cells.find(isFigure) ? "figure" : one.kind;
      const earlier = line.cells.slice(0, index).filter((other) => kindOf(other) === kindOf(cell));
      return { key: `${kindOf(cell)} ${earlier.length}`, entry: [line, cell] as const };
    }),
  );
  const groups = [...groupBy(entries, ({ key }) => key).values()];
  return fromLeft(groups.map((group) => ({ cells: new Map(group.map(({ entry }) => entry)) })));
}

/** Gives each column the nearest title. Rules decide where they are drawn, and of several dates one always does. */
export function withTitles(
  columns: readonly Column[],
  { titles, dates }: Heading,
  rules: readonly Edges[],
): Column[] {
  const upright = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  const undated = titles.filter((title) => dates.every((date) => gapAcross(date, title) > 0));
  const all = dates.length > 1 ? [...dates, ...undated] : [...titles, ...dates];
  return columns.map((column) => {
    const edges = edgesOf(column);
    const size = heightOf(edges);
    const distance = (title: Title): number =>
      Math.max(0, gapAcross(title, edges)) + misalignment(title, edges) / 10;
    const inLane = all.filter((title) => !areRuledApart(title, edges, upright));
    const [title] = inLane.sort((first, second) => distance(first) - distance(second));
    const isAlone = inLane.length === 1 && all.length > 2;
    if (!title || !(isAlone || distance(title) < TITLE_REACH * size)) return column;
    // A column beside a title has no claim on it while its lines have a cell straight under it.
    const isHeld = ({ cells }: Line, cell: Cell): boolean =>
      cells.some((other) => other !== cell && other.kind !== "flag" && gapAcross(other, title) < 0);
    const held = [...column.cells].filter(([line, cell]) => isHeld(line, cell));
    return gapAcross(title, edges) > 0 && held.length > column.cells.size / 2
      ? column
      : { ...column, title };
  });
}
