import { documentsOf } from "../report/document-scores.ts";
import { repeatSpread } from "../report/run-totals.ts";
import type { ScoredCase } from "../report/score-case.ts";
import { sum, variance } from "../stats/summary.ts";

const STANDARD_ERRORS = 2;
/** The run under test must not excuse a large drop by being erratic. */
const MOST_EXCUSED_BY_THE_RUN = 0.1;

/** How much a run's mean varies from repeat to repeat if its documents vary independently. */
function varianceByDocument(cases: readonly ScoredCase[], score: string): number {
  const variances = [...documentsOf(cases).values()].map((document) =>
    variance(document.flatMap(({ scores }) => scores[score] ?? [])),
  );
  return sum(variances) / variances.length ** 2;
}

function repeatsOf(cases: readonly ScoredCase[]): number {
  return new Set(cases.map(({ repeat }) => repeat)).size;
}

/** How far the run can fall below the baseline by chance alone. Zero without repeats. */
export function repeatNoise(
  baseline: readonly ScoredCase[],
  run: readonly ScoredCase[],
  score: string,
): number {
  const allowance = (before: number, after: number): number =>
    STANDARD_ERRORS * Math.sqrt(before / repeatsOf(baseline) + after / repeatsOf(run));
  const ofRun = varianceByDocument(run, score);
  const spread = repeatSpread(baseline, score);
  if (!spread) return Math.min(allowance(ofRun, ofRun), MOST_EXCUSED_BY_THE_RUN);
  // The means of the baseline's repeats also show documents that move together.
  const ofBaseline = Math.max(varianceByDocument(baseline, score), spread.standardDeviation ** 2);
  return Math.max(
    allowance(ofBaseline, ofBaseline),
    Math.min(allowance(ofBaseline, ofRun), MOST_EXCUSED_BY_THE_RUN),
  );
}
