import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { fieldOfHeading, foldHeading } from "../../lab/headings.ts";
import { memoise } from "../../lab/memoise.ts";
import { listSome } from "../../report/wording.ts";
import { openingLines, readCsv } from "../../store/csv-text.ts";
import { cellText, columnLetters } from "./cell.ts";
import { type ColumnChoice, chosenColumn, type SourceTable, tooManyRows } from "./source-table.ts";

export interface SheetRow {
  /** From 1, as a spreadsheet shows it. */
  readonly number: number;
  readonly cells: readonly unknown[];
  /** By column, the content of merged cells that reach down into this row. */
  readonly merged?: ReadonlyMap<number, unknown>;
}

export interface Sheet {
  readonly source: string;
  readonly name?: string | undefined;
  /** Of a CSV file, in which a stray one can shift a row's cells. */
  readonly delimiter?: string;
  readonly warnings?: readonly string[];
  readonly isHidden?: boolean | undefined;
  readonly rows: readonly SheetRow[];
}

/** A title, a letterhead and a patient's details may stand above the header. */
const HEADER_WITHIN = 50;
const ITEM_HEADINGS = ["input", "expectedoutput"];

/** The apostrophe that keeps a spreadsheet from running text, and the `="5.10"` that keeps zeros. */
export function unguardCell(cell: string): string {
  // Fixed-width exports pad with NUL.
  const text = cell.replaceAll("\0", "");
  return /^="([^"]*)"$/.exec(text)?.[1] ?? text.replace(/^'(?=\s*[=+\-@]|[\t\r])/, "").trim();
}

export function countKnownHeadings(cells: readonly unknown[], choice: ColumnChoice): number {
  const chosen = [...Object.values(choice).map(foldHeading), ...ITEM_HEADINGS];
  const known = cells.map(cellText).map((text) => {
    const folded = foldHeading(text);
    return folded !== "" && chosen.includes(folded) ? folded : fieldOfHeading(text);
  });
  return new Set(known.filter(Boolean)).size;
}

/** The header is the first of the rows with the most known headings. */
function findHeader<Row extends Pick<SheetRow, "cells">>(
  rows: readonly Row[],
  choice: ColumnChoice,
  within = HEADER_WITHIN,
): Row | undefined {
  const fits = rows
    .slice(0, within)
    .map(
      ({ cells }) =>
        2 * countKnownHeadings(cells, choice) + Number(cells.filter(Boolean).length > 1),
    );
  return rows[fits.indexOf(Math.max(...fits))];
}

/** `isLimited` stops at a document that is far over the row limit, before it fills the memory. */
export function readCsvSheet(
  text: string,
  source: string,
  choice: ColumnChoice,
  isLimited: boolean,
): Sheet {
  // A line may be split in two ways.
  const header = findHeader(openingLines(text), choice, 2 * HEADER_WITHIN);
  const { cells: headings = [], delimiter = "," } = header ?? {};
  const fileColumns = [...headings.keys()].filter((column) =>
    choice.file
      ? chosenColumn({ origin: "sheet", headings }, choice.file) === column
      : fieldOfHeading(headings[column] ?? "") === "file",
  );
  const isCounted = isLimited && !holdsItems({ headings });
  // Names and units repeat, and so are kept once.
  const unguard = memoise(unguardCell);
  const rows: SheetRow[] = [];
  const swallowed: string[] = [];
  const counts = new Map<string, number>();
  let file = "";
  readCsv(text, source, delimiter, ({ number, cells, swallowing }) => {
    if (swallowing !== undefined) swallowed.push(columnLetters(swallowing) + number);
    rows.push({ number, cells: cells.map(unguard) });
    file = fileColumns.map((column) => cells[column] ?? "").join("") || file;
    const count = (counts.get(file) ?? 0) + 1;
    counts.set(file, count);
    // Titles and repeated headers are no results, so the exact check comes later.
    if (isCounted && count > 2 * LIMITS.rowsPerCase)
      throw tooManyRows(source, `more than ${count - 1}`, file);
  });
  const warning = `${source}, cell ${listSome(swallowed, 5)}: quotation marks make one cell of several lines. If those are rows of their own, delete the marks.`;
  return { source, delimiter, rows, warnings: swallowed.length > 0 ? [warning] : [] };
}

/** A merged cell belongs to each of its rows, unless the result itself is what takes several. */
function withMergedCells(
  { cells, merged }: SheetRow,
  headings: readonly string[],
): readonly unknown[] {
  const columns = [...(merged?.keys() ?? [])];
  if (
    columns.length === 0 ||
    columns.some((column) => fieldOfHeading(headings[column] ?? "") === "value")
  )
    return cells;
  return Object.assign([...cells], Object.fromEntries(merged ?? []));
}

function refuseStrayCells({ number, cells }: SheetRow, width: number, source: string): void {
  const stray = cells.findIndex((cell, column) => column >= width && cellText(cell) !== "");
  if (stray === -1) return;
  throw new InputError(
    `${source}, cell ${columnLetters(stray)}${number} lies beyond the last heading. If a value in that row holds the delimiter, as 5,3 may, put it in double quotes.`,
  );
}

/** Undefined for an empty sheet. */
export function sheetToTable(
  sheet: Sheet,
  documentNames: readonly string[],
  choice: ColumnChoice,
): SourceTable | undefined {
  const { source } = sheet;
  const filled = sheet.rows.filter(({ cells }) => cells.some((cell) => cellText(cell) !== ""));
  const header = findHeader(filled, choice);
  if (!header) return undefined;
  const headings = Array.from(header.cells, cellText);
  const repeatsHeader = ({ cells }: SheetRow): boolean =>
    headings.every((heading, column) => cellText(cells[column]) === heading);
  const body = filled.slice(filled.indexOf(header) + 1).filter((row) => !repeatsHeader(row));
  // A file with no known header is refused for that, which says more than a stray cell does.
  if (sheet.delimiter && countKnownHeadings(headings, choice) > 0) {
    for (const row of body) refuseStrayCells(row, headings.length, source);
  }
  const rows = body.map((row) => ({
    cells: withMergedCells(row, headings),
    place: (column: number) => `${source}, cell ${columnLetters(column)}${row.number}`,
  }));
  const { delimiter, warnings } = sheet;
  return { origin: "sheet", source, documentNames, headings, rows, delimiter, warnings };
}

/** Langfuse's own CSV export, and ours of a JSON dataset, hold an item a row with JSON in its cells. */
export function holdsItems({ headings }: Pick<SourceTable, "headings">): boolean {
  return ITEM_HEADINGS.every((wanted) => headings.some((each) => foldHeading(each) === wanted));
}
