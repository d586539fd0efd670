import { expect, test } from "vitest";
import { casesToSettle, MOST_CASES_TO_SETTLE } from "../../src/stats/cases-to-settle.ts";

test("a gap of half the spread takes 34 cases, as in the tables of the paired t-test", () => {
  expect(casesToSettle([-0.05, 0.05, 0.15])).toBe(34);
});

test("alike differences still take enough cases that differ", () => {
  expect(casesToSettle([0.1, 0.1, 0.1])).toBe(6);
  // Six of 15 coins fall heads 85% of the time, and six of 14 only 79%.
  expect(casesToSettle([0.1, 0, 0.1, 0])).toBe(15);
});

test("no gap has no figure, and a tiny one has the greatest", () => {
  expect(casesToSettle([0.1, -0.1, 0])).toBeNull();
  expect(casesToSettle([0.1, -0.1, 1e-9])).toBe(MOST_CASES_TO_SETTLE);
});
