import { isRecord } from "../../core/canonical-json.ts";
import { InputError } from "../../core/input-error.ts";
import { misnamedIn } from "../../core/misnamed-keys.ts";
import {
  quoteReply,
  type ReplyTarget,
  refuseFaultyReply,
  wrongShape,
} from "../../core/reply-fault.ts";
import { type Shape, shapeOf } from "../../core/shape.ts";
import { childOf, parsePath } from "../json-path.ts";
import { DEFAULT_LIST, type FieldMapping, mapRows, readAnswerField } from "./field-mapping.ts";

type Fields = Record<string, unknown>;

/** Turns a pipeline's JSON into what the eval's schema is to check. It throws a `CaseFailure`. */
export type ReplyReader = (reply: unknown, sender: string, input?: unknown) => unknown;

/** Boxes come in too many conventions to be taken unasked. */
const NEVER_SELF_NAMED = "bbox";

/** Marks a key of an answer that the eval does not know, which would otherwise be a typing error. */
const OWN_KEY = "own.";

function sourcesOf({
  rows: _rows,
  into: _into,
  firstPage: _first,
  ...sources
}: FieldMapping): [string, string][] {
  return Object.entries(sources).map(([field, source]) => [field, String(source)]);
}

function readFields(sources: readonly [string, string][], reply: unknown): Fields {
  return Object.fromEntries(sources.map(([field, path]) => [field, readAnswerField(path, reply)]));
}

/** Keys that look like a missing field stay too, so that a report can name them. */
function keptOf(target: ReplyTarget, shape: Shape, whole: Fields): Fields {
  const misnamed = shape.isClosed ? [] : misnamedIn(shape, whole, target).map(({ key }) => key);
  return Object.fromEntries(
    Object.entries(whole).filter(
      ([key, value]) => value !== undefined && (shape.fields.has(key) || misnamed.includes(key)),
    ),
  );
}

/** What was taken only for its name, and is not ours after all, must not fail the case. */
function dropMisfits(
  target: ReplyTarget,
  output: Fields,
  mapping: FieldMapping,
  given: Fields[],
): void {
  for (const { path } of target.outputSchema.safeParse(output).error?.issues ?? []) {
    const [outer = "", index = "", field = ""] = path.map(String);
    const row = childOf(output[mapping.into], index);
    if (outer !== mapping.into) {
      if (!(outer in mapping)) delete output[outer];
    } else if (isRecord(row) && !(field in (given[Number(index)] ?? {}))) {
      delete row[field];
    }
  }
}

function readRows(target: ReplyTarget, given: FieldMapping): ReplyReader {
  const shape = shapeOf(target.outputSchema);
  const rowShape = shape.nested.get(given.into);
  const isBeside = (field: string): boolean =>
    field !== given.into && shape.fields.has(field) && rowShape?.fields.has(field) === false;
  const beside = sourcesOf(given).filter(([field]) => isBeside(field));
  const ofRows = Object.fromEntries(Object.entries(given).filter(([field]) => !isBeside(field)));
  const isUsedUp = (key: string): boolean =>
    !rowShape?.fields.has(key) && Object.values(given).includes(key);
  return (reply, sender, input) => {
    const root = isRecord(reply) ? reply : {};
    const rows = given.rows || (Array.isArray(root[given.into]) ? given.into : "");
    const mapped = mapRows(reply, {
      ...ofRows,
      rows,
      into: given.into,
      firstPage: given.firstPage,
    });
    const list = mapped.map(({ fields, source }) => {
      const { [NEVER_SELF_NAMED]: _, ...own } = isRecord(source) ? source : {};
      const free = Object.fromEntries(Object.entries(own).filter(([key]) => !isUsedUp(key)));
      return { ...(rowShape && keptOf(target, rowShape, { ...free, ...fields })), ...fields };
    });
    const read = { ...readFields(beside, reply), [given.into]: list };
    const { [rows]: _, ...rest } = root;
    refuseFaultyReply(target, { ...rest, ...read }, sender, input);
    const output = { ...keptOf(target, shape, { ...rest, ...read }), ...read };
    dropMisfits(
      target,
      output,
      given,
      mapped.map(({ fields }) => fields),
    );
    return output;
  };
}

function readAnswer(target: ReplyTarget, mapping: FieldMapping): ReplyReader {
  const shape = shapeOf(target.outputSchema);
  const sources = sourcesOf(mapping).filter(([field]) => !field.startsWith(OWN_KEY));
  const ownKeys = sourcesOf(mapping)
    .filter(([field]) => field.startsWith(OWN_KEY))
    .map(([field, path]): [string, string] => [field.slice(OWN_KEY.length), path]);
  const readKeys = [...sources, ...ownKeys].flatMap(([, path]) =>
    path.split("|").map((one) => parsePath(one)[0]),
  );
  const { outputName } = target;
  const known = outputName ? [outputName] : [...shape.fields];
  const named = [...(mapping.rows ? ["rows"] : []), ...sources.map(([field]) => field)];
  const stray = known.length > 0 ? named.find((field) => !known.includes(field)) : undefined;
  if (stray) {
    throw new InputError(
      `The field mapping gives "${stray}", which this eval's output does not have. Choose from ${known.join(", ")}${outputName ? "" : `, or keep it for an extra score as ${OWN_KEY}${stray}`}.`,
    );
  }
  return (reply, sender, input) => {
    const read = readFields(sources, reply);
    const root = isRecord(reply) ? reply : {};
    // A key that the mapping reads is neither misnamed, nor the field of the same name.
    const rest = Object.entries(root).filter(([key]) => !readKeys.includes(key));
    const whole = { ...Object.fromEntries(rest), ...read };
    const isFound = [...known, ...Object.keys(read)].some((field) => whole[field] !== undefined);
    if (!isFound) {
      const paths = sources.map(([, path]) => `"${path}"`).join(" or ");
      throw wrongShape(
        sender,
        `it has nothing at ${paths}, in ${quoteReply(reply)}. Check the mapping`,
      );
    }
    const output = outputName ? read[outputName] : whole;
    refuseFaultyReply(target, output, sender, input);
    if (outputName) return output;
    const answer = shape.fields.size > 0 ? keptOf(target, shape, whole) : read;
    return { ...readFields(ownKeys, reply), ...answer };
  };
}

/** A mapping fills the eval's list of rows if it has one, and otherwise the fields of its answer. */
export function replyReader(target: ReplyTarget, mapping: FieldMapping | undefined): ReplyReader {
  if (!mapping) {
    return (reply, sender, input) => {
      refuseFaultyReply(target, reply, sender, input);
      return reply;
    };
  }
  const shape = shapeOf(target.outputSchema);
  const isUndescribed = shape.fields.size === 0 && !target.outputName;
  const namesList = mapping.rows !== "" || mapping.into !== DEFAULT_LIST;
  if (shape.fields.has(mapping.into) || (isUndescribed && namesList))
    return readRows(target, mapping);
  const [only, ...others] = shape.rowLists.map(([field]) => field);
  const fillsOnly = only !== undefined && others.length === 0 && !(only in mapping);
  const isForRows = namesList || sourcesOf(mapping).some(([field]) => !shape.fields.has(field));
  return fillsOnly && isForRows
    ? readRows(target, { ...mapping, into: only })
    : readAnswer(target, mapping);
}
