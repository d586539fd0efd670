import { basename, extname } from "node:path";
import { isRecord } from "../../core/canonical-json.ts";
import { InputError, messageOf } from "../../core/input-error.ts";
import { formatMegabytes, LIMITS } from "../../core/limits.ts";
import { detectFormat } from "../../documents/document-format.ts";
import { FIELDS, type Field, foldHeading } from "../../lab/headings.ts";
import { applyFieldMapping, type FieldMapping } from "../../providers/custom/field-mapping.ts";
import { refuseNewerFormat } from "../../store/format-version.ts";
import { decodeText, detectEncoding } from "../../store/text-encoding.ts";
import { parseJson } from "../../store/text-file.ts";
import { cellText, toPlainJson } from "./cell.ts";
import { documentNamedIn, metadataIn } from "./find-rows.ts";
import { jsonToTables } from "./json-tables.ts";
import { parseExactJson, parseJsonOrLines } from "./json-text.ts";
import { personalKeysIn, withoutKeys } from "./own-metadata.ts";
import { inputOf, isGroundTruthKey } from "./record-keys.ts";
import { countKnownHeadings, holdsItems, readCsvSheet, sheetToTable } from "./sheet.ts";
import type { ColumnChoice, SourceTable } from "./source-table.ts";
import { readXlsx } from "./xlsx.ts";

/** What one file holds: Langfuse-style items, or tables of results. */
export interface Source {
  readonly items: readonly unknown[];
  readonly tables: readonly SourceTable[];
  readonly choice: ColumnChoice;
  /** Of a text file. */
  readonly encoding?: string;
  readonly hiddenSheets?: readonly string[];
}

const FIELD_ALIASES: Readonly<Record<string, Field>> = {
  rangeLow: "low",
  rangeHigh: "high",
  document: "file",
};
const ITEM_KEYS = ["id", "input", "expectedOutput", "metadata", "datasetName"];
/** Where a mapping that does not name the file looks for it: in the row, then further out. */
const USUAL_FILE_PATHS = ["", "../", "../../"]
  .flatMap((up) => ["file", "filename", "fileName", "file_name", "document"].map((key) => up + key))
  .join("|");
const PATH_SYNTAX = /[{[|$]|\.\.\/|\..*\./;

export function stemOf(path: string): string {
  return basename(path, extname(path)).replace(/\.(truth|labels?|expected|gt)$/i, "");
}

function choiceOf(mapping: FieldMapping | undefined): ColumnChoice {
  if (!mapping) return {};
  const { rows: _rows, into: _into, firstPage: _firstPage, ...columns } = mapping;
  const entries = Object.entries(columns).map(([key, heading]) => {
    const field = FIELDS.find((each) => each === (FIELD_ALIASES[key] ?? key));
    if (field) return [field, String(heading)];
    throw new InputError(
      `The mapping names "${key}", which is no field. Choose from ${FIELDS.join(", ")}.`,
    );
  });
  return Object.fromEntries(entries);
}

/** A stored run's record as an item, whose expected output is the ground truth alone. */
function recordToItem(record: unknown): unknown {
  const key = isRecord(record) && Object.keys(record).find(isGroundTruthKey);
  if (!key || "expectedOutput" in record) return record;
  const truth = record[key];
  const metadata = metadataIn(record);
  return {
    id: documentNamedIn(record) ?? record.id,
    input: inputOf(record),
    expectedOutput: isRecord(truth) && "data" in truth ? truth.data : truth,
    metadata: withoutKeys(metadata, personalKeysIn(metadata)),
  };
}

/** A list of items, one item, or a page of them as Langfuse's API and exports give it. */
function itemsIn(data: unknown): unknown[] | undefined {
  const page = isRecord(data) ? [data.data, data.items].find(Array.isArray) : undefined;
  const list = Array.isArray(data) ? data : (page ?? [data]);
  // A stored run may give its document's path as the input.
  const isItem = (item: unknown): boolean =>
    isRecord(item) &&
    (Object.keys(item).some(isGroundTruthKey) ? isRecord(inputOf(item)) : "input" in item);
  return list.some(isItem) ? list.map(recordToItem) : undefined;
}

function itemsInTable({ headings, rows }: SourceTable): unknown[] {
  const columnOf = (key: string): number =>
    headings.findIndex((heading) => foldHeading(heading) === foldHeading(key));
  const columns = ITEM_KEYS.map((key) => [key, columnOf(key)] as const);
  return rows.map(({ cells, place }) => {
    const entries = columns.map(([key, column]) => {
      const text = cellText(cells[column]);
      const isJson =
        /^["[{]/.test(text) || (key !== "id" && /^(-?[\d.]+|true|false|null)$/.test(text));
      return [key, isJson ? parseJson(text, place(column)) : text || undefined];
    });
    return toPlainJson(Object.fromEntries(entries));
  });
}

function mapRows(data: unknown, mapping: FieldMapping, path: string): unknown {
  const { rows } = mapping;
  const explicit = {
    value: "value",
    file: USUAL_FILE_PATHS,
    ...choiceOf(mapping),
    rows,
    into: "parameters",
    firstPage: 1,
  };
  const isListOfDocuments = Array.isArray(data) && rows !== "" && !/^[$[*]/.test(rows);
  try {
    return (isListOfDocuments ? data : [data]).map((each) => {
      const { parameters } = applyFieldMapping(each, explicit);
      if (!isRecord(each)) return { parameters };
      return { file: documentNamedIn(each), metadata: metadataIn(each), parameters };
    });
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

function refuseLongLabels(byteCount: number, path: string): void {
  if (byteCount <= LIMITS.jsonBytes) return;
  throw new InputError(
    `${path} is ${formatMegabytes(byteCount)}, over the limit of ${formatMegabytes(LIMITS.jsonBytes)} for a file of labels. Split it.`,
  );
}

export function readJsonSource(
  text: string,
  path: string,
  mapping: FieldMapping | undefined,
): Source {
  const choice = choiceOf(mapping);
  const plain = parseJsonOrLines(text, path);
  refuseNewerFormat(plain, path);
  const items = itemsIn(plain);
  if (items) return { items, tables: [], choice };
  refuseLongLabels(text.length, path);
  const data = parseJsonOrLines(text, path, parseExactJson);
  const hasPaths = Object.values(choice).some((each) => PATH_SYNTAX.test(each));
  const tables = hasPaths ? [] : jsonToTables(data, path, stemOf(path), choice, mapping?.rows);
  if (!mapping || (!hasPaths && (tables.length > 0 || mapping.rows === "")))
    return { items: [], tables, choice };
  return {
    items: [],
    tables: jsonToTables(mapRows(data, mapping, path), path, stemOf(path), {}),
    choice: {},
  };
}

function readWorkbook(bytes: Uint8Array, path: string, choice: ColumnChoice): Source {
  const sheets = readXlsx(bytes, path).filter(({ rows }) => rows.length > 0);
  const shown = sheets.filter(({ isHidden }) => !isHidden);
  const named = shown.flatMap((sheet) => sheetToTable(sheet, [sheet.name ?? ""], choice) ?? []);
  // The file's own name can stand only for a workbook with one table of results.
  const isOneDocument =
    named.filter(({ headings }) => countKnownHeadings(headings, choice) > 1).length < 2;
  const tables = isOneDocument
    ? named.map((table) => ({ ...table, documentNames: [stemOf(path), ...table.documentNames] }))
    : named;
  const hiddenSheets = sheets.filter(({ isHidden }) => isHidden).map(({ source }) => source);
  return { items: [], tables, choice, hiddenSheets };
}

export interface SourceOptions {
  readonly mapping?: FieldMapping | undefined;
  /** By default it is detected. */
  readonly encoding?: string | undefined;
  /** The rows of a document make one case, and so fall under its limit. */
  readonly isLimited?: boolean;
}

/** The format is told by content. */
export function readSource(bytes: Uint8Array, path: string, options: SourceOptions = {}): Source {
  const { mapping, isLimited = false } = options;
  const choice = choiceOf(mapping);
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === "PK\x03\x04") return readWorkbook(bytes, path, choice);
  if (signature === "\xd0\xcf\x11\xe0") {
    throw new InputError(
      `${path} is an old or password-protected Excel file. Save it as plain xlsx or CSV.`,
    );
  }
  if (detectFormat(bytes.subarray(0, 16))) {
    throw new InputError(
      `${path} is a document, not a file of labels. Give its folder with --documents.`,
    );
  }
  const encoding = options.encoding ?? detectEncoding(bytes);
  const text = decodeText(bytes, encoding);
  if (/\.(jsonl?|ndjson)$/i.test(path) || /^\s*(\{\s*"|\[\s*\{)/.test(text))
    return { ...readJsonSource(text, path, mapping), encoding };
  refuseLongLabels(bytes.length, path);
  const table = sheetToTable(readCsvSheet(text, path, choice, isLimited), [stemOf(path)], choice);
  if (table && holdsItems(table))
    return { items: itemsInTable(table), tables: [], choice, encoding };
  return { items: [], tables: table ? [table] : [], choice, encoding };
}
