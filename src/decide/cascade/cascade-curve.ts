import { createRandom } from "../../core/random.ts";
import { reaches, thresholdsOf } from "../../core/signals.ts";
import { quantile } from "../../stats/summary.ts";

const FOLDS = 10;
/** Differences this small are rounding. */
const TOLERANCE = 1e-9;

/** What one way through a case gives. An unknown cost or latency is NaN, which spreads to any total. */
export interface Outcome {
  /** Signed so that higher is better. */
  readonly quality: number;
  readonly costUsd: number;
  readonly latencyMs: number;
  readonly criticalErrors: number;
}

/** One repeat of one document, with both of its possible outcomes. */
export interface Fork {
  readonly caseId: string;
  readonly signal: number | undefined;
  /** The quality of the costly pipeline alone. */
  readonly costly: number;
  readonly kept: Outcome;
  /** Undefined where the case fails before it can go on. */
  readonly sentOn: Outcome | undefined;
}

/** Means over the forks, except the median latency. */
export interface Totals extends Outcome {
  readonly sentOn: number;
}

/** Which cases go on. `Infinity` sends on all. */
export type Policy = (fork: Fork) => number;

/** What a threshold gave on some cases, as means. */
type Seen = Pick<Totals, "quality" | "sentOn"> & Pick<Fork, "costly">;

/** Picks a threshold's place, given what each, the lowest first, gave on the cases that it may see. */
export type Rule = (seen: readonly Seen[]) => number;

export function outcomeOf(fork: Fork, threshold: number): Outcome {
  return reaches(fork.signal, threshold) ? fork.kept : (fork.sentOn ?? fork.kept);
}

export function totalsOf(forks: readonly Fork[], policy: Policy): Totals {
  const sums = { quality: 0, costUsd: 0, criticalErrors: 0, sentOn: 0 };
  const latencies = forks.map((fork) => {
    const outcome = outcomeOf(fork, policy(fork));
    sums.quality += outcome.quality;
    sums.costUsd += outcome.costUsd;
    sums.criticalErrors += outcome.criticalErrors;
    sums.sentOn += Number(outcome === fork.sentOn);
    return outcome.latencyMs;
  });
  return {
    quality: sums.quality / forks.length,
    costUsd: sums.costUsd / forks.length,
    criticalErrors: sums.criticalErrors / forks.length,
    sentOn: sums.sentOn / forks.length,
    latencyMs: latencies.some(Number.isNaN) ? Number.NaN : quantile(latencies, 0.5),
  };
}

/** The lowest threshold that is within `maxDrop` of the costly pipeline alone, or else the last. */
export function withinDrop(maxDrop: number): Rule {
  return (seen) => {
    const place = seen.findIndex(({ quality, costly }) => quality >= costly - maxDrop - TOLERANCE);
    return place < 0 ? seen.length - 1 : place;
  };
}

/** The best threshold that sends on at most this share, and the lowest of equally good ones. */
export function withinShare(share: number): Rule {
  return (seen) =>
    seen.reduce((best, { quality, sentOn }, place) => {
      const isBetter = quality > (seen[best]?.quality ?? 0) + TOLERANCE;
      return isBetter && sentOn <= share + TOLERANCE ? place : best;
    }, 0);
}

/** The search for a threshold, on all cases and on all but each tenth of them. */
export class ThresholdSearch {
  /** The lowest first. The last sends on every case. */
  readonly thresholds: readonly number[];
  readonly #foldOf: ReadonlyMap<string, number>;
  readonly #seenWithout: Seen[][];
  readonly #seenInAll: Seen[];

  constructor(forks: readonly Fork[], seed: number) {
    const signals = forks.map(({ signal }) => signal);
    this.thresholds = [...thresholdsOf(signals).reverse(), Number.POSITIVE_INFINITY];
    // The repeats of a document stay together, or it would help to choose its own threshold.
    const ids = createRandom("folds", seed).shuffle(
      [...new Set(forks.map(({ caseId }) => caseId))].sort(),
    );
    this.#foldOf = new Map(ids.map((id, place) => [id, place % FOLDS]));
    const folds = Array.from({ length: FOLDS }, (_, fold) => {
      const own = forks.filter(({ caseId }) => this.#foldOf.get(caseId) === fold);
      return this.thresholds.map((threshold) => sumsOf(own, threshold));
    });
    const seenIn = (some: readonly Sums[][]): Seen[] =>
      this.thresholds.map((_, place) => meansOf(some.flatMap((fold) => fold[place] ?? [])));
    this.#seenInAll = seenIn(folds);
    this.#seenWithout = folds.map((_, fold) => seenIn(folds.toSpliced(fold, 1)));
  }

  choose(rule: Rule): number {
    return this.#at(rule(this.#seenInAll));
  }

  /** Gives each case the threshold that the rule picks without seeing that case's tenth. */
  crossValidate(rule: Rule): Policy {
    const chosen = this.#seenWithout.map((seen) => this.#at(rule(seen)));
    return ({ caseId }) => chosen[this.#foldOf.get(caseId) ?? 0] ?? Number.POSITIVE_INFINITY;
  }

  #at(place: number): number {
    return this.thresholds[place] ?? Number.POSITIVE_INFINITY;
  }
}

interface Sums extends Seen {
  readonly forks: number;
}

function sumsOf(forks: readonly Fork[], threshold: number): Sums {
  let [quality, sentOn, costly] = [0, 0, 0];
  for (const fork of forks) {
    const outcome = outcomeOf(fork, threshold);
    quality += outcome.quality;
    costly += fork.costly;
    sentOn += Number(outcome === fork.sentOn);
  }
  return { forks: forks.length, quality, sentOn, costly };
}

function meansOf(parts: readonly Sums[]): Seen {
  const total = (key: keyof Sums): number => parts.reduce((sum, part) => sum + part[key], 0);
  const meanOf = (key: keyof Seen): number => total(key) / total("forks");
  return { quality: meanOf("quality"), sentOn: meanOf("sentOn"), costly: meanOf("costly") };
}
