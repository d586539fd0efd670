import { isRowList, type Row } from "../../core/align-rows.ts";
import { isRecord } from "../../core/canonical-json.ts";
import { resolveComparator } from "../../core/comparator.ts";
import type { BenchmarkEvalDefinition, EvalScoring, PrintedRequest } from "../../core/eval.ts";
import { InputError } from "../../core/input-error.ts";
import { NO_SIGNALS, type Signals, signalsOfRows } from "../../core/signals.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import { valueAt } from "../../providers/json-path.ts";

/** What `--signal` names. */
export type Signal =
  | { readonly kind: "stored"; readonly path: string; readonly sign: 1 | -1 }
  | { readonly kind: "printed" }
  /** `other` is a run in a report, and a strategy in a cascade. */
  | { readonly kind: "agreement"; readonly other: string };

const AGREEMENT = "agreement:";

export function parseSignal(definition: BenchmarkEvalDefinition, text: string): Signal {
  const { evalId, checkPrinted, isHeldToInput } = definition;
  if (text === "printed") {
    if (checkPrinted) return { kind: "printed" };
    throw new InputError(
      `The eval "${evalId}" has no rows to find in print. Choose another signal.`,
    );
  }
  if (text.startsWith(AGREEMENT)) {
    if (!isHeldToInput) return { kind: "agreement", other: text.slice(AGREEMENT.length) };
    throw new InputError(`Two answers of "${evalId}" cannot be compared. Choose another signal.`);
  }
  const isReversed = text.startsWith("-");
  return { kind: "stored", path: isReversed ? text.slice(1) : text, sign: isReversed ? -1 : 1 };
}

export function agreementWith(other: string): string {
  return AGREEMENT + other;
}

function rowsIn(output: unknown): readonly Row[] {
  const lists = isRecord(output) ? [output.parameters, ...Object.values(output)] : [output];
  return lists.find(isRowList) ?? [];
}

/** Models often write a number as text. */
function toNumber(value: unknown): number | undefined {
  const isReadable = typeof value === "string" ? value.trim() !== "" : typeof value !== "object";
  const number = isReadable ? Number(value) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** From the rows, or else from the answer itself, which may have one number for all of them. */
export function storedSignals(output: unknown, path: string, sign: 1 | -1): Signals {
  const read = (holder: unknown): number | undefined => {
    const value = toNumber(
      isRecord(holder) && Object.hasOwn(holder, path) ? holder[path] : valueAt(holder, path),
    );
    return value && sign * value;
  };
  const rows = rowsIn(output).map(read);
  return rows.some((value) => value !== undefined) ? signalsOfRows(rows) : { whole: read(output) };
}

/** The keys that could be a signal: those of the answer and its rows that are numbers in JSON. */
export function numberKeys(output: unknown): string[] {
  return [output, ...rowsIn(output)]
    .flatMap((holder) => Object.entries(isRecord(holder) ? holder : {}))
    .flatMap(([key, value]) => (typeof value === "number" && key !== "page" ? key : []));
}

/** 1 for the same reading, a half for a harmless difference, and 0 for any other or for none. */
function levelOf(verdict: Verdict): number {
  if (!isError(verdict)) return 1;
  return verdict.outcome === "wrong" && !verdict.critical ? 0.5 : 0;
}

/** The other answer stands in for the truth, and the two are compared by meaning. */
export function agreementSignals(
  scoring: EvalScoring,
): (output: unknown, other: unknown, input: unknown) => Signals {
  const { comparators, outputToTruth = (output) => output } = scoring;
  const comparator = resolveComparator(comparators, { preset: comparators?.secondOpinion });
  return (output, other, input) => {
    const truth = other === undefined ? other : scoring.truthSchema.safeParse(outputToTruth(other));
    if (!truth?.success) return NO_SIGNALS;
    const { verdicts } = scoring.evaluate(output, truth.data, { ...comparator, input });
    const rows: (number | undefined)[] = [];
    for (const verdict of verdicts)
      if (verdict.actual) rows[verdict.actual.index] = levelOf(verdict);
    // A row that only the other has counts against the whole, though it is no row of this one.
    const { whole } = signalsOfRows(verdicts.map(levelOf));
    return { whole, rows: rows.length > 0 ? rows : undefined };
  };
}

export async function printedSignals(
  definition: BenchmarkEvalDefinition,
  request: PrintedRequest,
): Promise<Signals> {
  const checks = (await definition.checkPrinted?.(request)) ?? [];
  return signalsOfRows(checks.map(({ score }) => score));
}
