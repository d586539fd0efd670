import { type CaseMetadata, caseMetadataSchema } from "../../core/case-metadata.ts";
import { groupBy } from "../../core/group-by.ts";
import { type Field, fieldOfHeading } from "../../lab/headings.ts";
import { hasDocumentExtension } from "../../store/document-files.ts";
import { cellText, isNested, toPlainJson } from "./cell.ts";
import type { ColumnChoice, SourceTable } from "./source-table.ts";

type JsonObject = Record<string, unknown>;

/** What the objects around a row say of it. */
interface Surroundings {
  readonly document: string | undefined;
  readonly metadata: CaseMetadata;
  /** Keys and ids on the way to it, one of which may be its document's name. */
  readonly label: string | undefined;
}

interface Found {
  readonly path: string;
  /** Undefined stands for an empty list of results, which is a document's label too. */
  readonly row: JsonObject | undefined;
  readonly around: Surroundings;
}

const TELLING_FIELDS: readonly (Field | undefined)[] = [
  "name",
  "value",
  "unit",
  "range",
  "low",
  "high",
  "loinc",
];
const LIST_OF_RESULTS = /^(parameters|results|tests)$/i;

function isObject(value: unknown): value is JsonObject {
  return isNested(value) && !Array.isArray(value);
}

/** Opens `range: {low, high}`, `range: [3.5, 5.1]` and `result: {value, unit}` into columns. */
function flatten(row: JsonObject, choice: ColumnChoice): [string, unknown][] {
  return Object.entries(row).flatMap(([key, value]): [string, unknown][] => {
    const field = fieldOfHeading(key);
    const isChosen = Object.values(choice).some((path) => path.startsWith(`${key}.`));
    if (!isNested(value) || !(isChosen || (field && TELLING_FIELDS.includes(field))))
      return [[key, value]];
    if (!Array.isArray(value))
      return Object.entries(value).map(([inner, cell]) => [`${key}.${inner}`, cell]);
    const isPair = field === "range" && value.length === 2 && !value.some(isNested);
    return isPair
      ? [
          [`${key}.low`, value[0]],
          [`${key}.high`, value[1]],
        ]
      : [[key, value]];
  });
}

function looksLikeRow(value: JsonObject, choice: ColumnChoice): boolean {
  const chosen = Object.values(choice);
  const telling = flatten(value, choice).filter(
    ([key, cell]) =>
      !isNested(cell) && (chosen.includes(key) || TELLING_FIELDS.includes(fieldOfHeading(key))),
  );
  return telling.length >= 2;
}

function surroundingsOf(
  value: JsonObject,
  outer: Surroundings,
  choice: ColumnChoice,
): Surroundings {
  const textOf = (isWanted: (key: string) => boolean): string | undefined => {
    const key = Object.keys(value).find((each) => isWanted(each) && !isNested(value[each]));
    return (key && cellText(value[key])) || undefined;
  };
  const stated = Object.entries(caseMetadataSchema.shape).flatMap(([key, schema]) => {
    const parsed = schema.safeParse(toPlainJson(value[key])).data;
    return parsed ? [[key, parsed]] : [];
  });
  const language = textOf((key) => fieldOfHeading(key) === "language");
  const document = textOf((key) =>
    choice.file ? key === choice.file : fieldOfHeading(key) === "file",
  );
  if (!document && !language && stated.length === 0) return outer;
  return {
    ...outer,
    document: document ?? outer.document,
    metadata: { ...outer.metadata, ...Object.fromEntries(stated), ...(language && { language }) },
  };
}

function findInList(
  list: readonly unknown[],
  path: string,
  around: Surroundings,
  choice: ColumnChoice,
): Found[] {
  const within = list.map((item, index) => {
    const id = path === "" && isObject(item) && !isNested(item.id) ? cellText(item.id) : "";
    return findRows(item, `${path}[${index}]`, id ? { ...around, label: id } : around, choice);
  });
  const isRowItself = (index: number): boolean => {
    const item = list[index];
    return (
      isObject(item) &&
      within[index]?.every(({ row }) => !row) === true &&
      looksLikeRow(item, choice)
    );
  };
  // One row shows that the list is of rows, so that a misspelt neighbour is refused and not lost.
  const isListOfRows =
    list.some((_, index) => isRowItself(index)) ||
    (path === "" && within.every((found) => found.length === 0));
  return list.flatMap((item, index) => {
    const found = within[index] ?? [];
    const isRow = isListOfRows && isObject(item) && found.every(({ row }) => !row);
    return isRow ? [{ path: `${path}[${index}]`, row: item, around }] : found;
  });
}

function findRows(
  value: unknown,
  path: string,
  outer: Surroundings,
  choice: ColumnChoice,
): Found[] {
  if (Array.isArray(value)) return findInList(value, path, outer, choice);
  if (!isObject(value)) return [];
  const around = surroundingsOf(value, outer, choice);
  return Object.entries(value).flatMap(([key, child]) => {
    const isDocument = hasDocumentExtension(key);
    const inner = isDocument ? { ...around, document: key } : around;
    const childPath = path === "" ? key : `${path}.${key}`;
    const isEmptyList = Array.isArray(child) && child.length === 0;
    if (isEmptyList && (isDocument || LIST_OF_RESULTS.test(key))) {
      return [{ path: childPath, row: undefined, around: inner }];
    }
    return isNested(child) ? findRows(child, childPath, inner, choice) : [];
  });
}

/** Finds the lists of results in JSON of any shape, and gives a table for each document. */
export function jsonToTables(
  data: unknown,
  source: string,
  fileStem: string,
  choice: ColumnChoice,
): SourceTable[] {
  const nowhere = { document: undefined, metadata: {}, label: undefined };
  const inList = findRows(data, "", nowhere, choice);
  const isLoneRow = inList.length === 0 && isObject(data) && looksLikeRow(data, choice);
  const found = isLoneRow ? findRows([data], "", nowhere, choice) : inList;
  const byDocument = groupBy(found, ({ around }) => around.document ?? around.label ?? fileStem);
  return [...byDocument].map(([name, entries]) => {
    const columns = new Map<string, number>();
    const rows = entries.flatMap(({ row, path }) => {
      if (!row) return [];
      const cells: Record<number, unknown> = {};
      for (const [key, cell] of flatten(row, choice)) {
        const column = columns.get(key) ?? columns.size;
        columns.set(key, column);
        cells[column] = cell;
      }
      return [{ cells, place: (column: number) => `${source}, at ${path}.${headings[column]}` }];
    });
    const headings: string[] = [...columns.keys()];
    const { metadata } = entries[0].around;
    return { origin: "json", source, documentNames: [name], headings, rows, metadata };
  });
}
