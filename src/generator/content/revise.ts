import type { Notation } from "./notation.ts";
import type { Part, Result, Test } from "./report.ts";

export function reviseTests(part: Part, revise: (test: Test) => Test): Part {
  const sections = part.sections.map(({ title, tests }) => ({ title, tests: tests.map(revise) }));
  return { ...part, sections };
}

export function reviseResults(part: Part, revise: (result: Result) => Result): Part {
  return reviseTests(part, ({ results: [first, ...others], ...test }) => ({
    ...test,
    results: [revise(first), ...others.map(revise)],
  }));
}

/** With no range printed, nothing says whether a result is normal. */
export function withoutRange(result: Result): Result {
  const bounds = { low: null, high: null, lowInclusive: null, highInclusive: null };
  return { ...result, ...bounds, range: null, flag: null, interpretation: null };
}

/** The notation whose ranges `splitRange` can take apart. */
export const SPLITTABLE_RANGES: Partial<Notation> = {
  brackets: false,
  ranges: {
    between: "{low} - {high}",
    below: "<{high}",
    upTo: "≤{high}",
    above: ">{low}",
    from: "≥{low}",
  },
};

/** A single bound keeps its sign, and a range in words stands on the low side. */
export function splitRange({ range, low, high }: Result): Record<"low" | "high", string | null> {
  if (low === null && high !== null) return { low: null, high: range };
  const [first = null, second = null] = range?.split(" - ") ?? [];
  return { low: first, high: second };
}

export function withBoundsApart(result: Result): Result {
  return result.low === null || result.high === null
    ? result
    : { ...result, rangeFromBounds: true };
}
