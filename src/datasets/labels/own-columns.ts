import { mayIdentifyPerson } from "../../lab/personal-data.ts";
import { cellText, isNested } from "../sources/cell.ts";
import { isOwnKey } from "../sources/own-metadata.ts";
import type { SourceRow, SourceTable } from "../sources/source-table.ts";

/** The columns of the user's own, such as `lab`, that say one thing of each document. */
export function findOwnColumns(
  { headings }: SourceTable,
  used: ReadonlySet<number>,
  documents: readonly (readonly SourceRow[])[],
  wanted: readonly string[] = [],
): number[] {
  const describes = (column: number, rows: readonly SourceRow[]): boolean => {
    const filled = rows.map(({ cells }) => cells[column]).filter((cell) => cellText(cell) !== "");
    const [first] = filled;
    if (first === undefined) return true;
    // It is given on the first row or on all. A remark stands on some row.
    const isStated = cellText(rows[0]?.cells[column]) !== "" || filled.length > rows.length / 2;
    const [heading = "", text] = [headings[column], cellText(first)];
    const isAllowed = wanted.includes(heading) || !mayIdentifyPerson(heading, text);
    return (
      isStated && isAllowed && !isNested(first) && filled.every((cell) => cellText(cell) === text)
    );
  };
  return [...headings.keys()].filter(
    (column) =>
      !used.has(column) &&
      isOwnKey(headings[column] ?? "") &&
      documents.some((rows) => rows.some(({ cells }) => cellText(cells[column]) !== "")) &&
      documents.every((rows) => describes(column, rows)),
  );
}

export function readOwnColumns(
  { headings }: SourceTable,
  columns: readonly number[],
  rows: readonly SourceRow[],
): Record<string, string> {
  const entries = columns.flatMap((column) => {
    const row = rows.find(({ cells }) => cellText(cells[column]) !== "");
    return row ? [[headings[column], cellText(row.cells[column])]] : [];
  });
  return Object.fromEntries(entries);
}
