import { isRecord } from "../../core/canonical-json.ts";
import { type CaseMetadata, caseMetadataSchema } from "../../core/case-metadata.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/limits.ts";
import { validate } from "../../core/validation.ts";
import { inferDecimalMark } from "../../lab/decimal-mark.ts";
import { inferDateOrder } from "../../lab/read-date.ts";
import type { DecimalMark } from "../../lab/read-number.ts";
import type { ResultRow } from "../../lab/result-row.ts";
import { count, listSome } from "../../report/wording.ts";
import { cellText, isNested } from "../sources/cell.ts";
import type { Field } from "../sources/headings.ts";
import type { Source } from "../sources/read-source.ts";
import type { SourceRow, SourceTable } from "../sources/source-table.ts";
import { type Columns, describeHeadings, recogniseColumns } from "./columns.ts";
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
  /** `kept` stays on the row under its own key. */
  readonly readAs: Field | "kept" | "not used";
}

export interface TableReading {
  readonly reports: LabelledReport[];
  readonly columns: RecognisedColumn[];
  readonly warnings: string[];
}

export interface ReadingOptions extends Conventions {
  /** The fields that a table must have. */
  readonly needs: readonly string[];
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
      return {
        content: cells[column],
        text: textAt(column),
        place: () => place(Math.max(0, column)),
      };
    },
  };
}

function decimalMarkIn(lines: readonly Line[]): DecimalMark | undefined {
  const cells = lines.flatMap(({ cells }) => [
    cells("value"),
    cells("range"),
    cells("low"),
    cells("high"),
  ]);
  return inferDecimalMark(
    cells.map(({ content }) => (typeof content === "string" ? content.slice(0, 200) : "")),
  );
}

/** A blank cell in the file column continues the document above, as merged cells do. */
function byDocument(lines: readonly Line[], table: SourceTable): Map<string, Line[]> {
  let current = "";
  const groups = groupBy(lines, ({ cells }) => {
    current = cells("file").text || (table.origin === "sheet" ? current : "");
    return current;
  });
  const [unnamed] = groups.get("") ?? [];
  if (unnamed && groups.size > 1) {
    throw new InputError(
      `${unnamed.cells("file").place()} does not say which document the row is from. Fill it in.`,
    );
  }
  return groups.size > 0 ? groups : new Map([["", []]]);
}

function describeCase(
  lines: readonly Line[],
  table: SourceTable,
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
    ...table.metadata,
    ...(isRecord(metadata) && metadata),
    ...Object.fromEntries(stated),
  };
  return {
    metadata: validate(caseMetadataSchema, all, table.source),
    rest: isRecord(expectedOutput) ? expectedOutput : {},
  };
}

function readTable(table: SourceTable, columns: Columns, options: ReadingOptions): TableReading {
  const used = new Set([...columns.values()].flat());
  const lines = table.rows.map((row) => toLine(table, columns, used, row));
  const dateOrder =
    options.dateOrder ?? inferDateOrder(lines.map(({ cells }) => cells("date").text));
  const tableMark = decimalMarkIn(lines);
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

  const reports = [...byDocument(lines, table)].flatMap(([name, group]) => {
    const names = name ? [name] : table.documentNames;
    const conventions = {
      ...options,
      dateOrder,
      decimalMark: options.decimalMark ?? decimalMarkIn(group) ?? tableMark,
    };
    const rows = group
      .filter(isResult)
      .map(({ cells, kept }) => readRow(cells, kept, table.origin, conventions));
    // A note under the table lands in its first column, and names no document.
    const isNote =
      rows.length === 0 &&
      table.origin === "sheet" &&
      !group.some(({ cells }) => cells("caseJson").text);
    return isNote ? [] : [{ names, source: table.source, rows, ...describeCase(group, table) }];
  });
  const fieldOf = new Map(
    [...columns].flatMap(([field, all]) => all.map((column) => [column, field] as const)),
  );
  const isUnformatted = ({ cells }: Line): boolean =>
    table.origin === "sheet" && typeof cells("value").content === "number";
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
      titles.length > 0 &&
        `${table.source}: left out ${count(titles.length, "row")} with no result: ${listSome(titles, 5)}.`,
      lines.some(({ cells }) => TOTAL.test(cells("name").text)) &&
        `${table.source} has a row that looks like the sheet's total, and is read as a result. Delete it if the report does not print it.`,
      lines.some(isUnformatted) &&
        `${table.source} has values as numbers with no format, so a 5.10 there is stored as 5.1. Only the strict comparator tells them apart.`,
    ].filter((warning) => warning !== false),
  };
}

export function refuseTooManyRows({ rows, names, source }: LabelledReport): void {
  if (rows.length <= LIMITS.rowsPerCase) return;
  throw new InputError(
    `${source} has ${rows.length} rows for "${names[0]}", over the limit of ${LIMITS.rowsPerCase} a case. If they are from several documents, add a file column.`,
  );
}

/** A workbook's sheet of notes is passed over with a warning. A file with no results is refused. */
export function readTables(
  { tables, choice }: Source,
  path: string,
  options: ReadingOptions,
): TableReading {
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
  return {
    reports,
    columns: readings.flatMap((reading) => reading.columns),
    warnings: [
      ...others.map(
        ({ table }) => `${table.source} was left out, since it has no table of results.`,
      ),
      ...readings.flatMap((reading) => reading.warnings),
    ],
  };
}
