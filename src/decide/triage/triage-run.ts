import { NO_SIGNALS, type Signals } from "../../core/signals.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import { documentsOf, perPass } from "../../report/document-scores.ts";
import type { ScoredCase, ScoredRun } from "../../report/score-case.ts";
import { type TriageCurve, triageCurve, type Unit } from "./triage-curve.ts";

export type SignalsByCase = ReadonlyMap<ScoredCase, Signals>;

/** The curve at its top is by row, or by answer in an eval whose answers have no rows. */
export interface Triage extends TriageCurve {
  readonly runId: string;
  readonly signal: string;
  readonly maxError: number;
  readonly cases: number;
  /** Counts are for one pass over the documents. */
  readonly predicted: number;
  /** Those of the predicted that lack the signal, and are never accepted. */
  readonly withoutSignal: number;
  /** Labelled rows that an answer lacks. No threshold on rows catches them. */
  readonly missed: { readonly rows: number; readonly critical: number };
  /** Cases with no answer, which go to a person anyway. */
  readonly failed: number;
  /** A document is accepted if all its rows are, and is wrong if any row is wrong or missed. */
  readonly byDocument: TriageCurve | null;
}

function wholeAnswer({ status, verdicts = [] }: ScoredCase, { whole }: Signals): Unit {
  const isAnswered = status === "ok" && !verdicts.some(({ outcome }) => outcome === "abstained");
  return {
    signal: isAnswered ? whole : undefined,
    isWrong: verdicts.some(isError),
    isCritical: verdicts.some(({ critical }) => critical),
  };
}

function predictedRows({ verdicts = [] }: ScoredCase, { rows, whole }: Signals): Unit[] {
  // A misnamed row is scored as missed and invented, and the missed one bears their harm.
  const harmful = verdicts.filter(({ critical }) => critical).map(({ counterpart }) => counterpart);
  const units: Unit[] = [];
  for (const verdict of verdicts) {
    const { actual, outcome, critical } = verdict;
    if (!actual || (outcome === "out-of-scope" && !critical)) continue;
    const signal = rows ? rows[actual.index] : whole;
    units.push({
      signal: outcome === "abstained" ? undefined : signal,
      isWrong: isError(verdict),
      isCritical: critical || harmful.includes(actual.index),
    });
  }
  return units;
}

function hasPlace({ expected, actual }: Verdict): boolean {
  return expected !== undefined || actual !== undefined;
}

/** Which of a run's rows and documents could skip a human. Its cases must have all their verdicts. */
export function triageRun(
  { run, cases }: ScoredRun,
  signals: SignalsByCase,
  { signal, maxError }: Pick<Triage, "signal" | "maxError">,
): Triage {
  const documents = [...documentsOf(cases).values()];
  const unitsBy = (split: (scored: ScoredCase, signals: Signals) => Unit | Unit[]): Unit[][] =>
    documents.map((repeats) =>
      repeats.flatMap((one) => split(one, signals.get(one) ?? NO_SIGNALS)),
    );
  const hasRows = cases.some(({ verdicts }) => verdicts?.some(hasPlace));
  const units = unitsBy(hasRows ? predictedRows : wholeAnswer);
  const all = units.flat();
  const answered = cases.filter(({ status }) => status === "ok");
  const missed = answered.flatMap(({ verdicts = [] }) =>
    verdicts.filter(({ outcome }) => hasRows && outcome === "missed"),
  );
  const missedHarm = missed.filter(
    ({ critical, counterpart }) => critical && counterpart === undefined,
  );
  return {
    runId: run.id,
    signal,
    maxError,
    cases: documents.length,
    predicted: perPass(cases, all.length),
    withoutSignal: perPass(cases, all.filter((unit) => unit.signal === undefined).length),
    missed: { rows: perPass(cases, missed.length), critical: perPass(cases, missedHarm.length) },
    failed: perPass(cases, cases.length - answered.length),
    ...triageCurve(units, maxError, run.repeats),
    byDocument: hasRows ? triageCurve(unitsBy(wholeAnswer), maxError, run.repeats) : null,
  };
}
