import { studentTail } from "./distributions.ts";

/** Enough for the t distribution to be the normal one. */
const UNLIMITED_FREEDOM = 1e6;
const HALVINGS = 40;

/** So many documents, each with this many rows accepted and this many of those wrong. */
export interface DocumentGroup {
  readonly documents: number;
  readonly accepted: number;
  readonly wrong: number;
}

export interface Sample {
  readonly groups: readonly DocumentGroup[];
  /** The rows that would be accepted of the longest document, at the usual share. */
  readonly longest: number;
}

/** The point between the two at which `isPast` begins to hold. */
export function bisect(low: number, high: number, isPast: (value: number) => boolean): number {
  let [before, after] = [low, high];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (before + after) / 2;
    if (isPast(middle)) after = middle;
    else before = middle;
  }
  return after;
}

/**
 * The p of the claim that at least `rate` of all accepted rows are wrong.
 *
 * Rows fail together, and a sample often holds none of the rare documents that are wrong throughout.
 * So, after Gaffke's test, one such document is added. All get random exponential weights, and p is
 * the chance that their error then reaches the rate, by the saddlepoint approximation. With one row a
 * document, that is the binomial test. The added one is long, since long ones may be those that fail.
 */
export function errorRateP({ groups, longest }: Sample, rate: number): number {
  const sumOf = (power: number): number =>
    groups.reduce((sum, { documents, accepted }) => sum + documents * accepted ** power, 0);
  if (sumOf(1) === 0) return 1;
  // The second is the larger where the signal accepts some documents whole and others not at all.
  const length = Math.max(longest, sumOf(2) / sumOf(1));
  const unseen = { documents: 1, accepted: length, wrong: length };
  const terms = [...groups, unseen].map(({ documents, accepted, wrong }) => ({
    documents,
    excess: wrong - rate * accepted,
  }));
  const total = (of: (excess: number) => number): number =>
    terms.reduce((sum, { documents, excess }) => sum + documents * of(excess), 0);
  if (rate >= 1) return 0;
  if (total((excess) => excess) >= 0) return 1;

  const slopeAt = (tilt: number): number => total((excess) => excess / (1 - tilt * excess));
  const worst = terms.reduce((most, { excess }) => Math.max(most, excess), 0);
  const tilt = bisect(0, 1 / worst, (tried) => slopeAt(tried) >= 0);
  const root = Math.sqrt(2 * total((excess) => Math.log1p(-tilt * excess)));
  const spread = tilt * Math.sqrt(total((excess) => (excess / (1 - tilt * excess)) ** 2));
  const deviate = root + Math.log(spread / root) / root;
  // Near zero the formula is unstable, and nothing is near significance.
  return root > 0.1 && deviate > 0 ? studentTail(deviate, UNLIMITED_FREEDOM) / 2 : 1;
}

/** The least rate that `errorRateP` rules out at this level. */
export function errorRateBound(sample: Sample, level: number): number {
  return bisect(0, 1, (rate) => errorRateP(sample, rate) <= level);
}
