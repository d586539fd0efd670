import type { CaseMetadata } from "../../core/case-metadata.ts";
import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { type Field, foldHeading } from "../../lab/headings.ts";
import { columnLetters } from "./cell.ts";

/** The columns that the user named, by heading, key or column letter. */
export type ColumnChoice = Readonly<Partial<Record<Field, string>>>;

export interface SourceRow {
  /** By column. A cell is text, a number, a `Numeral`, a `DateCell` or nested JSON. */
  readonly cells: readonly unknown[] | Readonly<Record<number, unknown>>;
  /** Names one cell in a message. */
  place(column: number): string;
}

/** A sheet, or the rows that a JSON file has for one document. */
export interface SourceTable {
  readonly origin: "sheet" | "json";
  readonly source: string;
  /** What its document may be called, where no column says. The likeliest is first. */
  readonly documentNames: readonly string[];
  readonly headings: readonly string[];
  readonly rows: readonly SourceRow[];
  /** Of a CSV file. */
  readonly delimiter?: string | undefined;
  readonly warnings?: readonly string[] | undefined;
  readonly metadata?: CaseMetadata | undefined;
}

/** -1 if the table has none of that heading, key or letter. */
export function chosenColumn(
  table: Pick<SourceTable, "headings" | "origin">,
  wanted: string,
): number {
  const { headings, origin } = table;
  const folded = foldHeading(wanted);
  const candidates = [
    headings.indexOf(wanted),
    folded ? headings.findIndex((heading) => foldHeading(heading) === folded) : -1,
    origin === "sheet" ? headings.findIndex((_, column) => columnLetters(column) === wanted) : -1,
  ];
  return candidates.find((column) => column >= 0) ?? -1;
}

export function tooManyRows(source: string, count: number | string, name = ""): InputError {
  return new InputError(
    `${source} has ${count} rows for ${name ? `"${name}"` : "one document"}, over the limit of ${LIMITS.rowsPerCase} a case. If they are from several documents, add a file column.`,
  );
}
