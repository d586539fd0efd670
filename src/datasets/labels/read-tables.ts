import { isRecord } from "../../core/canonical-json.ts";
import { type CaseMetadata, caseMetadataSchema } from "../../core/case-metadata.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { validate } from "../../core/validation.ts";
import { inferDecimalMark } from "../../lab/decimal-mark.ts";
import type { Field } from "../../lab/headings.ts";
import { inferDateOrder } from "../../lab/read-date.ts";
import type { DecimalMark } from "../../lab/read-number.ts";
import type { ResultRow } from "../../lab/result-row.ts";
import { count, listSome } from "../../report/wording.ts";
import { cellText, isNested, UncomputedCell } from "../sources/cell.ts";
import { personalKeysIn, withoutKeys } from "../sources/own-metadata.ts";
import type { Source } from "../sources/read-source.ts";
import { type SourceRow, type SourceTable, tooManyRows } from "../sources/source-table.ts";
import { type Columns, describeHeadings, recogniseColumns } from "./columns.ts";
import { findOwnColumns, readOwnColumns } from "./own-columns.ts";
import { type Conventions, type RowCells, readJsonCell, readRow, TEXT_FIELDS } from "./read-row.ts";

/** The results that a source gives for one document. */
export interface LabelledReport {
  /** What the document may be called. The likeliest is first. */
  readonly names: readonly string[];
  readonly source: string;
  readonly rows: readonly ResultRow[];
  readonly metadata: CaseMetadata;
  /** What the expected output holds besides its rows. */
  readonly rest: Readonly<Record<string, unknown>>;
}

export interface RecognisedColumn {
  readonly heading: string;
  /** `kept` stays on the row under its own key, and `metadata` with the case. */
  readonly readAs: Field | "kept" | "metadata" | "not used";
}

export interface TableReading {
  readonly reports: LabelledReport[];
  readonly columns: RecognisedColumn[];
  readonly warnings: string[];
}

export interface ReadingOptions extends Conventions {
  /** The fields that a table must have. */
  readonly needs: readonly string[];
  /** Keys to keep with a case although they may identify a person. */
  readonly keepMetadata?: readonly string[] | undefined;
}

const TOTAL = /^(total|sum|summe|gesamt|összesen|итого|всего):?$/i;

interface Line {
  readonly cells: RowCells;
  readonly kept: Record<string, unknown>;
}

function toLine(
  table: SourceTable,
  columns: Columns,
  used: ReadonlySet<number>,
  { cells, place }: SourceRow,
): Line {
  const textAt = (column: number): string =>
    isNested(cells[column]) ? "…" : cellText(cells[column]);
  const unused =
    table.origin === "json"
      ? Object.entries(cells).filter(([column]) => !used.has(Number(column)))
      : [];
  return {
    kept: Object.fromEntries(
      unused.map(([column, cell]) => [table.headings[Number(column)], cell]),
    ),
    cells(field) {
      const candidates = columns.get(field) ?? [];
      const column = candidates.find((each) => textAt(each) !== "") ?? candidates[0] ?? -1;
      if (cells[column] instanceof UncomputedCell) {
        throw new InputError(
          `${place(column)} is a formula whose result was never saved. Open the workbook in a spreadsheet program, and save it.`,
        );
      }
      return {
        content: cells[column],
        text: textAt(column),
        place: () => place(Math.max(0, column)),
      };
    },
  };
}

/** A table's lines are made as they are needed: all at once they take several times its size. */
type LineMaker = (row: SourceRow) => Line;

function decimalMarkIn(rows: readonly SourceRow[], lineOf: LineMaker): DecimalMark | undefined {
  const textsOf = ({ cells }: Line): string[] =>
    (["value", "range", "low", "high"] as const)
      .map((field) => cells(field).content)
      .flatMap((content) => (typeof content === "string" ? content.slice(0, 200) : []));
  return inferDecimalMark(rows.flatMap((row) => textsOf(lineOf(row))));
}

/** A blank cell in the file column continues the document above, as merged cells do. */
function byDocument(table: SourceTable, lineOf: LineMaker): Map<string, SourceRow[]> {
  let current = "";
  const groups = groupBy(table.rows, (row) => {
    current = lineOf(row).cells("file").text || (table.origin === "sheet" ? current : "");
    return current;
  });
  const [unnamed] = groups.get("") ?? [];
  if (unnamed && groups.size > 1) {
    throw new InputError(
      `${lineOf(unnamed).cells("file").place()} does not say which document the row is from. Fill it in.`,
    );
  }
  return groups.size > 0 ? groups : new Map([["", []]]);
}

function describeCase(
  lines: readonly Line[],
  table: SourceTable,
  own: Readonly<Record<string, unknown>>,
): Pick<LabelledReport, "metadata" | "rest"> {
  const first = (field: Field): Line | undefined =>
    lines.find(({ cells }) => cells(field).text !== "");
  const exported = first("caseJson");
  const { metadata, expectedOutput } = exported
    ? readJsonCell(exported.cells("caseJson"))
    : ({} as Record<string, unknown>);
  const stated = (["language", "kind", "status"] as const).flatMap((field) => {
    // One draft row makes the whole label a draft.
    const line = lines.find(({ cells }) => /^draft$/i.test(cells(field).text)) ?? first(field);
    if (!line) return [];
    const { text, place } = line.cells(field);
    const schema = caseMetadataSchema.shape[field] as typeof caseMetadataSchema.shape.language;
    return [[field, validate(schema, field === "language" ? text : text.toLowerCase(), place())]];
  });
  const all = {
    ...own,
    ...(isRecord(metadata) && metadata),
    ...Object.fromEntries(stated),
  };
  return {
    metadata: validate(caseMetadataSchema, all, table.source),
    rest: isRecord(expectedOutput) ? expectedOutput : {},
  };
}

/** What an unquoted 5,3 leaves in these fields, when it moves the rest of its row to the right. */
const OUT_OF_PLACE = [
  ["unit", /^(?!1$)\d+([.-]\d+)*$/],
  ["flag", /^\d+([.-]\d+)*$/],
  ["range", /^(?!0$)\d+$/],
] as const;

function findShiftedCell({ cells }: Line): string[] {
  const [field] = OUT_OF_PLACE.find(([each, pattern]) => pattern.test(cells(each).text)) ?? [];
  return field ? [`${cells(field).place()} holds only "${cells(field).text}"`] : [];
}

function readTable(table: SourceTable, columns: Columns, options: ReadingOptions): TableReading {
  const used = new Set([...columns.values()].flat());
  const lineOf: LineMaker = (row) => toLine(table, columns, used, row);
  const someLine = (test: (line: Line) => boolean): boolean =>
    table.rows.some((row) => test(lineOf(row)));
  const dateOrder =
    options.dateOrder ??
    inferDateOrder(table.rows.flatMap((row) => lineOf(row).cells("date").text || []));
  // Only bounds are read as numbers.
  const hasBounds = columns.has("low") || columns.has("high");
  const tableMark = hasBounds ? decimalMarkIn(table.rows, lineOf) : undefined;
  const titles: string[] = [];

  function isResult({ cells }: Line): boolean {
    const filled = [...TEXT_FIELDS, "low", "high", "rowJson"].filter(
      (field) => cells(field as Field).text !== "",
    );
    if (filled.includes("rowJson")) return true;
    const isTitle = filled.every((field) => ["name", "page", "date", "specimen"].includes(field));
    if (
      isTitle &&
      (!filled.includes("name") || (table.origin === "sheet" && options.needs.includes("value")))
    ) {
      const [title] = [cells("name").text, cells("caseJson").text ? "" : cells("file").text].filter(
        Boolean,
      );
      if (title) titles.push(`"${title.slice(0, 40)}"`);
      return false;
    }
    if (filled.includes("name") || !options.needs.includes("name")) return true;
    throw new InputError(
      `${cells("name").place()} is empty, but its row has a result. Name the test, or delete the row.`,
    );
  }

  const documents = byDocument(table, lineOf);
  // JSON says such things beside its rows, unless it is a flat table.
  const isFlat = table.origin === "sheet" || columns.has("file");
  const ownColumns = isFlat
    ? findOwnColumns(table, used, [...documents.values()], options.keepMetadata)
    : [];
  const { metadata = {} } = table;
  const beside = withoutKeys(metadata, personalKeysIn(metadata, options.keepMetadata));
  const reports = [...documents].flatMap(([name, ofDocument]) => {
    const group = ofDocument.map(lineOf);
    const names = name ? [name] : table.documentNames;
    const conventions = {
      ...options,
      dateOrder,
      decimalMark: options.decimalMark ?? decimalMarkIn(ofDocument, lineOf) ?? tableMark,
    };
    const rows = group
      .filter(isResult)
      .map(({ cells, kept }) => readRow(cells, kept, table.origin, conventions));
    // A note under the table lands in its first column, and names no document.
    const isNote =
      rows.length === 0 &&
      table.origin === "sheet" &&
      !group.some(({ cells }) => cells("caseJson").text);
    if (isNote) return [];
    const own = { ...beside, ...readOwnColumns(table, ownColumns, ofDocument) };
    return [{ names, source: table.source, rows, ...describeCase(group, table, own) }];
  });
  const fieldOf = new Map<number, RecognisedColumn["readAs"]>([
    ...[...columns].flatMap(([field, all]) => all.map((column) => [column, field] as const)),
    ...ownColumns.map((column) => [column, "metadata"] as const),
  ]);
  const isUnformatted = ({ cells }: Line): boolean =>
    table.origin === "sheet" && typeof cells("value").content === "number";
  const shifted =
    table.delimiter === "," ? table.rows.flatMap((row) => findShiftedCell(lineOf(row))) : [];
  return {
    reports,
    columns: table.headings
      .map(
        (heading, column): RecognisedColumn => ({
          heading,
          readAs: fieldOf.get(column) ?? (table.origin === "json" ? "kept" : "not used"),
        }),
      )
      .filter(({ heading, readAs }) => heading !== "" || readAs !== "not used"),
    warnings: [
      ...(table.warnings ?? []),
      shifted.length > 0 &&
        `${listSome(shifted, 3)}. If a value in that row holds a comma, as 5,3 does, put it in double quotes.`,
      titles.length > 0 &&
        `${table.source}: left out ${count(titles.length, "row")} with no result: ${listSome(titles, 5)}.`,
      someLine(({ cells }) => TOTAL.test(cells("name").text)) &&
        `${table.source} has a row that looks like the sheet's total, and is read as a result. Delete it if the report does not print it.`,
      someLine(isUnformatted) &&
        `${table.source} has values as numbers with no format, so a 5.10 there is stored as 5.1. Only the strict comparator tells them apart.`,
    ].filter((warning) => warning !== false),
  };
}

export function refuseTooManyRows({ rows, names, source }: LabelledReport): void {
  if (rows.length > LIMITS.rowsPerCase) throw tooManyRows(source, rows.length, names[0]);
}

/** A workbook's sheet of notes is passed over with a warning. A file with no results is refused. */
export function readTables(
  { tables, choice }: Source,
  path: string,
  options: ReadingOptions,
): TableReading & { readonly personalKeys: string[] } {
  const recognised = tables.map((table) => {
    const columns = recogniseColumns(table, choice);
    // JSON leaves out the keys for which a document has no value, or gives them further out.
    const wanted = [...options.needs, ...(table.origin === "sheet" ? Object.keys(choice) : [])];
    const isEmptyList = table.origin === "json" && table.rows.length === 0;
    return {
      table,
      columns,
      lacks: isEmptyList ? undefined : wanted.find((field) => !columns.has(field as Field)),
    };
  });
  const fitting = recognised.filter(({ lacks }) => !lacks);
  const others = recognised.filter(({ lacks }) => lacks);
  const refused = others.find(
    ({ table, columns }) => fitting.length === 0 || table.origin === "json" || columns.size > 1,
  );
  if (refused) {
    const { table, lacks } = refused;
    const [noun, example] = table.origin === "sheet" ? ["heading", "HEADING"] : ["key", "KEY"];
    throw new InputError(
      `${table.source} has no ${noun} for the ${lacks}; its ${noun}s are ${describeHeadings(table)}. Name it with --field-mapping ${lacks}=${example}.`,
    );
  }
  const readings = fitting.map(({ table, columns }) => readTable(table, columns, options));
  const reports = readings.flatMap((reading) => reading.reports);
  if (reports.length === 0) {
    throw new InputError(
      `${path} has no results that could be recognised. Check the file, or say where they are with --field-mapping.`,
    );
  }
  const personal = tables.flatMap(({ metadata = {} }) =>
    personalKeysIn(metadata, options.keepMetadata),
  );
  return {
    reports,
    personalKeys: [...new Set(personal)],
    columns: readings.flatMap((reading) => reading.columns),
    warnings: [
      ...others.map(
        ({ table }) => `${table.source} was left out, since it has no table of results.`,
      ),
      ...readings.flatMap((reading) => reading.warnings),
    ],
  };
}
