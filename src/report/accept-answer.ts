import { canonicalJson, isRecord } from "../core/canonical-json.ts";
import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { isError, type Verdict } from "../core/verdict.ts";
import { changeFields } from "../lab/change-fields.ts";

type Fields = Readonly<Record<string, unknown>>;

export interface Dispute {
  readonly scoring: EvalScoring;
  readonly comparator: Comparator;
  /** As written in the dataset, so that whatever the fix does not touch stays as it is. */
  readonly label: unknown;
  readonly output: unknown;
  readonly input: unknown;
}

/** Given a test of a label, makes the smallest change of its kind that passes. */
type Edit = (settles: (label: unknown) => boolean) => unknown;

function judge(
  { scoring, comparator, output, input }: Dispute,
  label: unknown,
): readonly Verdict[] | undefined {
  const truth = scoring.truthSchema.safeParse(label);
  return truth.success
    ? scoring.evaluate(output, truth.data, { ...comparator, input }).verdicts
    : undefined;
}

/** The part of the pipeline's answer that is accepted. Without either, it is the whole verdict. */
interface Part {
  /** One of the verdict's fields. */
  readonly field?: string | undefined;
  /** The only fields to write in a row that is added. */
  readonly only?: readonly string[] | undefined;
}

/** Takes the answer's `field`, or else all its fields less each that the verdict can do without. */
function adopt(
  own: Fields,
  answer: Fields,
  field: string | undefined,
  place: (fields: Fields, taken: Fields) => unknown,
): Edit {
  const differing = Object.keys({ ...own, ...answer }).filter(
    (name) => canonicalJson(own[name] ?? null) !== canonicalJson(answer[name] ?? null),
  );
  const taking = (names: readonly string[]): Fields =>
    Object.fromEntries(names.map((name) => [name, answer[name]]));
  return (settles) => {
    // A trial keeps what was derived, or losing a step's label would pass for mending it.
    const suffices = (names: readonly string[]): boolean =>
      settles(place({ ...own, ...taking(names) }, {}));
    let needed = field !== undefined && suffices([field]) ? [field] : differing;
    if (!suffices(needed)) return undefined;
    for (const name of needed) {
      const fewer = needed.filter((other) => other !== name);
      if (suffices(fewer)) needed = fewer;
    }
    return place(own, taking(needed));
  };
}

/** A box means nothing without its page. */
function narrowed(row: unknown, only: Part["only"]): unknown {
  if (!only || !isRecord(row)) return row;
  const isKept = ([name]: [string, unknown]): boolean =>
    only.includes(name === "bbox" ? "page" : name);
  return Object.fromEntries(Object.entries(row).filter(isKept));
}

function editsOfRows(
  { expected, actual }: Verdict,
  verdicts: readonly Verdict[],
  label: Fields,
  answer: Fields,
  part: Part,
): Edit[] {
  return Object.keys(label).flatMap((list): Edit[] => {
    const [rows, answered] = [label[list], answer[list]];
    if (!Array.isArray(rows) || !Array.isArray(answered)) return [];
    const only = (changed: readonly unknown[]): Edit[] => {
      const edited = { ...label, [list]: changed };
      return [(settles) => (settles(edited) ? edited : undefined)];
    };
    if (!actual) return expected ? only(rows.toSpliced(expected.index, 1)) : [];
    const row: unknown = answered[actual.index];
    if (!expected) {
      const above = verdicts.flatMap((other) =>
        other.expected && other.actual && other.actual.index < actual.index
          ? other.expected.index
          : [],
      );
      return only(rows.toSpliced(Math.max(-1, ...above) + 1, 0, narrowed(row, part.only)));
    }
    const own: unknown = rows[expected.index];
    if (!isRecord(own) || !isRecord(row)) return [];
    return [
      adopt(own, row, part.field, (fields, taken) => ({
        ...label,
        [list]: rows.with(expected.index, { ...changeFields(fields, taken), ...taken }),
      })),
    ];
  });
}

function countInvented(verdicts: readonly Verdict[]): number {
  return verdicts.filter(({ outcome }) => outcome === "invented").length;
}

/**
 * The label changed as little as will make the pipeline right about one verdict, or about a
 * part of it. It knows no eval's fields: each change is tried out on the eval's own scoring.
 * Undefined when no such change is found.
 */
export function acceptAnswer(dispute: Dispute, key: string, part: Part = {}): unknown {
  const { field, only } = part;
  const { scoring, label, output } = dispute;
  const verdicts = judge(dispute, label) ?? [];
  const verdict = verdicts.find((other) => other.key === key);
  if (!verdict || verdict.outcome === "abstained") return undefined;
  if (field === undefined ? !isError(verdict) : verdict.fields[field]?.agrees !== false)
    return undefined;

  const errors = verdicts.filter(isError).length;
  const place = verdict.actual?.index;
  function settles(candidate: unknown): boolean {
    const after = judge(dispute, candidate);
    if (!after) return false;
    const left = after.filter(isError).length;
    // A row that is added in part is paired, though what it lacks may still count as wrong.
    if (only) return left <= errors && countInvented(after) < countInvented(verdicts);
    if (field === undefined) return left < errors;
    // A new name gives the row a new key, and a specimen is a field only while it differs.
    const mended = after.find((other) =>
      place === undefined ? other.key === key : other.expected && other.actual?.index === place,
    );
    return left <= errors && (mended?.fields[field]?.agrees ?? mended?.outcome === "correct");
  }

  const answer = scoring.outputToTruth ? scoring.outputToTruth(output) : output;
  const isWholeAnswer = verdicts.length === 1 && !verdict.expected && !verdict.actual;
  if (!isRecord(label) || !isRecord(answer))
    return isWholeAnswer && settles(answer) ? answer : undefined;
  const edits = isWholeAnswer
    ? [adopt(label, answer, field, (fields, taken) => ({ ...fields, ...taken }))]
    : editsOfRows(verdict, verdicts, label, answer, part);
  return edits.map((edit) => edit(settles)).find((edited) => edited !== undefined);
}
