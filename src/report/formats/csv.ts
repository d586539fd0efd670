import type { Table } from "./table.ts";

const PLAIN_NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;
const STARTS_A_FORMULA = /^(\s*[=+\-@]|[\t\r])/;

/** A file is also shown in terminals. This is how JSON writes them, so a cell of JSON stays the same. */
export function escapeControls(text: string): string {
  const escaped = (control: string): string =>
    `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[^\P{Cc}\t\r\n]/gu, escaped);
}

/** An apostrophe in front makes a spreadsheet show the text rather than run it. */
function toCsvCell(text: string): string {
  const safe = STARTS_A_FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function renderCsv({ columns, rows }: Pick<Table, "columns" | "rows">): string {
  const lines = [columns.map(({ header }) => header), ...rows];
  return lines.map((cells) => `${cells.map(escapeControls).map(toCsvCell).join(",")}\n`).join("");
}

/** Excel reads a CSV file as UTF-8 only when it begins with a byte order mark. */
export function forSpreadsheets(csv: string): string {
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}
