import type { z } from "zod";
import { isRecord, isSameJson } from "./canonical-json.ts";
import type { KeyHooks } from "./eval.ts";
import { CaseFailure } from "./failure.ts";
import { type MisnamedKey, misnamedIn, REASON } from "./misnamed-keys.ts";
import { isBlank, type Shape, shapeOf } from "./shape.ts";

/** What must be known of an eval to read a reply to it. */
export interface ReplyTarget<Output = unknown> extends KeyHooks {
  readonly outputSchema: z.ZodType<Output>;
  readonly truthSchema?: z.ZodType | undefined;
}

type Reply = Record<string, unknown>;

const ERROR_KEY = /^(err|errors?|error_?(message|msg|code|type)|exception|traceback|fault)$/i;
const STATUS_KEY = /^(status|status_?code|state)$/i;
const FAILED_STATUS = /^(error|errored|failed|failure|crashed|timed?[ _-]?out|[45]\d\d)$/i;
const SUCCESS_KEY = /^(ok|success|succeeded|is_?success)$/i;
const SHOWN_CHARACTERS = 200;
const SHOWN_KEYS = 10;

export function quoteReply(reply: unknown): string {
  const text = JSON.stringify(reply).replace(/\p{Cc}/gu, " ");
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

export function mappingFor(misnamed: readonly MisnamedKey[]): string {
  return misnamed.map(({ key, meant }) => `${meant}=${key}`).join(",");
}

export function reportsError([key, value]: [string, unknown]): boolean {
  if (SUCCESS_KEY.test(key)) return value === false;
  if (STATUS_KEY.test(key)) return typeof value !== "object" && FAILED_STATUS.test(String(value));
  const isEmpty = !value || (typeof value === "object" && Object.keys(value).length === 0);
  return ERROR_KEY.test(key) && !isEmpty;
}

/** "unknown" is how some evals abstain. */
function answersNothing({ fields }: Shape, reply: Reply): boolean {
  return [...fields].every(
    (field) => field === REASON || isBlank(reply[field]) || reply[field] === "unknown",
  );
}

function describeMisnamed(shape: Shape, misnamed: readonly MisnamedKey[]): string {
  const pairs = misnamed.map(({ key, meant }) => `"${key}" and no "${meant}"`);
  const isRows = (field: string): boolean => shape.rowLists.some(([list]) => list === field);
  const mapping = misnamed.map(({ key, meant }) => ({
    key,
    meant: isRows(meant) ? "rows" : meant,
  }));
  return `it has ${pairs.join(", ")}. Give the field mapping ${mappingFor(mapping)}`;
}

/**
 * Why a reply that may fit the schema is no answer, and no abstention either. With the `truth`, it
 * is also one that has a labelled field under another name.
 */
export function findReplyFault(
  target: ReplyTarget,
  reply: unknown,
  { input, truth }: { readonly input?: unknown; readonly truth?: unknown } = {},
): string | undefined {
  if (!isRecord(reply)) return undefined;
  const own = target.findReplyFault?.(reply);
  const shape = shapeOf(target.outputSchema);
  if (own || shape.fields.size === 0) return own;

  const isEmpty = answersNothing(shape, reply);
  const others = Object.entries(reply).filter(([key]) => key !== REASON && !shape.fields.has(key));
  if (isEmpty && others.some(reportsError)) return `it reports an error, ${quoteReply(reply)}`;

  // Services often repeat what they were asked.
  const isEcho = (key: string): boolean => isRecord(input) && isSameJson(input[key], reply[key]);
  const isLabelled = (field: string): boolean => isRecord(truth) && !isBlank(truth[field]);
  const isSilent = ![...shape.fields, REASON].some((field) => reply[field] !== undefined);
  const misnamed = misnamedIn(shape, reply, target).filter(({ key, meant }) => {
    if (isEcho(key)) return false;
    const isLeftOut = reply[meant] === undefined || shape.nested.has(meant);
    return isSilent || (isLeftOut && !isBlank(reply[key]) && (isEmpty || isLabelled(meant)));
  });
  if (misnamed.length > 0) return describeMisnamed(shape, misnamed);
  // The schema says best what it lacks.
  if (!isSilent || !target.outputSchema.safeParse(reply).success) return undefined;

  const expected = `it has none of ${[...shape.fields].join(", ")}`;
  if (others.length > 0) {
    const keys = others.slice(0, SHOWN_KEYS).map(([key]) => key);
    return `${expected}; its keys are ${quoteReply(keys)}. If the answer is among them, give a field mapping`;
  }
  // Where a label may be empty, so may an answer.
  const mayBeEmpty = target.truthSchema?.safeParse({}).success ?? true;
  return mayBeEmpty ? undefined : `${expected}. To abstain, give null`;
}

export function wrongShape(sender: string, fault: string): CaseFailure {
  return new CaseFailure("unparsable", `${sender} answered in the wrong shape: ${fault}.`);
}

/** To be asked before the schema, which may drop the keys that tell. */
export function refuseFaultyReply(
  target: ReplyTarget,
  reply: unknown,
  sender: string,
  input?: unknown,
): void {
  const fault = findReplyFault(target, reply, { input });
  if (fault) throw wrongShape(sender, fault);
}
