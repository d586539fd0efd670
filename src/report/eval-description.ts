import { type ComparatorOptions, NO_COMPARATOR_OPTIONS } from "../core/comparator.ts";
import type { ErrorHooks, EvalScoring } from "../core/eval.ts";

/** The part of an eval that is plain data, and so can travel to a browser. */
export interface EvalDescription
  extends Pick<
    EvalScoring,
    "evalId" | "version" | "description" | "inputKind" | "scores" | "primaryScore"
  > {
  readonly comparators: ComparatorOptions;
}

/** What reports need of an eval: its description, and its totals where the code is at hand. */
export type ReportedEval = Omit<EvalDescription, "comparators"> &
  ErrorHooks &
  Partial<Pick<EvalScoring, "comparators" | "metricsToScores" | "metricsToDiagnostics">>;

export function describeEval(scoring: ReportedEval): EvalDescription {
  const { evalId, version, description, inputKind, scores, primaryScore } = scoring;
  const comparators = scoring.comparators ?? NO_COMPARATOR_OPTIONS;
  return { evalId, version, description, inputKind, scores, primaryScore, comparators };
}

/** 1 when more of the score is better, else -1. */
export function directionOf({ scores }: Pick<EvalDescription, "scores">, score: string): 1 | -1 {
  return scores[score]?.direction === "lower" ? -1 : 1;
}

export function scoreLabel({ scores }: Pick<EvalDescription, "scores">, score: string): string {
  return scores[score]?.label ?? score;
}
