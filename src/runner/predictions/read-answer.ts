import { isRecord } from "../../core/canonical-json.ts";
import { FAILURE_KINDS } from "../../core/failure.ts";
import { InputError, messageOf } from "../../core/input-error.ts";
import { quoteReply, type ReplyTarget, reportsError } from "../../core/reply-fault.ts";
import { shapeOf } from "../../core/shape.ts";
import { validate } from "../../core/validation.ts";
import { isAnswerKey, roleOfKey } from "../../datasets/sources/record-keys.ts";
import type { FieldMapping } from "../../providers/custom/field-mapping.ts";
import { replyReader } from "../../providers/custom/map-reply.ts";
import { parsePath, textAt, valueAt } from "../../providers/json-path.ts";
import { tryParseJson } from "../../providers/reply-text.ts";
import { compiled } from "../../store/compiled-schema.ts";
import type { CaseError } from "../../store/run-format.ts";
import type { StoredRecord } from "./read-records.ts";
import { readRowsAnswer, resultRowShape } from "./read-rows.ts";
import { refuseRivalAnswer } from "./rival-answers.ts";

type Fields = Record<string, unknown>;

export interface Answer {
  readonly output: unknown;
  readonly error?: CaseError | undefined;
  /** The key or path of the record that it came from. */
  readonly key?: string | undefined;
  /** The record holds nothing that we can read, and does not say that the pipeline failed. */
  readonly isUnread?: true;
}

export interface AnswerRules {
  readonly mapping: FieldMapping | undefined;
  /** To the answer within a record. */
  readonly outputPath: string | undefined;
  /** A case's own file is its answer, unless a key says outright that it holds the prediction. */
  readonly isFilePerCase: boolean;
}

/** The paths that a mapping reads from the top of the JSON, each as its steps. */
function rootPathsOf(mapping: FieldMapping | undefined): string[][] {
  if (!mapping) return [];
  const { rows, into: _into, firstPage: _firstPage, ...fields } = mapping;
  const paths = rows
    ? [rows]
    : Object.values(fields).flatMap((path) => String(path).split(/[|{}]/));
  return paths.map((path) => parsePath(path.replace(/^\$\.?/, "")));
}

/** A failure that the other system noted beside its answer. */
function statedError(record: Fields, source: string): CaseError | undefined {
  const stated = [record, record.metadata]
    .filter(isRecord)
    .flatMap(Object.entries)
    .filter(reportsError);
  if (stated.length === 0) return undefined;
  const said = quoteReply(Object.fromEntries(stated));
  const kind =
    FAILURE_KINDS.find((one) => stated.some(([, value]) => textAt(value, "kind") === one)) ??
    (/timed?[ _-]?out/i.test(said) ? "timeout" : "crash");
  return { kind, message: `${source} records a failure: ${said}.` };
}

/** Gives the reader of each record's answer. A record's truth is never within its reach. */
export function answerReader(
  target: ReplyTarget,
  records: readonly StoredRecord[],
  { mapping, outputPath, isFilePerCase }: AnswerRules,
): (record: StoredRecord, input: unknown) => Answer {
  const { fields, isClosed } = shapeOf(target.outputSchema);
  const rowShape = resultRowShape(target);
  const readReply = replyReader(target, mapping);
  const isTruth = (key: string): boolean => roleOfKey(key) === "truth" && !fields.has(key);
  const mappedPaths = rootPathsOf(mapping);
  const truthKey = [...mappedPaths.flat(), ...parsePath(outputPath ?? "")].find(isTruth);
  if (truthKey) {
    throw new InputError(
      `"${truthKey}" holds the truth, which cannot be scored as a prediction. Give the path of the pipeline's output.`,
    );
  }

  // A record that lacks the key under which the others have their prediction has none.
  const [usualKey] =
    records
      .flatMap(({ data }) => Object.entries(isRecord(data) ? data : {}))
      .find(
        ([key, value]) =>
          roleOfKey(key) === "prediction" && !fields.has(key) && typeof value === "object",
      ) ?? [];

  /** Undefined where the record is itself the answer. */
  function answerKeyOf(record: Fields, source: string): string | undefined {
    if (outputPath) return outputPath;
    const keys = Object.keys(record);
    const isMapped = mappedPaths.some(([first = ""]) => keys.includes(first));
    if (isMapped || keys.some((key) => fields.has(key) && isAnswerKey(key))) return undefined;
    const outright = keys.filter((key) => roleOfKey(key) === "prediction");
    const hasOwnFields = keys.some((key) => fields.has(key));
    if (hasOwnFields && isFilePerCase) return undefined;
    if (outright.length === 0 && (usualKey || hasOwnFields)) return usualKey;
    const found = outright.length > 0 || isFilePerCase ? outright : keys.filter(isAnswerKey);
    const nested = found.filter((key) => typeof record[key] === "object");
    const [key, rival] = nested.length > 0 ? nested : found;
    if (!rival) return key;
    throw new InputError(
      `${source}: "${key}" and "${rival}" could each be the prediction. Choose one, as in --paths output=${key}.`,
    );
  }

  /** A schema that refuses other keys would refuse the id and the cost beside the answer's fields. */
  function answerFieldsOf(record: Fields): Fields {
    if (isFilePerCase || mapping || !isClosed) return record;
    const own = Object.entries(record).filter(([key]) => fields.has(key));
    return own.length > 0 ? Object.fromEntries(own) : record;
  }

  function toOutput(found: unknown, source: string, input: unknown): unknown {
    // Many systems store a model's JSON as the text that it came as.
    const parsed = typeof found === "string" && /^\s*[[{]/.test(found) && tryParseJson(found);
    const answer = parsed || found;
    const output = rowShape
      ? readRowsAnswer(target, rowShape, mapping, { answer, source, input })
      : readReply(answer, source, input);
    const remedy = "Correct it, or give --field-mapping for JSON of another shape.";
    return validate(compiled(target.outputSchema), output, source, remedy);
  }

  return ({ data, source, problem }, input) => {
    const unread = (message: string): Answer => ({
      output: null,
      error: { kind: "unparsable", message },
      isUnread: true,
    });
    if (problem) return unread(problem);
    const entries = isRecord(data) && Object.entries(data).filter(([key]) => !isTruth(key));
    const record = entries ? Object.fromEntries(entries) : undefined;
    const key = record && answerKeyOf(record, source);
    const isGuessed = !outputPath && !mapping?.rows && roleOfKey(key ?? "") !== "prediction";
    const isPlaced = mapping || Object.keys(record ?? {}).some((name) => fields.has(name));
    if (isGuessed && !(isFilePerCase && isPlaced))
      refuseRivalAnswer(target, mapping, record ?? data, source);
    const isWrapped = record && (key !== undefined || !isFilePerCase);
    const own = isWrapped && Object.entries(record).filter(([name]) => !fields.has(name));
    const error = own && statedError(Object.fromEntries(own), source);
    if (error) return { output: null, error, key };
    const found =
      key === undefined ? (record ? answerFieldsOf(record) : data) : valueAt(record, key);
    if (key !== undefined && (found ?? null) === null)
      return unread(`${source} has nothing under "${key}".`);
    try {
      return { output: toOutput(found, source, input), key };
    } catch (thrown) {
      return unread(messageOf(thrown));
    }
  };
}
