import { z } from "zod";
import { isRecord } from "../../core/canonical-json.ts";
import { CaseFailure } from "../../core/failure.ts";
import { childOf, parsePath, valueAt } from "../json-path.ts";

export const DEFAULT_LIST = "parameters";

/** Where the rows are in someone else's JSON, and where each field is in a row. */
export const fieldMappingSchema: z.ZodType<FieldMapping> = z
  .object({
    /** A path to the rows, such as `panels[].results`. Left out, the JSON is itself the list. */
    rows: z.string().default(""),
    /** The property of the output that takes the rows. */
    into: z.string().default(DEFAULT_LIST),
    /** The number that the source gives its first page. */
    firstPage: z.coerce.number().int().default(1),
  })
  .catchall(z.string().min(1));

export interface FieldMapping {
  readonly rows: string;
  readonly into: string;
  readonly firstPage: number;
  /** Every other property names a field, and gives its path or template. */
  readonly [field: string]: string | number;
}

/** A value with the objects that hold it, which `../` climbs. */
interface Place {
  readonly value: unknown;
  readonly parent?: Place | undefined;
  /** Of the root: a path that runs into null or an empty list gives null, as `best: null` abstains. */
  readonly passesNull?: boolean;
}

/** A mapping that finds these in no row is wrong. Other fields may well be absent throughout. */
const ESSENTIAL_FIELDS = ["name", "value"];

/** Where the mapping does not name one of these, it is looked for under its own name. */
const SELF_NAMED_FIELDS = ["name", "value", "unit", "range", "flag", "page", "date", "specimen"];

function stepInto(place: Place, step: string): Place[] {
  const { value } = place;
  const parent = Array.isArray(value) ? place.parent : place;
  if (step === "*") {
    if (Array.isArray(value)) return value.map((item) => ({ value: item, parent }));
    return isRecord(value) ? Object.values(value).map((item) => ({ value: item, parent })) : [];
  }
  return [{ value: childOf(value, step), parent }];
}

function findRows(root: Place, path: string): Place[] {
  const steps = parsePath(path.replace(/^\$(?!\w)/, ""));
  const lists = (steps.at(-1) === "*" ? steps.slice(0, -1) : steps).reduce(
    (places, step) => places.flatMap((place) => stepInto(place, step)),
    [root],
  );
  const isList = ({ value }: Place): boolean =>
    Array.isArray(value) || (steps.at(-1) === "*" && isRecord(value));
  // No lists at all is an answer only where the way to them ends in an empty list, as `panels: []`.
  const outermost = steps.slice(0, Math.max(0, steps.indexOf("*"))).reduce(childOf, root.value);
  if (lists.length === 0 ? typeof outermost !== "object" || !outermost : !lists.some(isList)) {
    const keys = isRecord(root.value) ? Object.keys(root.value).slice(0, 10).join(", ") : "";
    throw new CaseFailure(
      "unparsable",
      `The JSON has no list at "${path || "$"}"${keys && `; its keys are ${keys}`}. ` +
        'Correct "rows" in the mapping.',
    );
  }
  return lists.filter(isList).flatMap((list) => stepInto(list, "*"));
}

function readPath(path: string, row: Place, root: Place): unknown {
  if (path.startsWith("../")) {
    return row.parent ? readPath(path.slice(3), row.parent, root) : undefined;
  }
  const [start, rest] = path.startsWith("$.") ? [root, path.slice(2)] : [row, path];
  const step = (value: unknown, key: string): unknown => {
    const isNone = value === null || (Array.isArray(value) && value.length === 0);
    return root.passesNull && isNone && value !== root.value ? null : childOf(value, key);
  };
  return parsePath(rest).reduce(step, start.value);
}

/** `a|b` takes the first that has a value. `{a} {b}` joins those that do into text. */
function readField(source: string, row: Place, root: Place): unknown {
  if (!source.includes("{")) {
    const values = source.split("|").map((path) => readPath(path.trim(), row, root));
    return values.find((value) => (value ?? "") !== "") ?? values.find((v) => v !== undefined);
  }
  const found: unknown[] = [];
  const text = source.replace(/\{([^{}]*)\}/g, (_, path: string) => {
    found.push(readField(path, row, root));
    return String(found.at(-1) ?? "");
  });
  if (found.every((value) => value === undefined)) return undefined;
  return found.some((value) => (value ?? "") !== "") ? text.trim() : null;
}

/** One field of an answer that is no list of rows. Undefined where the JSON has no such path. */
export function readAnswerField(source: string, data: unknown): unknown {
  const root = { value: data, passesNull: true };
  if (source === "$") return data;
  const [list, ...inner] = source.split("[]");
  if (inner.length !== 1 || /[{|]/.test(source)) return readField(source, root, root);
  const items = readField(list ?? "", root, root);
  return Array.isArray(items) ? items.map((item) => valueAt(item, inner.join())) : items;
}

function rangeOf(low: unknown, high: unknown): string | null {
  const [from, to] = [String(low ?? ""), String(high ?? "")];
  if (from && to) return `${from} - ${to}`;
  return from ? `> ${from}` : to ? `< ${to}` : null;
}

function mapRow(row: Place, root: Place, mapping: FieldMapping): Record<string, unknown> {
  const { rows: _rows, into: _into, firstPage, ...sources } = mapping;
  const mapped = Object.entries(sources).map(([field, source]) => [
    field,
    readField(String(source), row, root),
  ]);
  const kept = SELF_NAMED_FIELDS.map((field) => [field, childOf(row.value, field)]).filter(
    ([, value]) => value === null || typeof value === "string" || typeof value === "number",
  );
  const { rangeLow, rangeHigh, ...fields } = Object.fromEntries([...kept, ...mapped]);
  if ("rangeLow" in sources || "rangeHigh" in sources)
    fields.range ||= rangeOf(rangeLow, rangeHigh);
  if (/^\d+$/.test(String(fields.page))) fields.page = Number(fields.page) + 1 - firstPage;
  return fields;
}

interface MappedRow {
  readonly fields: Record<string, unknown>;
  /** The row as it was given. */
  readonly source: unknown;
}

/** JSON that the mapping does not fit fails, and is never "no rows". */
export function mapRows(data: unknown, mapping: FieldMapping): MappedRow[] {
  const root = { value: data };
  const places = findRows(root, mapping.rows);
  const rows = places.map((row) => mapRow(row, root, mapping));
  for (const field of ESSENTIAL_FIELDS) {
    if (!(field in mapping) || rows.length === 0) continue;
    if (rows.every((row) => row[field] === undefined)) {
      throw new CaseFailure(
        "unparsable",
        `No row has "${mapping[field]}". Correct "${field}" in the mapping.`,
      );
    }
  }
  if ("value" in mapping) for (const row of rows) row.value ??= null;
  return rows.map((fields, index) => ({ fields, source: places[index]?.value }));
}

/** Gives `{parameters: rows}`. */
export function applyFieldMapping(data: unknown, mapping: FieldMapping): Record<string, unknown> {
  return { [mapping.into]: mapRows(data, mapping).map(({ fields }) => fields) };
}
