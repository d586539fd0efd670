import { groupBy } from "../../core/group-by.ts";
import { createRandom } from "../../core/random.ts";
import { reaches, thresholdsOf } from "../../core/signals.ts";
import { quantile, sum } from "../../stats/summary.ts";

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

/** Totals in parts that add up. */
interface Sums {
  readonly forks: number;
  readonly quality: number;
  readonly costUsd: number;
  readonly criticalErrors: number;
  readonly sentOn: number;
  readonly costly: number;
}

type Part = Sums & { readonly latencies: readonly number[] };

function sumsOf(forks: readonly Fork[], policy: Policy): Part {
  const sums = { quality: 0, costUsd: 0, criticalErrors: 0, sentOn: 0, costly: 0 };
  const latencies = forks.map((fork) => {
    const outcome = outcomeOf(fork, policy(fork));
    sums.quality += outcome.quality;
    sums.costUsd += outcome.costUsd;
    sums.criticalErrors += outcome.criticalErrors;
    sums.sentOn += Number(outcome === fork.sentOn);
    sums.costly += fork.costly;
    return outcome.latencyMs;
  });
  return { ...sums, forks: forks.length, latencies };
}

function add(parts: readonly Sums[], divisor = 1): Sums {
  const total = (key: keyof Sums): number => sum(parts.map((part) => part[key])) / divisor;
  return {
    forks: total("forks"),
    quality: total("quality"),
    costUsd: total("costUsd"),
    criticalErrors: total("criticalErrors"),
    sentOn: total("sentOn"),
    costly: total("costly"),
  };
}

function meansOf(parts: readonly Sums[]): Sums {
  return add(parts, sum(parts.map(({ forks }) => forks)));
}

function totalsOfParts(parts: readonly Part[]): Totals {
  const latencies = ([] as number[]).concat(...parts.map((part) => part.latencies));
  const latencyMs = latencies.some(Number.isNaN) ? Number.NaN : quantile(latencies, 0.5);
  return { ...meansOf(parts), latencyMs };
}

export function totalsOf(forks: readonly Fork[], policy: Policy): Totals {
  return totalsOfParts([sumsOf(forks, policy)]);
}

/** For each threshold, the parts of its totals. Forks that go on at the same one are summed once. */
function sweep(forks: readonly Fork[], thresholds: readonly number[]): Part[][] {
  const lastKeptAt = ({ signal }: Fork): number =>
    thresholds.findLastIndex((threshold) => reaches(signal, threshold));
  const groups = [...groupBy(forks, lastKeptAt)].map(([last, own]) => ({
    last,
    kept: sumsOf(own, () => Number.NEGATIVE_INFINITY),
    sentOn: sumsOf(own, () => Number.POSITIVE_INFINITY),
  }));
  return thresholds.map((_, place) =>
    groups.map(({ last, kept, sentOn }) => (place <= last ? kept : sentOn)),
  );
}

export function totalsAt(forks: readonly Fork[], thresholds: readonly number[]): Totals[] {
  return sweep(forks, thresholds).map(totalsOfParts);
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
      return sweep(own, this.thresholds).map((parts) => add(parts));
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
