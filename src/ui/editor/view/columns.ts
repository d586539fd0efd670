import { type Item, textOf } from "../model/draft.ts";

export const HEADINGS = {
  name: "Name",
  value: "Value",
  unit: "Unit",
  range: "Range",
  flag: "Flag",
  date: "Date",
  kind: "Kind",
  text: "Text",
  context: "Context",
} as const;

export type Column = keyof typeof HEADINGS;

/** The least and most characters that a column has room for. A name or text gets what is left. */
const ROOM: Readonly<Partial<Record<Column, readonly [number, number]>>> = {
  value: [6, 12],
  unit: [6, 12],
  range: [9, 18],
  flag: [4, 6],
  date: [10, 10],
  kind: [12, 12],
  context: [10, 18],
};
const LEAST_FOR_NAMES = 14;
const ROW_NUMBER = 6;

export function columnsOf(list: Item["list"], showsDate: boolean): Column[] {
  if (list === "facts") return ["kind", "text", "context"];
  return ["name", "value", "unit", "range", "flag", ...(showsDate ? ["date" as const] : [])];
}

/** As in a cumulative report, whose rows only their dates tell apart. */
export function hasSeveralDates(items: readonly Item[]): boolean {
  const dates = new Set(items.map((item) => textOf(item, "date")).filter(Boolean));
  return dates.size > 1;
}

function charactersOf(column: Column, items: readonly Item[]): number {
  const [least, most] = ROOM[column] ?? [LEAST_FOR_NAMES, LEAST_FOR_NAMES];
  const longest = items.reduce(
    (known, item) => Math.max(known, textOf(item, column).length),
    least,
  );
  return Math.min(longest, most);
}

function toWidth(characters: number, cells: number): string {
  return `calc(${characters} * var(--character) + ${cells} * 2 * var(--cell-padding))`;
}

export function widthOf(column: Column, items: readonly Item[]): string | undefined {
  return ROOM[column] && toWidth(charactersOf(column, items), 1);
}

/** Below it the table scrolls sideways, so that no column is squeezed until it hides a digit. */
export function tableWidth(columns: readonly Column[], items: readonly Item[]): string {
  const characters = columns.reduce((sum, column) => sum + charactersOf(column, items), ROW_NUMBER);
  return toWidth(characters, columns.length);
}
