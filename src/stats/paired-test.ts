import { createRandom } from "../core/random.ts";
import { studentQuantile, studentTail } from "./distributions.ts";
import { mean, sum, valueAtRank, variance } from "./summary.ts";

/*
 * If two pipelines are equally good, each document's difference is as likely to have the other
 * sign. The sign-flip test counts how often flipping would give a mean as far from zero, and so
 * assumes nothing about the shape of the scores. Flipping a subset moves the mean outwards exactly
 * when that subset's own mean has the opposite sign, so p and the interval are both read from the
 * means of subsets, and cannot disagree.
 */

export const SIGNIFICANCE = 0.05;
/** How often a difference must be found to count as detectable. */
export const POWER = 0.8;
/** With fewer, the test can never reach significance. */
export const FEWEST_TELLING_CASES = 6;
export const DEFAULT_SEED = 1;

/** Up to here every subset is counted. */
const MOST_ENUMERATED = 17;
const SAMPLED_SUBSETS = 9_999;
const BLOCK_SIZE = 12;
/** Beyond this many documents that differ, the t distribution is as good and far quicker. */
export const MOST_SAMPLED = 200;
/** Differences this small are rounding. */
export const TOLERANCE = 1e-12;

export interface PairedDifference {
  readonly difference: number;
  readonly low: number;
  readonly high: number;
  readonly p: number;
  /** What this many documents would detect four times in five. Null if it cannot be estimated. */
  readonly smallestDetectable: number | null;
}

/** Of every subset, at the index whose bits say which values it holds. */
export function subsetTotals(values: readonly number[]): { sums: Float64Array; sizes: Uint8Array } {
  const sums = new Float64Array(2 ** values.length);
  const sizes = new Uint8Array(sums.length);
  for (const [index, value] of values.entries()) {
    const half = 2 ** index;
    for (let subset = 0; subset < half; subset++) {
      sums[half + subset] = (sums[subset] ?? 0) + value;
      sizes[half + subset] = (sizes[subset] ?? 0) + 1;
    }
  }
  return { sums, sizes };
}

/** Without the empty subset, which stands for the data as they are. */
function allSubsetMeans(values: readonly number[]): Float64Array {
  const { sums, sizes } = subsetTotals(values);
  for (let subset = 1; subset < sums.length; subset++) {
    sums[subset] = (sums[subset] ?? 0) / (sizes[subset] ?? 1);
  }
  return sums.subarray(1);
}

/** A subset is drawn a block of values at a time, since looking a block up is quicker than adding it. */
function sampledSubsetMeans(values: readonly number[], seed: number): Float64Array {
  const random = createRandom("subsets", seed);
  const totals = new Float64Array(SAMPLED_SUBSETS);
  const counts = new Uint32Array(SAMPLED_SUBSETS);
  for (let start = 0; start < values.length; start += BLOCK_SIZE) {
    const { sums, sizes } = subsetTotals(values.slice(start, start + BLOCK_SIZE));
    for (let sample = 0; sample < SAMPLED_SUBSETS; sample++) {
      const subset = Math.floor(random.next() * sums.length);
      totals[sample] = (totals[sample] ?? 0) + (sums[subset] ?? 0);
      counts[sample] = (counts[sample] ?? 0) + (sizes[subset] ?? 0);
    }
  }
  return totals.map((total, sample) => total / (counts[sample] || 1));
}

function subsetMeans(differences: readonly number[], seed: number): Float64Array {
  // Sorted, so that the result does not depend on the order of the documents.
  const values = differences.toSorted((first, second) => first - second);
  return values.length <= MOST_ENUMERATED
    ? allSubsetMeans(values)
    : sampledSubsetMeans(values, seed);
}

function pFromSubsets(means: Float64Array): number {
  let atMostZero = 1;
  let atLeastZero = 1;
  for (const value of means) {
    if (value <= TOLERANCE) atMostZero++;
    if (value >= -TOLERANCE) atLeastZero++;
  }
  return Math.min(1, (2 * Math.min(atMostZero, atLeastZero)) / (means.length + 1));
}

/** Hoeffding's bound on the exact p, which reaches below what sampling can show. */
function pBound(differences: readonly number[]): number {
  const squares = sum(differences.map((value) => value * value));
  return squares > TOLERANCE ? 2 * Math.exp(-(sum(differences) ** 2) / (2 * squares)) : 1;
}

function differing(differences: readonly number[]): number[] {
  return differences.filter((value) => Math.abs(value) > TOLERANCE);
}

function standardError(differences: readonly number[]): number {
  return Math.sqrt(variance(differences) / differences.length);
}

/** Two-sided. Documents that do not differ have no bearing on it. */
export function pairedP(differences: readonly number[], seed = DEFAULT_SEED): number {
  const values = differing(differences);
  if (values.length > MOST_SAMPLED) {
    return studentTail(mean(differences) / standardError(differences), differences.length - 1);
  }
  return Math.min(pFromSubsets(subsetMeans(values, seed)), pBound(values));
}

function smallestDetectable(differences: readonly number[]): number | null {
  const isEverSignificant = 2 / 2 ** differences.length <= SIGNIFICANCE;
  if (!isEverSignificant || standardError(differences) < TOLERANCE) return null;
  const freedom = differences.length - 1;
  const multiple = studentQuantile(1 - SIGNIFICANCE / 2, freedom) + studentQuantile(POWER, freedom);
  return multiple * standardError(differences);
}

/** How far from the mean difference a true one could be before `pBound` rules it out. */
function boundMargin(differences: readonly number[], level: number): number {
  const [cases, limit] = [differences.length, 2 * Math.log(2 / level)];
  if (cases <= limit) return Number.POSITIVE_INFINITY;
  return standardError(differences) * Math.sqrt((limit * (cases - 1)) / (cases - limit));
}

/** For one difference a document, each between -1 and 1. The interval holds what `level` allows. */
export function pairedDifference(
  differences: readonly number[],
  seed = DEFAULT_SEED,
  level = SIGNIFICANCE,
): PairedDifference {
  const difference = mean(differences);
  const common = { difference, smallestDetectable: smallestDetectable(differences) };
  if (differing(differences).length > MOST_SAMPLED) {
    const multiple = studentQuantile(1 - level / 2, differences.length - 1);
    const margin = multiple * standardError(differences);
    return {
      ...common,
      low: difference - margin,
      high: difference + margin,
      p: pairedP(differences),
    };
  }
  const means = subsetMeans(differences, seed);
  const outside = Math.floor(((means.length + 1) * level) / 2);
  // With five documents or fewer no result is rare enough, and any difference remains possible.
  const [low = -1, high = 1] =
    outside > 0
      ? [valueAtRank(means, outside - 1), valueAtRank(means, means.length - outside)]
      : [];
  const margin = boundMargin(differences, level);
  return {
    ...common,
    low: Math.max(low, difference - margin),
    high: Math.min(high, difference + margin),
    p: Math.min(pFromSubsets(means), pBound(differences)),
  };
}
