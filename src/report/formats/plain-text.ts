import type { Section } from "../section.ts";
import type { Column, Table } from "./table.ts";

/** Control characters could move the cursor or retitle the window, and these marks reorder text. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
const WIDEST_CELL = 72;
const WIDEST_LINE = 120;

export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, " "));
}

function shorten(text: string): string {
  return text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text;
}

/** Only the last column may run long, as it pushes nothing aside. */
function layOut(table: Table, isShown: (column: Column) => boolean): string[] {
  const columns = table.columns.filter(isShown);
  const places = columns.map((column) => table.columns.indexOf(column));
  const rows = table.rows.map((cells) => places.map((place) => cells[place] ?? ""));
  const lines = [columns.map(({ header }) => header), ...rows].map((cells) =>
    cells.map((cell, index) => (index < cells.length - 1 ? shorten(oneLine(cell)) : oneLine(cell))),
  );
  const widths = columns.map((_, index) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[index]?.length ?? 0), 0),
  );
  const rule = widths.map((width) => "─".repeat(Math.min(width, WIDEST_CELL)));
  return lines.toSpliced(1, 0, rule).map((cells) =>
    cells
      .map((cell, index) => {
        const width = widths[index] ?? 0;
        return columns[index]?.isNumeric ? cell.padStart(width) : cell.padEnd(width);
      })
      .join("  ")
      .trimEnd(),
  );
}

/** For a terminal. */
export function renderPlainTable(table: Table): string {
  const { title, columns, rows, notes = [], whenEmpty } = table;
  if (rows.length === 0 && whenEmpty) return [whenEmpty, ...notes].map(oneLine).join("\n");
  const whole = layOut(table, () => true);
  const isSplit =
    columns.some(({ part }) => part === "detail") &&
    whole.some((line) => line.length > WIDEST_LINE);
  const body = isSplit
    ? [
        ...layOut(table, ({ part }) => part !== "detail"),
        "",
        ...layOut(table, ({ part }) => part !== undefined),
      ]
    : whole;
  return [...(title ? [oneLine(title)] : []), ...body, ...notes.map(oneLine)].join("\n");
}

export function renderPlainTables(tables: readonly Table[]): string {
  return `${tables
    .filter(({ rows, whenEmpty }) => rows.length > 0 || whenEmpty)
    .map(renderPlainTable)
    .join("\n\n")}\n`;
}

export function renderPlainSection({ sentences = [], command, tables = [] }: Section): string {
  const lines = [...sentences.map(oneLine), ...(command ? ["", command] : [])];
  return `${lines.join("\n")}\n\n${renderPlainTables(tables)}`;
}
