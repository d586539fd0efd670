import { type CaseMetadata, caseMetadataSchema } from "../../core/case-metadata.ts";
import { type Field, fieldOfHeading } from "../../lab/headings.ts";
import { hasDocumentExtension } from "../../store/document-files.ts";
import { cellText, isNested, toPlainJson } from "./cell.ts";
import { ownMetadata } from "./own-metadata.ts";
import { isGroundTruthKey, isMetadataKey, roleOfKey } from "./record-keys.ts";
import type { ColumnChoice } from "./source-table.ts";
import type { RowFacts, Steps } from "./two-readings.ts";

type JsonObject = Record<string, unknown>;

/** What the objects around a row say of it. */
interface Surroundings {
  readonly document: string | undefined;
  readonly metadata: CaseMetadata;
  /** Keys and ids on the way to it, one of which may be its document's name. */
  readonly label: string | undefined;
  /** The page, date or specimen of this part of the document. */
  readonly part: RowFacts;
}

export interface Found {
  /** To the row's list. */
  readonly steps: Steps;
  readonly index: number;
  /** Undefined stands for an empty list of results, which is a document's label too. */
  readonly row: JsonObject | undefined;
  readonly around: Surroundings;
}

export interface Search {
  readonly choice: ColumnChoice;
  /** Whether the user named this list as that of the rows. */
  isChosen(steps: Steps): boolean;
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
const NOWHERE: Surroundings = { document: undefined, metadata: {}, label: undefined, part: {} };
const LIST_OF_RESULTS = /^(parameters|results|tests)$/i;

function isObject(value: unknown): value is JsonObject {
  return isNested(value) && !Array.isArray(value);
}

/** Opens `range: {low, high}`, `range: [3.5, 5.1]` and `result: {value, unit}` into columns. */
export function flatten(row: JsonObject, choice: ColumnChoice): [string, unknown][] {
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

export function looksLikeRow(value: JsonObject, choice: ColumnChoice): boolean {
  const chosen = Object.values(choice);
  const telling = flatten(value, choice).filter(
    ([key, cell]) =>
      !isNested(cell) && (chosen.includes(key) || TELLING_FIELDS.includes(fieldOfHeading(key))),
  );
  return telling.length >= 2;
}

function textIn(value: JsonObject, isWanted: (key: string) => boolean): string | undefined {
  const key = Object.keys(value).find((each) => isWanted(each) && !isNested(value[each]));
  return (key && cellText(value[key])) || undefined;
}

/** The document or case that an object names. */
export function documentNamedIn(value: JsonObject, choice: ColumnChoice = {}): string | undefined {
  return textIn(value, (key) =>
    choice.file ? key === choice.file : fieldOfHeading(key) === "file",
  );
}

function knownMetadata(value: JsonObject): CaseMetadata {
  const stated = Object.entries(caseMetadataSchema.shape).flatMap(([key, schema]) => {
    const parsed = key in value && schema.safeParse(toPlainJson(value[key])).data;
    return parsed ? [[key, parsed]] : [];
  });
  const language = textIn(value, (key) => fieldOfHeading(key) === "language");
  return { ...Object.fromEntries(stated), ...(language && { language }) };
}

/** What a document's object says of it, in its own keys and under `metadata`. */
export function metadataIn(value: JsonObject): CaseMetadata {
  const blocks = Object.keys(value).flatMap((key) => {
    const block = value[key];
    return isMetadataKey(key) && isObject(block) ? [block, block.case].filter(isObject) : [];
  });
  const stated = [value, ...blocks].flatMap((each) => [ownMetadata(each), knownMetadata(each)]);
  return Object.assign({}, ...stated);
}

function surroundingsOf(
  value: JsonObject,
  steps: Steps,
  outer: Surroundings,
  choice: ColumnChoice,
): Surroundings {
  const document = documentNamedIn(value, choice);
  const isRecord = Object.keys(value).some(isGroundTruthKey);
  // What a panel says, such as its title, is not said of the document.
  const isWhole = document || isRecord || !steps.slice(1).some((step) => typeof step === "number");
  const part = (["page", "date", "specimen"] as const).flatMap((field) => {
    const text = textIn(value, (key) => fieldOfHeading(key) === field);
    return text ? [[field, text]] : [];
  });
  const key = steps.at(-1);
  const label = isRecord && (textIn(value, (each) => each === "id") ?? key);
  return {
    document: document ?? outer.document,
    label: typeof label === "string" ? label : outer.label,
    metadata: { ...outer.metadata, ...(isWhole ? metadataIn(value) : knownMetadata(value)) },
    part: { ...outer.part, ...Object.fromEntries(part) },
  };
}

function findInList(
  list: readonly unknown[],
  steps: Steps,
  around: Surroundings,
  search: Search,
): Found[] {
  const isTop = steps.length === 0;
  const isChosen = search.isChosen(steps);
  const within = list.map((item, index) => {
    const id = isTop && isObject(item) && !isNested(item.id) ? cellText(item.id) : "";
    const inner = id ? { ...around, label: id } : around;
    return isChosen ? [] : findRows(item, [...steps, index], inner, search);
  });
  const isRowItself = (index: number): boolean => {
    const item = list[index];
    return (
      isObject(item) &&
      within[index]?.every(({ row }) => !row) === true &&
      looksLikeRow(item, search.choice)
    );
  };
  // One row shows that the list is of rows, so that a misspelt neighbour is refused and not lost.
  const isListOfRows =
    isChosen ||
    list.some((_, index) => isRowItself(index)) ||
    (isTop && within.every((found) => found.length === 0));
  return list.flatMap((item, index) => {
    const found = within[index] ?? [];
    const isRow = isListOfRows && isObject(item) && found.every(({ row }) => !row);
    return isRow ? [{ steps, index, row: item, around }] : found;
  });
}

function findRows(value: unknown, steps: Steps, outer: Surroundings, search: Search): Found[] {
  if (Array.isArray(value)) return findInList(value, steps, outer, search);
  if (!isObject(value) || !Object.values(value).some(isNested)) return [];
  const around = surroundingsOf(value, steps, outer, search.choice);
  return Object.entries(value).flatMap(([key, child]) => {
    const isDocument = hasDocumentExtension(key);
    const inner = isDocument ? { ...around, document: key } : around;
    const childSteps = [...steps, key];
    const holdsResults = (): boolean =>
      isDocument ||
      LIST_OF_RESULTS.test(key) ||
      roleOfKey(key === "data" ? String(steps.at(-1)) : key) === "truth" ||
      search.isChosen(childSteps);
    if (Array.isArray(child) && child.length === 0 && holdsResults())
      return [{ steps: childSteps, index: 0, row: undefined, around: inner }];
    return isNested(child) ? findRows(child, childSteps, inner, search) : [];
  });
}

/** Every row in JSON of any shape, with what the objects around it say. */
export function findAllRows(data: unknown, search: Search): Found[] {
  const inList = findRows(data, [], NOWHERE, search);
  const isLoneRow = inList.length === 0 && isObject(data) && looksLikeRow(data, search.choice);
  return isLoneRow ? findRows([data], [], NOWHERE, search) : inList;
}

/** Whether there is a list of results somewhere in it. */
export function holdsRows(data: JsonObject): boolean {
  return findRows(data, [], NOWHERE, { choice: {}, isChosen: () => false }).length > 0;
}
