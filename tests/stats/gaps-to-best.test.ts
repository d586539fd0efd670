import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { gapsToBest } from "../../src/stats/gaps-to-best.ts";
import { pairedDifference } from "../../src/stats/paired-test.ts";
import { mean, valueAtRank } from "../../src/stats/summary.ts";

const scores = (count: number, of: (index: number) => number): number[] =>
  Array.from({ length: count }, (_, index) => of(index));

test("two runs get the interval and p of compare", () => {
  const worse = scores(9, (index) => 1 - index / 20);
  const { difference, low, high, p } = pairedDifference(worse.map((score) => score - 1));
  expect(gapsToBest([scores(9, () => 1), worse])).toEqual([
    { difference, low, high, p, above: 0, below: 8 },
  ]);
});

test("selection finds what sorting would, among ties too", () => {
  const random = createRandom("ranks");
  const values = scores(60, () => Math.floor(random.next() * 25));
  expect(values.map((_, rank) => valueAtRank(Float64Array.from(values), rank))).toEqual(
    values.toSorted((first, second) => first - second),
  );
});

test("runs that cannot raise a false alarm do not hide a gap", () => {
  const nearCopies = [7, 8, 9].map((slip) => scores(10, (index) => (index === slip ? 0.9 : 1)));
  const failing = scores(10, (index) => (index < 7 ? 0 : 1));
  const gaps = gapsToBest([scores(10, () => 1), ...nearCopies, failing]);
  // Its own p is 2 in 128, which ten pairs would multiply to 0.16.
  expect(gaps.map((gap) => gap!.p <= 0.05)).toEqual([false, false, false, true]);
});

test.each([4, 9, 30, 210])("on %i documents, the interval and p of a gap agree", (documents) => {
  const random = createRandom("gaps", documents);
  const verdicts = new Set<boolean>();
  for (let trial = 0; trial < 10; trial++) {
    const runs = scores(5, (run) => run / 2 / Math.sqrt(documents))
      .map((loss) => scores(documents, () => Math.max(0, 1 - loss - random.next() / 2)))
      .sort((first, second) => mean(second) - mean(first));
    for (const gap of gapsToBest(runs)) {
      expect(gap!.high < 0).toBe(gap!.p <= 0.05);
      verdicts.add(gap!.p <= 0.05);
    }
  }
  expect(verdicts.size).toBe(documents > 5 ? 2 : 1);
});

test("equal runs are seldom told apart, though the best is picked after the scores", () => {
  const random = createRandom("equal runs");
  const alarms = scores(200, () => {
    const runs = scores(6, () => 0).map(() => scores(10, () => random.next()));
    const gaps = gapsToBest(runs.sort((first, second) => mean(second) - mean(first)));
    return Number(gaps.some((gap) => gap!.p <= 0.05));
  });
  expect(mean(alarms)).toBeLessThanOrEqual(0.05);
});
