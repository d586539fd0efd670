import { betaQuantile, studentQuantile } from "./distributions.ts";
import { FEWEST_TELLING_CASES, POWER, SIGNIFICANCE, TOLERANCE } from "./paired-test.ts";
import { mean, variance } from "./summary.ts";

/** The least whole number above `tooFew` that is enough, where any greater one is enough too. */
function leastEnough(tooFew: number, isEnough: (cases: number) => boolean): number {
  let [low, high] = [tooFew, tooFew + 1];
  while (!isEnough(high)) [low, high] = [high, 2 * high];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** Nobody labels so many, so the search ends here. */
export const MOST_CASES_TO_SETTLE = 100_000;

/**
 * How many documents like these, in all, would show their mean difference four times in five, if it
 * is the true one. Null where there is no difference to show, or no spread to go by.
 */
export function casesToSettle(differences: readonly number[]): number | null {
  const gap = Math.abs(mean(differences));
  if (differences.length < 2 || gap <= TOLERANCE) return null;
  const spread = Math.sqrt(variance(differences));
  const differing = differences.filter((value) => Math.abs(value) > TOLERANCE).length;
  return leastEnough(Math.max(differences.length, FEWEST_TELLING_CASES - 1), (cases) => {
    if (cases >= MOST_CASES_TO_SETTLE) return true;
    const multiple =
      studentQuantile(1 - SIGNIFICANCE / 2, cases - 1) + studentQuantile(POWER, cases - 1);
    // The test needs several documents that differ at all, however alike their differences are.
    const leastShare = betaQuantile(POWER, FEWEST_TELLING_CASES, cases - FEWEST_TELLING_CASES + 1);
    return (
      gap * Math.sqrt(cases) >= multiple * spread && differing / differences.length >= leastShare
    );
  });
}
