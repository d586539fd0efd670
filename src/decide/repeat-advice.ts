import { documentsOf } from "../report/document-scores.ts";
import type { ScoredCase } from "../report/score-case.ts";
import { count } from "../report/wording.ts";
import { sum } from "../stats/summary.ts";
import { criticalFaults, isSteady, tellingCases } from "./critical-changes.ts";
import { repeatsOf } from "./repeat-noise.ts";

/** The repeats at which the gate's benchmark meets its targets. */
const BASELINE_REPEATS = 5;
const RUN_REPEATS = 3;
/** The share of false alarms that flaky critical errors may cause. Other checks take the rest. */
const MOST_FALSE_ALARMS = 0.03;

/** With one repeat a side, noise cannot be seen at all. */
export const SINGLE_DRAW_ADVICE = `A model's answers can vary, and with one repeat on each side that cannot be told from a change. Save the baseline from a run with --repeat ${BASELINE_REPEATS}, and gate runs with --repeat ${RUN_REPEATS}.`;

function varies(cases: readonly ScoredCase[], score: string): boolean {
  return [...documentsOf(cases).values()].some(([first, ...others]) =>
    others.some(
      ({ scores, criticalErrors }) =>
        scores[score] !== first.scores[score] || criticalErrors !== first.criticalErrors,
    ),
  );
}

/** Enough that a flaky row is seldom absent from the whole baseline and then in all of a run. */
function repeatsNeeded(baseline: readonly ScoredCase[]): number {
  // A row that slipped once says little about its rate, and most such rows will not slip again.
  const rates = [...criticalFaults(tellingCases(baseline)).values()]
    .filter((fault) => fault.reason === undefined && fault.seen > 1 && !isSteady(fault))
    .map(({ seen, repeats }) => seen / repeats);
  const falseAlarms = (repeats: number): number =>
    sum(rates.map((rate) => (1 - rate) ** repeats * rate ** RUN_REPEATS));
  let repeats = BASELINE_REPEATS;
  while (falseAlarms(repeats) > MOST_FALSE_ALARMS) repeats++;
  return repeats;
}

/** Says when the pipeline is too noisy for this many repeats. `run` is empty for a baseline alone. */
export function repeatAdvice(
  baseline: readonly ScoredCase[],
  run: readonly ScoredCase[],
  score: string,
): string[] {
  const [ofBaseline, ofRun] = [repeatsOf(baseline), repeatsOf(run)];
  const isNoisy = varies(baseline, score);
  const needed = repeatsNeeded(baseline);
  return [
    ofBaseline > 0 &&
      ofBaseline < needed &&
      (isNoisy || varies(run, score)) &&
      `The pipeline's answers vary, and the baseline's ${count(ofBaseline, "repeat")} ${ofBaseline === 1 ? "is" : "are"} too few for that noise, so an unchanged pipeline may fail. Save the baseline from a run with --repeat ${needed}.`,
    ofRun > 0 &&
      ofRun < RUN_REPEATS &&
      isNoisy &&
      `The baseline's answers vary, and with ${count(ofRun, "repeat")} a slip cannot be told from a new error. Gate a run with --repeat ${RUN_REPEATS}.`,
  ].filter((advice) => advice !== false);
}
