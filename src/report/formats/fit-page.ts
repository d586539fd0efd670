import { sum } from "../../stats/summary.ts";
import type { Table } from "./table.ts";

/** In characters of small print, between the margins of an A4 or Letter page. */
const PAGE_WIDTH = 116;
/** In lines, with room left for a caption. */
const PAGE_HEIGHT = 40;
const GUTTER = 2;
/** A longer cell is wrapped. */
export const WIDEST_COLUMN = 26;

export function widthOfColumn({ columns, rows }: Table, index: number): number {
  const lengths = rows.map((cells) => cells[index]?.length ?? 0);
  return lengths.reduce(
    (most, length) => Math.max(most, length),
    columns[index]?.header.length ?? 0,
  );
}

/** Keeps the order. An item that alone is over the limit gets a group to itself. */
function inGroups<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  limit: number,
): Item[][] {
  const groups: Item[][] = [];
  let room = 0;
  for (const item of items) {
    if (groups.length === 0 || sizeOf(item) > room) {
      groups.push([]);
      room = limit;
    }
    groups.at(-1)?.push(item);
    room -= sizeOf(item);
  }
  return groups;
}

function splitAcross(table: Table): Table[] {
  const all = [...table.columns.keys()];
  const named = all.filter((index) => table.columns[index]?.part === "name");
  const repeated = named.length > 0 ? named : [0];
  const widthOf = (index: number): number =>
    Math.min(widthOfColumn(table, index), WIDEST_COLUMN) + GUTTER;
  const others = all.filter((index) => !repeated.includes(index));
  const groups = inGroups(others, widthOf, PAGE_WIDTH - sum(repeated.map(widthOf)));
  return (groups.length > 0 ? groups : [[]]).map((group: number[]) => {
    const isShown = (_: unknown, index: number): boolean =>
      repeated.includes(index) || group.includes(index);
    const rows = table.rows.map((cells) => cells.filter(isShown));
    return { ...table, columns: table.columns.filter(isShown), rows };
  });
}

function splitDown(table: Table): Table[] {
  const linesOf = (cells: readonly string[]): number =>
    Math.max(1, ...cells.map(({ length }) => Math.ceil(length / WIDEST_COLUMN)));
  return inGroups(table.rows, linesOf, PAGE_HEIGHT).map((rows) => ({ ...table, rows }));
}

/** The table in parts that each fit a page without being shrunk. Every part names its rows. */
export function fitPage(table: Table): Table[] {
  return splitAcross(table)
    .flatMap(splitDown)
    .map((part, index) =>
      index === 0 ? part : { ...part, title: `${table.title}, continued`, notes: [] },
    );
}
