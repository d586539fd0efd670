import { isRecord } from "../../core/canonical-json.ts";
import type { ReplyTarget } from "../../core/reply-fault.ts";
import { type Shape, shapeOf } from "../../core/shape.ts";
import { recogniseColumns } from "../../datasets/labels/columns.ts";
import { flatten } from "../../datasets/sources/find-rows.ts";
import { findPredictedRows } from "../../datasets/sources/json-tables.ts";
import { hasForeignKeys } from "../../datasets/sources/record-keys.ts";
import { type Field, fieldOfHeading } from "../../lab/headings.ts";
import { DEFAULT_LIST, type FieldMapping, mapRows } from "../../providers/custom/field-mapping.ts";
import { replyReader } from "../../providers/custom/map-reply.ts";
import { compiled } from "../../store/compiled-schema.ts";

type Row = Record<string, unknown>;

const PLAIN_MAPPING: FieldMapping = { rows: "", into: DEFAULT_LIST, firstPage: 1 };
const BOUNDS: Partial<Record<Field, string>> = { low: "rangeLow", high: "rangeHigh" };

/** The shape of a row, for an eval whose output is a list of lab results. */
export function resultRowShape({ outputSchema }: ReplyTarget): Shape | undefined {
  const row = shapeOf(outputSchema).nested.get(DEFAULT_LIST);
  return row?.fields.has("name") && row.fields.has("value") ? row : undefined;
}

/** `flatten` calls the two numbers of `range: [3.5, 5.1]` its low and its high. */
function pathsOf(heading: string, rows: readonly Row[]): string[] {
  if (rows.some((row) => heading in row)) return [`["${heading}"]`];
  return [heading, heading.replace(/\.low$/, "[0]").replace(/\.high$/, "[1]")];
}

/** The fields that the mapping leaves out, under the keys that `dataset import` would take. */
function recogniseFields(
  rows: readonly Row[],
  { fields }: Shape,
  mapping: FieldMapping,
  source: string,
): Record<string, string> {
  const targetOf = (field: Field | undefined): string | undefined => {
    const target = field && (BOUNDS[field] ?? (fields.has(field) ? field : undefined));
    return target && !(target in mapping) ? target : undefined;
  };
  const flat = rows.map((row) => Object.fromEntries(flatten(row, {})));
  const headings = [...new Set(flat.flatMap(Object.keys))].filter(
    (key) =>
      targetOf(fieldOfHeading(key)) &&
      !Object.values(mapping).includes(key) &&
      // End to end, `analyte` is a field of its own, and no other name for `name`.
      !(fields.has(key) && key !== fieldOfHeading(key) && flat.some((row) => "name" in row)),
  );
  const cells = flat.map((row) => ({
    cells: headings.map((key) => row[key]),
    place: () => source,
  }));
  const table = { origin: "json", source, documentNames: [], headings, rows: cells } as const;
  const entries = [...recogniseColumns(table, {})].map(([field, columns]) => [
    targetOf(field),
    columns.flatMap((column) => pathsOf(headings[column] ?? "", rows)).join("|"),
  ]);
  return Object.fromEntries(entries);
}

/** Bounds that are fields of the eval's own rows stand for no printed range. */
function hidesFields(rows: readonly Row[], { fields }: Shape): boolean {
  const keys = [...new Set(rows.flatMap(Object.keys))];
  return hasForeignKeys(keys.filter((key) => !(key in BOUNDS && fields.has(key))));
}

/** Puts the rows under `parameters`, wherever and in however many panels they stood. */
function gatherRows(answer: unknown, mapping: FieldMapping, source: string): unknown {
  if (Array.isArray(answer) && answer.length === 0) return { [DEFAULT_LIST]: [] };
  const choice = Object.fromEntries(
    ["name", "value"].flatMap((field) =>
      field in mapping ? [[field, String(mapping[field])]] : [],
    ),
  );
  const found = findPredictedRows(answer, source, choice);
  if (found.length === 0) return answer;
  const holders = new Set(found.map(({ steps }) => steps[0]));
  const rest = Object.entries(isRecord(answer) ? answer : {}).filter(([key]) => !holders.has(key));
  const beside = holders.has(undefined) ? {} : Object.fromEntries(rest);
  return { ...beside, [DEFAULT_LIST]: found.flatMap(({ row }) => (row ? [row] : [])) };
}

/**
 * Reads an answer's rows by the key names that import knows. Only the keys change: a value that
 * import would refuse or tidy is the pipeline's answer, and is scored as it stands.
 */
export function readRowsAnswer(
  target: ReplyTarget,
  shape: Shape,
  given: FieldMapping | undefined,
  { answer, source, input }: { answer: unknown; source: string; input: unknown },
): unknown {
  const mapping = given ?? PLAIN_MAPPING;
  const isPlaced = mapping.rows !== "" || (isRecord(answer) && Array.isArray(answer[mapping.into]));
  const reply = isPlaced ? answer : gatherRows(answer, mapping, source);
  const list =
    mapping.rows || (isRecord(reply) && Array.isArray(reply[mapping.into]) && mapping.into);
  if (!list) return replyReader(target, given)(reply, source, input);

  const rows = mapRows(reply, { ...PLAIN_MAPPING, rows: list })
    .map((row) => row.source)
    .filter(isRecord);
  const isOurs = !given && isPlaced && compiled(target.outputSchema).safeParse(reply).success;
  if (isOurs && !hidesFields(rows, shape))
    return replyReader(target, undefined)(reply, source, input);
  const fields = {
    ...recogniseFields(rows, shape, mapping, source),
    ...(isOurs && { bbox: "bbox" }),
  };
  return replyReader(target, { ...fields, ...mapping })(reply, source, input);
}
