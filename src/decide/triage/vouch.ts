import { bisect, errorRateBound, errorRateP, type Sample } from "../../stats/error-rate.ts";
import { SIGNIFICANCE } from "../../stats/paired-test.ts";

/** The parts of the risk that the search may spend at each of its starts. */
const STARTS = [1 / 2, 1 / 4, 1 / 8, 1 / 8];
/** Beyond this multiple of the documents at hand, more labels are no advice. */
const MOST_GROWTH = 1_000;
/** A threshold that accepts less than this is not worth labelling for. */
const LEAST_WORTHWHILE = 0.1;

/** What one threshold accepts of each document. */
export interface Candidate extends Sample {
  readonly threshold: number;
  readonly accepted: number;
}

export interface Recommendation {
  readonly threshold: number;
  readonly accepted: number;
  /** The share of what it accepts that may be wrong, at most. */
  readonly errorBound: number;
}

export interface Need {
  /** About how many more labelled documents, if they are like those at hand. */
  readonly documents: number;
  readonly threshold: number;
  readonly accepted: number;
}

/**
 * A strict threshold may accept too little to be vouched for even if none of it is wrong, and to
 * start there would waste the risk. Where to start is decided without looking at the errors.
 */
function riskByStart(candidates: readonly Candidate[], maxError: number): Map<Candidate, number> {
  const atBest = candidates.map(({ groups, longest }) =>
    errorRateP({ groups: groups.map((group) => ({ ...group, wrong: 0 })), longest }, maxError),
  );
  const firstAt = (level: number): number => atBest.findIndex((p) => p <= level);
  const risks = new Map<Candidate, number>();
  const first = firstAt(SIGNIFICANCE * (STARTS[0] ?? 1));
  for (const [order, part] of STARTS.entries()) {
    const spread = first + Math.floor((order * (candidates.length - first)) / STARTS.length);
    const isInReach = first >= 0 && (atBest[spread] ?? 1) <= SIGNIFICANCE * part;
    const start = candidates[isInReach ? spread : first >= 0 ? first : firstAt(SIGNIFICANCE)];
    if (start) risks.set(start, (risks.get(start) ?? 0) + SIGNIFICANCE * part);
  }
  return risks;
}

/**
 * The loosest of the candidates, which come strictest first, whose error is shown to be at most
 * `maxError`. This is the fallback procedure of Wiens: a test that passes hands its risk on to the
 * next, and one that fails loses it. So the chance of any false pass is 5% however many are tried.
 */
export function vouch(candidates: readonly Candidate[], maxError: number): Recommendation | null {
  const starts = riskByStart(candidates, maxError);
  let passed: { candidate: Candidate; level: number } | undefined;
  let level = 0;
  for (const candidate of candidates) {
    level += starts.get(candidate) ?? 0;
    if (level > 0 && errorRateP(candidate, maxError) <= level) passed = { candidate, level };
    else level = 0;
  }
  if (!passed) return null;
  const { threshold, accepted } = passed.candidate;
  const errorBound = Math.min(maxError, errorRateBound(passed.candidate, passed.level));
  return { threshold, accepted, errorBound };
}

function roundUp(amount: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(amount)) - 1);
  return Math.ceil(amount / step) * step;
}

/** Null when every threshold lets through too much for more labels to help. */
export function documentsNeeded(
  candidates: readonly Candidate[],
  maxError: number,
  documents: number,
): Need | null {
  const level = SIGNIFICANCE * (STARTS[0] ?? 1);
  let best: { candidate: Candidate; growth: number } | undefined;
  for (const candidate of candidates.filter(({ accepted }) => accepted >= LEAST_WORTHWHILE)) {
    const passesAt = (growth: number): boolean => {
      const grown = candidate.groups.map((one) => ({ ...one, documents: one.documents * growth }));
      return errorRateP({ ...candidate, groups: grown }, maxError) <= level;
    };
    const most = best?.growth ?? MOST_GROWTH;
    if (passesAt(most)) best = { candidate, growth: bisect(1, most, passesAt) };
  }
  if (!best) return null;
  const { threshold, accepted } = best.candidate;
  // One that passes alone, but not in the search, is close. A few more documents may well not do.
  const more = Math.max(best.growth - 1, 0.25) * documents;
  return { documents: roundUp(more), threshold, accepted };
}
