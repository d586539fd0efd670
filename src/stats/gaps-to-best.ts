import { createRandom } from "../core/random.ts";
import {
  DEFAULT_SEED,
  MOST_SAMPLED,
  pairedDifference,
  SIGNIFICANCE,
  subsetTotals,
  TOLERANCE,
} from "./paired-test.ts";

/*
 * The best run is picked after seeing the scores, so any pair of runs might have been the one
 * compared. Multiplying p by the number of pairs would allow for that, but it treats pairs that
 * share a run as unrelated, and charges for pairs that differ on too few documents to raise an
 * alarm. Westfall and Young's correction flips the same documents in every pair, and so finds how
 * small the smallest p of all the pairs comes out by chance.
 */

const BLOCK_SIZE = 8;
/** Up to here every way to flip the documents is counted. */
const MOST_ENUMERATED = 12;
const SAMPLED_FLIPS = 2 ** 11;

/** A run's score for each document, in one order for all runs. Undefined where it has none. */
export type DocumentScores = readonly (number | undefined)[];

export interface Gap {
  /** This run's mean less the best's, on the documents that both have a score for. */
  readonly difference: number;
  /** Corrected like `p`, so it leaves out zero exactly when `p` is significant. */
  readonly low: number;
  readonly high: number;
  readonly p: number;
  /** Documents on which it scores above the best, and below. */
  readonly above: number;
  readonly below: number;
}

function differencesOf(first: DocumentScores, second: DocumentScores): (number | undefined)[] {
  return first.map((score, index) => {
    const other = second[index];
    return score === undefined || other === undefined ? undefined : other - score;
  });
}

/** For each block of documents, a byte a flip whose bits say which of them it turns. */
function drawFlips(documents: number, seed: number): Uint8Array[] {
  const random = createRandom("flips", seed);
  const isEnumerated = documents <= MOST_ENUMERATED;
  return Array.from({ length: Math.ceil(documents / BLOCK_SIZE) }, (_, block) => {
    const ways = 2 ** Math.min(BLOCK_SIZE, documents - block * BLOCK_SIZE);
    return new Uint8Array(isEnumerated ? 2 ** documents : SAMPLED_FLIPS).map((_, flip) =>
      isEnumerated ? flip >> (block * BLOCK_SIZE) : Math.floor(random.next() * ways),
    );
  });
}

/** How many of the sorted values are below the limit. */
function countBelow(sorted: Float64Array, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The p that one pair would have had under each flip. */
function flippedPValues(
  differences: readonly number[],
  flips: readonly Uint8Array[],
): Float64Array {
  const totals = new Float64Array(flips[0]?.length ?? 0);
  for (const [block, turned] of flips.entries()) {
    const { sums } = subsetTotals(differences.slice(block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE));
    const whole = sums.at(-1) ?? 0;
    for (let flip = 0; flip < totals.length; flip++) {
      totals[flip] = (totals[flip] ?? 0) + whole - 2 * (sums[turned[flip] ?? 0] ?? 0);
    }
  }
  const sizes = totals.map(Math.abs);
  const sorted = sizes.toSorted();
  return sizes.map((size) => 1 - countBelow(sorted, size - TOLERANCE) / sorted.length);
}

/** The smallest p of any pair under each flip, sorted. */
function smallestPValues(runs: readonly DocumentScores[], seed: number): Float64Array {
  const flips = drawFlips(runs[0]?.length ?? 0, seed);
  const smallest = new Float64Array(flips[0]?.length ?? 0).fill(1);
  for (const [index, first] of runs.entries()) {
    for (const second of runs.slice(index + 1)) {
      const differences = differencesOf(first, second).map((difference) => difference ?? 0);
      const pValues = flippedPValues(differences, flips);
      for (let flip = 0; flip < smallest.length; flip++) {
        smallest[flip] = Math.min(smallest[flip] ?? 1, pValues[flip] ?? 1);
      }
    }
  }
  return smallest.sort();
}

interface Correction {
  /** The largest p of a single pair that is significant once corrected. */
  readonly level: number;
  correct(p: number): number;
}

function correctionFor(runs: readonly DocumentScores[], seed: number): Correction {
  const pairs = (runs.length * (runs.length - 1)) / 2;
  const documents = runs[0]?.length ?? 0;
  // Bonferroni's correction always holds. With many documents it costs little, and is far quicker.
  if (pairs === 1 || documents === 0 || documents > MOST_SAMPLED) {
    return { level: SIGNIFICANCE / pairs, correct: (p) => Math.min(1, p * pairs) };
  }
  const smallest = smallestPValues(runs, seed);
  const tooCommon = smallest[Math.floor(SIGNIFICANCE * smallest.length)] ?? 0;
  return {
    level: Math.min(SIGNIFICANCE, Math.max(SIGNIFICANCE / pairs, tooCommon - 2 * TOLERANCE)),
    correct(p) {
      const byChance = countBelow(smallest, p + TOLERANCE) / smallest.length;
      return Math.min(p * pairs, Math.max(p, byChance));
    },
  };
}

function gapBetween(
  first: DocumentScores,
  second: DocumentScores,
  { level, correct }: Correction,
  seed: number,
): Gap | null {
  const differences = differencesOf(first, second).filter((value) => value !== undefined);
  if (differences.length === 0) return null;
  const { difference, low, high, p } = pairedDifference(differences, seed, level);
  const above = differences.filter((value) => value > TOLERANCE).length;
  const below = differences.filter((value) => value < -TOLERANCE).length;
  return { difference, low, high, p: correct(p), above, below };
}

/** Each run after the first against the first, which is the best. Null without a paired document. */
export function gapsToBest(runs: readonly DocumentScores[], seed = DEFAULT_SEED): (Gap | null)[] {
  const [best, ...others] = runs;
  if (!best || others.length === 0) return [];
  const correction = correctionFor(runs, seed);
  return others.map((scores) => gapBetween(best, scores, correction, seed));
}

/** Each run against every one before it, by their places. Those to the first are `gapsToBest`. */
export function gapsOfAllPairs(
  runs: readonly DocumentScores[],
  seed = DEFAULT_SEED,
): { first: number; second: number; gap: Gap }[] {
  if (runs.length < 2) return [];
  const correction = correctionFor(runs, seed);
  return runs.flatMap((better, first) =>
    runs.flatMap((worse, second) => {
      const gap = second > first && gapBetween(better, worse, correction, seed);
      return gap ? { first, second, gap } : [];
    }),
  );
}
