import { memoise } from "../../../lab/memoise.ts";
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

/** The least and most room that a column gets, in em. A name or text gets what is left. */
const ROOM: Readonly<Partial<Record<Column, readonly [number, number]>>> = {
  value: [4, 7],
  unit: [4, 8],
  range: [5.5, 11],
  flag: [2.3, 4],
  date: [3, 7],
  kind: [7, 7],
  context: [6, 11],
};
const LEAST_FOR_NAMES = 7;
const ROW_NUMBER = 3;
const MEASURED_SIZE = 100;

let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

/** In em. A count of characters would not do: in some fonts, `mmol/l` is as wide as eight digits. */
function measurer(weight: number): (text: string) => number {
  return memoise((text) => {
    canvas ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (!canvas) return text.length;
    canvas.font = `${weight} ${MEASURED_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
    return canvas.measureText(text).width / MEASURED_SIZE;
  });
}

const [measurePlain, measureBold] = [measurer(400), measurer(600)];

export function columnsOf(list: Item["list"], showsDate: boolean): Column[] {
  if (list === "facts") return ["kind", "text", "context"];
  return ["name", "value", "unit", "range", "flag", ...(showsDate ? ["date" as const] : [])];
}

/** As in a cumulative report, whose rows only their dates tell apart. */
export function hasSeveralDates(items: readonly Item[]): boolean {
  const dates = new Set(items.map((item) => textOf(item, "date")).filter(Boolean));
  return dates.size > 1;
}

function roomOf(column: Column, items: readonly Item[]): number {
  const [least, most] = ROOM[column] ?? [LEAST_FOR_NAMES, LEAST_FOR_NAMES];
  const measure = column === "value" ? measureBold : measurePlain;
  const widest = items.reduce(
    (known, item) => Math.max(known, measure(textOf(item, column))),
    least,
  );
  return Math.min(widest, most);
}

/** Each cell has two pixels to spare, for the cursor and for rounding. */
function toWidth(em: number, cells: number): string {
  return `calc(${em} * var(--cell-text) + ${cells} * (2 * var(--cell-padding) + 2px))`;
}

export function widthOf(column: Column, items: readonly Item[]): string | undefined {
  return ROOM[column] && toWidth(roomOf(column, items), 1);
}

/** Below it the table scrolls sideways, so that no column is squeezed until it hides a digit. */
export function tableWidth(columns: readonly Column[], items: readonly Item[]): string {
  const room = columns.reduce((sum, column) => sum + roomOf(column, items), ROW_NUMBER);
  return toWidth(room, columns.length);
}
