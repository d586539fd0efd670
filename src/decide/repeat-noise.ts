import { groupBy } from "../core/group-by.ts";
import { documentsOf } from "../report/document-scores.ts";
import type { ScoredCase } from "../report/score-case.ts";
import { mean, sum, variance } from "../stats/summary.ts";

/**
 * More than the usual two, since the spread is itself estimated from a few repeats and crashes are
 * far from normal. The gate's checks together must stay within 5% of false alarms.
 */
const STANDARD_ERRORS = 3;

export function repeatsOf(cases: readonly { readonly repeat: number }[]): number {
  return new Set(cases.map(({ repeat }) => repeat)).size;
}

/** A figure of one pass over the documents that both sides have, summed over those documents. */
export interface Shift {
  readonly before: number;
  readonly after: number;
  /** How far apart the two can be by chance. Zero when the baseline has no repeats. */
  readonly noise: number;
  readonly differences: readonly number[];
}

/** The noise is the baseline's alone, or a pipeline that became erratic would excuse itself. */
export function shiftOf(
  baseline: readonly ScoredCase[],
  run: readonly ScoredCase[],
  figureOf: (scored: ScoredCase) => number | undefined,
): Shift {
  const later = documentsOf(run);
  const pairs = [...documentsOf(baseline)].flatMap(([caseId, document]) => {
    const before = document.flatMap((scored) => figureOf(scored) ?? []);
    const after = later.get(caseId)?.flatMap((scored) => figureOf(scored) ?? []) ?? [];
    return before.length > 0 && after.length > 0 ? { document, before, after } : [];
  });
  const residuals = pairs.flatMap(({ document, before }) =>
    document.map((scored) => ({
      repeat: scored.repeat,
      residual: (figureOf(scored) ?? mean(before)) - mean(before),
    })),
  );
  const apart = sum(pairs.map(({ before }) => variance(before)));
  // Whole repeats also show documents that move together, as when a service has a bad hour.
  const together = variance(
    [...groupBy(residuals, ({ repeat }) => repeat).values()].map((ofRepeat) =>
      sum(ofRepeat.map(({ residual }) => residual)),
    ),
  );
  const sampling = pairs.length > 0 ? 1 / repeatsOf(baseline) + 1 / repeatsOf(run) : 0;
  return {
    before: sum(pairs.map(({ before }) => mean(before))),
    after: sum(pairs.map(({ after }) => mean(after))),
    noise: STANDARD_ERRORS * Math.sqrt(Math.max(apart, together) * sampling),
    differences: pairs.map(({ before, after }) => mean(after) - mean(before)),
  };
}
