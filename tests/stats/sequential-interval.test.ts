import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { sequentialInterval } from "../../src/stats/sequential-interval.ts";

const TRIALS = 1000;
const PLAN = { draws: 100, meanSquareStake: 1 };

/** The share of trials in which some look, at any draw, shows a lead. */
function calledShare(chanceOfWin: number, draws: number): number {
  const random = createRandom("sequential", chanceOfWin, draws);
  const intervals = Array.from({ length: TRIALS }, () => {
    const values = Array.from({ length: draws }, () => (random.chance(chanceOfWin) ? 1 : -1));
    return sequentialInterval(
      values.map((value) => ({ value, stake: 1 })),
      PLAN,
    );
  });
  return intervals.filter(({ low, high }) => low > 0 || high < 0).length / TRIALS;
}

test("a look after every draw, even far past the plan, calls a fair coin biased at most 5% of the time", () => {
  expect(calledShare(0.5, 500)).toBeLessThanOrEqual(0.05);
});

test("it finds a real lead nearly as often as one look at the end, which would in 87%", () => {
  expect(calledShare(0.65, 100)).toBeGreaterThan(0.74);
});

test("many small wins prove nothing while large stakes are still to be drawn", () => {
  const wins = Array.from({ length: 30 }, () => ({ value: 0.05, stake: 0.05 }));
  expect(sequentialInterval(wins, { draws: 300, meanSquareStake: 0.05 ** 2 }).low).toBeGreaterThan(
    0,
  );
  expect(sequentialInterval(wins, { draws: 300, meanSquareStake: 0.05 }).low).toBeLessThan(0);
});
