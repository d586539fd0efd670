import { isRecord } from "../core/canonical-json.ts";
import type { EvalScoring, KeyHooks } from "../core/eval.ts";
import { groupBy } from "../core/group-by.ts";
import { EXPECTS_NOTHING, expectsNothing, labelWarnings } from "../core/label-warnings.ts";
import { misnamedIn, REASON } from "../core/misnamed-keys.ts";
import { mappingFor } from "../core/reply-fault.ts";
import { isBlank, type Shape, shapeOf } from "../core/shape.ts";
import type { CaseData } from "./score-case.ts";
import { listSome } from "./wording.ts";

/** What one case shows of the keys in its label and its answer. It is cached with the scores. */
export interface FieldNotes {
  readonly warnings?: readonly string[];
  readonly expectsNothing?: true;
  /** The fields that the answer has, joined by commas, which keeps the cache small. */
  readonly given?: string;
  /** The fields that only the label has, each with the answer's key that looks like it. */
  readonly lacking?: readonly { readonly meant: string; readonly key?: string | undefined }[];
}

export interface NotedCase {
  readonly caseId: string;
  readonly notes: FieldNotes;
}

type Definition = EvalScoring & KeyHooks;
type Rows = readonly Record<string, unknown>[];

const MOST_WARNINGS = 10;
const MOST_FILES = 3;

function rowsAt(value: unknown, list: string | undefined): Rows {
  const rows = list === undefined ? [value] : isRecord(value) ? value[list] : undefined;
  return Array.isArray(rows) ? rows.filter(isRecord) : [];
}

function compareFields(definition: Definition, { output, truth }: CaseData): FieldNotes {
  const whole = shapeOf(definition.outputSchema);
  const [list, shape]: readonly [string | undefined, Shape] = whole.rowLists[0] ?? [
    undefined,
    whole,
  ];
  const [answers, labels] = [rowsAt(output, list), rowsAt(truth, list)];
  if (answers.length === 0) return {};
  const misnamed = misnamedIn(shape, answers, definition);
  const given: string[] = [];
  const lacking: { meant: string; key: string | undefined }[] = [];
  for (const field of shape.fields) {
    const key = misnamed.find(({ meant }) => meant === field)?.key;
    // Null is an answer, unless the value is under another key.
    if (answers.some((row) => (key ? !isBlank(row[field]) : row[field] !== undefined))) {
      given.push(field);
    } else if (key || !(field === REASON || definition.unscoredFields?.includes(field))) {
      if (labels.some((row) => !isBlank(row[field]))) lacking.push({ meant: field, key });
    }
  }
  return { given: given.join(), ...(lacking.length > 0 && { lacking }) };
}

/** `written` is the truth before its schema, which may drop the keys that it does not know. */
export function noteFields(definition: Definition, data: CaseData, written: unknown): FieldNotes {
  if (written === undefined) return {};
  const warnings = labelWarnings(definition, written, data.input).map(({ message }) => message);
  return {
    ...compareFields(definition, data),
    ...(warnings.length > 0 && { warnings }),
    ...(expectsNothing(definition, data.truth) && { expectsNothing: true }),
  };
}

function hintAtFields(cases: readonly NotedCase[], isOwn: boolean): string[] {
  const lists = new Set(cases.map(({ notes }) => notes.given ?? ""));
  const given = new Set([...lists].flatMap((fields) => fields.split(",")));
  const lacking = cases.flatMap(({ notes }) => notes.lacking ?? []);
  const fields = [...groupBy(lacking, ({ meant }) => meant)]
    .filter(([meant]) => !given.has(meant))
    .map(([meant, seen]) => ({ meant, key: seen.find(({ key }) => key)?.key }));
  const quoted = (names: readonly string[]): string => listSome(names.map((name) => `"${name}"`));
  const state = (some: typeof fields): string =>
    `The labels have ${quoted(some.map(({ meant }) => meant))}, which no prediction has.`;
  const misnamed = fields.flatMap(({ meant, key }) => (key ? { meant, key } : []));
  const absent = fields.filter(({ key }) => !key);
  const hints: string[] = [];
  if (misnamed.length > 0) {
    const keys = quoted(misnamed.map(({ key }) => key));
    hints.push(
      `${state(misnamed)} The replies have ${keys}: give the field mapping ${mappingFor(misnamed)}.`,
    );
  }
  if (absent[0]) {
    const remedy = ` If the replies have another name for it, give a field mapping such as ${absent[0].meant}=KEY.`;
    hints.push(state(absent) + (isOwn ? remedy : ""));
  }
  return hints;
}

/** For a whole run. `isOwn` says that the pipeline is the user's, whose keys are its own. */
export function fieldWarnings(
  cases: readonly NotedCase[],
  fileOf: (caseId: string) => string,
  isOwn: boolean,
): string[] {
  const remarks = cases.flatMap(({ caseId, notes }) =>
    (notes.warnings ?? []).map((text) => ({ caseId, text })),
  );
  const ofLabels = [...groupBy(remarks, ({ text }) => text)].map(([text, affected]) => {
    const files = affected.map(({ caseId }) => fileOf(caseId));
    return `${listSome(files, MOST_FILES)}: ${text}`;
  });
  const hidden = ofLabels.length - MOST_WARNINGS;
  const isAllEmpty = cases.length > 0 && cases.every(({ notes }) => notes.expectsNothing);
  return [
    ...ofLabels.slice(0, MOST_WARNINGS),
    ...(hidden > 0 ? [`"recbench dataset check" lists ${hidden} more of the labels' faults.`] : []),
    ...(isAllEmpty ? [EXPECTS_NOTHING] : []),
    ...hintAtFields(cases, isOwn),
  ];
}
