import fc from "fast-check";
import { expect, test } from "vitest";
import { betaQuantile, studentQuantile, studentTail } from "../../src/stats/distributions.ts";
import { meanInterval } from "../../src/stats/mean-interval.ts";
import { pairedDifference, pairedP } from "../../src/stats/paired-test.ts";

const repeat = (value: number, times: number) => new Array(times).fill(value);

test("distributions match closed forms and tables", () => {
  expect(betaQuantile(0.3, 9, 1)).toBeCloseTo(0.3 ** (1 / 9), 7);
  expect(betaQuantile(0.25, 0.5, 0.5)).toBeCloseTo(Math.sin(Math.PI / 8) ** 2, 7);
  expect(studentQuantile(0.975, 16)).toBeCloseTo(2.1199, 3);
  expect(studentQuantile(0.975, 10_000)).toBeCloseTo(1.9602, 2);
  expect(studentTail(2.1199, 16)).toBeCloseTo(0.05, 4);
});

test("17 perfect documents do not prove a perfect pipeline", () => {
  const { mean, low, high } = meanInterval(repeat(1, 17));
  expect([mean, high]).toEqual([1, 1]);
  expect(low).toBeCloseTo(betaQuantile(0.025, 17.5, 0.5), 7);
  expect(low).toBeLessThan(0.87);
});

test("an interval holds its mean and stays within 0 and 1", () => {
  const scores = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(scores, (values) => {
      const { mean, low, high } = meanInterval(values);
      expect(low >= 0 && low <= mean && mean <= high && high <= 1).toBe(true);
    }),
  );
});

test("five wins among ties are not enough, and six are", () => {
  expect(pairedDifference([...repeat(0.2, 5), ...repeat(0, 12)])).toMatchObject({
    p: 2 / 32,
    low: 0,
  });
  const six = pairedDifference([...repeat(0.2, 6), ...repeat(0, 11)]);
  expect(six.p).toBe(2 / 64);
  expect(six.low).toBeGreaterThan(0);
});

test("too few documents leave every difference possible", () => {
  expect(pairedDifference([0.5, 0.6, 0.7])).toMatchObject({
    low: -1,
    high: 1,
    smallestDetectable: null,
  });
});

test("p and the interval agree, and swapping the runs mirrors them", () => {
  const differences = fc.array(
    fc.integer({ min: -3, max: 10 }).map((tenths) => tenths / 10),
    { minLength: 1, maxLength: 12 },
  );
  fc.assert(
    fc.property(differences, (values) => {
      const { p, low, high } = pairedDifference(values);
      expect(p <= 0.05).toBe(low > 1e-9 || high < -1e-9);
      expect(pairedP(values)).toBeCloseTo(p, 10);
      expect(pairedDifference(values.map((value) => -value)).high).toBeCloseTo(-low, 10);
    }),
  );
});

test.each([40, 1000])("%i documents give a repeatable result near the t interval", (count) => {
  const values = Array.from({ length: count }, (_, index) => (index % 2 ? 0.3 : -0.1));
  const result = pairedDifference(values);
  expect(pairedDifference(values.toReversed()).p).toBeCloseTo(result.p, 10);
  expect(result.low).toBeCloseTo(0.1 - (2 * 0.2) / Math.sqrt(count), 2);
});
