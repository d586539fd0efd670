import { DOCUMENT_KINDS } from "../../core/case-metadata.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { analyteById } from "../../lab/analytes/catalogue.ts";
import { findAnalyte } from "../../lab/find-analyte.ts";
import { type Field, fieldOfHeading, foldHeading, isVague } from "../../lab/headings.ts";
import { listSome } from "../../report/wording.ts";
import { cellText, columnLetters } from "../sources/cell.ts";
import { type ColumnChoice, chosenColumn, type SourceTable } from "../sources/source-table.ts";

/** JSON may spell one field in several ways, each in some of its rows. A sheet has one column. */
export type Columns = ReadonlyMap<Field, readonly number[]>;

/** Laboratories use these headings for other things, so they count only with our own words. */
const OWN_WORDS: Partial<Record<Field, readonly string[]>> = {
  status: ["draft", "verified"],
  kind: DOCUMENT_KINDS,
};

const ROWS_SAMPLED = 200;

export function describeHeadings({ headings }: SourceTable): string {
  return listSome(headings.filter(Boolean).map((heading) => `"${heading.slice(0, 40)}"`)) || "none";
}

function settleRivals(
  table: SourceTable,
  field: Field,
  rivals: readonly number[],
): readonly number[] {
  const { headings, rows, origin } = table;
  const isFilled = (cell: unknown): boolean => cellText(cell) !== "";
  const exclusive = (columns: readonly number[]): boolean =>
    columns.length === 1 ||
    rows.every(({ cells }) => columns.filter((column) => isFilled(cells[column])).length < 2);
  if (exclusive(rivals)) return rivals;
  const own = rivals.filter((column) => origin === "json" && headings[column] === field);
  const preferred =
    own.length > 0 ? own : rivals.filter((column) => !isVague(headings[column] ?? ""));
  if (preferred.length > 0 && exclusive(preferred)) return preferred;
  const names = rivals.map(
    (column) =>
      `"${headings[column]}"${origin === "sheet" ? ` (column ${columnLetters(column)})` : ""}`,
  );
  const example = origin === "sheet" ? columnLetters(rivals[0] ?? 0) : headings[rivals[0] ?? 0];
  throw new InputError(
    `${table.source}: ${listSome(names)} could each be the ${field}. Choose one, as in --field-mapping ${field}=${example}.`,
  );
}

function textsOf({ rows }: SourceTable, column: number): string[] {
  return rows.slice(0, ROWS_SAMPLED).flatMap(({ cells }) => cellText(cells[column]) || []);
}

function isMostly(texts: readonly string[], isKnown: (text: string) => unknown): boolean {
  return texts.filter(isKnown).length > texts.length / 2;
}

/**
 * Beside "analyte", a column "name" is the patient's in a laboratory's export, and the name as printed
 * in a file that also says what each name means. Only its content tells which.
 */
function findMeaningColumn(table: SourceTable, rivals: readonly number[]): number | undefined {
  const meaning = rivals.find((column) => foldHeading(table.headings[column] ?? "") === "analyte");
  const printed = rivals.find((column) => isVague(table.headings[column] ?? ""));
  if (meaning === undefined || printed === undefined || table.origin === "json") return undefined;
  const [names, meanings] = [textsOf(table, printed), textsOf(table, meaning)];
  // A test has about one printed name, while a patient has several tests and a test several patients.
  const pairs = new Set(
    table.rows
      .slice(0, ROWS_SAMPLED)
      .map(({ cells }) => [cellText(cells[printed]), cellText(cells[meaning])])
      .flatMap((pair) => (pair.every(Boolean) ? pair.join("\n") : [])),
  ).size;
  const isOneToOne = pairs < 2 * Math.min(new Set(names).size, new Set(meanings).size);
  const holdsIds = isOneToOne && isMostly(meanings, analyteById);
  return holdsIds || isMostly(names, (name) => findAnalyte(name)) ? meaning : undefined;
}

/** More columns than this for one field is no table of results, and would be slow to settle. */
const MOST_RIVALS = 20;

export function recogniseColumns(table: SourceTable, choice: ColumnChoice): Columns {
  const columns = new Map<Field, readonly number[]>();
  for (const [field, wanted] of Object.entries(choice) as [Field, string][]) {
    const column = chosenColumn(table, wanted);
    if (column >= 0) columns.set(field, [column]);
  }
  const taken = new Set([...columns.values()].flat());
  const free = [...table.headings.keys()].filter((column) => !taken.has(column));
  for (const [field, rivals] of groupBy(free, (column) =>
    fieldOfHeading(table.headings[column] ?? ""),
  )) {
    if (!field || field in choice) continue;
    const words = OWN_WORDS[field];
    const isOurs =
      !words ||
      table.rows.some(({ cells }) => words.includes(cellText(cells[rivals[0]]).toLowerCase()));
    const meaning = field === "name" ? findMeaningColumn(table, rivals) : undefined;
    if (meaning !== undefined && isMostly(textsOf(table, meaning), analyteById))
      columns.set("analyte", [meaning]);
    const others = rivals.filter((column) => column !== meaning).slice(0, MOST_RIVALS);
    if (isOurs) columns.set(field, settleRivals(table, field, others));
  }
  return columns;
}
