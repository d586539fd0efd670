import { createRandom, type Random } from "../src/core/random.ts";
import { reaches } from "../src/core/signals.ts";
import { triageCurve, type Unit } from "../src/decide/triage/triage-curve.ts";
import { mean } from "../src/stats/summary.ts";

const DEFAULT_TRIALS = 500;
const SIZES = [17, 250, 500, 1000];
const MAX_ERROR = 0.02;
/** Enough documents to stand for the truth. */
const POPULATION = 100_000;
/** Signals are whole steps, so that a threshold's true error can be looked up. */
const STEPS = 200;

type Scenario = (random: Random) => Unit[];

/** A wrong row's signal is lower than a right one's by `separation`, in standard deviations. */
function documentOf(random: Random, errorRate: number, separation: number): Unit[] {
  return Array.from({ length: random.integer(8, 29) }, () => {
    const isWrong = random.chance(errorRate);
    const strength = random.normal() - (isWrong ? separation : 0);
    return { signal: Math.round(STEPS / (1 + Math.exp(-strength))), isWrong, isCritical: false };
  });
}

const SCENARIOS: Readonly<Record<string, Scenario>> = {
  "One document in five is hard, and the signal is good": (random) =>
    documentOf(random, random.chance(0.2) ? 0.25 : 0.005, 2),
  "The same, with a weak signal": (random) =>
    documentOf(random, random.chance(0.2) ? 0.25 : 0.005, 0.7),
  "1% of documents are wrong throughout, and the signal does not see it": (random) =>
    random.chance(0.01) ? documentOf(random, 1, 0) : documentOf(random, 0.04, 2),
  "2.2% are, and nothing else is wrong, so no threshold is safe": (random) =>
    documentOf(random, random.chance(0.022) ? 1 : 0, 0),
  "The same share of rows, but only the longest documents fail": (random) => {
    const rows = documentOf(random, 0, 0);
    const isWrong = rows.length >= 27 && random.chance(0.107);
    return rows.map((row) => ({ ...row, isWrong }));
  },
  "2.1% of rows are wrong, in clusters, and the signal is noise": (random) =>
    documentOf(random, random.chance(0.1) ? 0.21 : 0, 0),
};

function trueErrors(scenario: Scenario, random: Random): number[] {
  const counts = Array.from({ length: STEPS + 1 }, () => ({ rows: 0, wrong: 0 }));
  for (let document = 0; document < POPULATION; document++) {
    for (const { signal = 0, isWrong } of scenario(random)) {
      const count = counts[signal];
      if (!count) continue;
      count.rows++;
      count.wrong += Number(isWrong);
    }
  }
  return counts.map((_, threshold) => {
    const accepted = counts.filter((_, signal) => reaches(signal, threshold));
    return mean(accepted.map(({ wrong }) => wrong)) / mean(accepted.map(({ rows }) => rows));
  });
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** `npm run bench -- triage TRIALS` */
export async function run([trialCount]: string[]): Promise<void> {
  const trials = Number(trialCount ?? DEFAULT_TRIALS);
  console.log(`At most ${percent(MAX_ERROR)} may be wrong. ${trials} trials each.`);
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    const errors = trueErrors(scenario, createRandom("population", name));
    console.log(`\n${name}`);
    for (const size of SIZES) {
      const advice = Array.from({ length: trials }, (_, trial) => {
        const random = createRandom("triage", name, size, trial);
        const documents = Array.from({ length: size }, () => scenario(random));
        return triageCurve(documents, MAX_ERROR, 1).recommended;
      }).filter((recommended) => recommended !== null);
      const unsafe = advice.filter(({ threshold }) => (errors[threshold] ?? 1) > MAX_ERROR).length;
      const accepted = advice.length > 0 ? percent(mean(advice.map((one) => one.accepted))) : "n/a";
      console.log(
        `  ${size} documents: unsafe ${percent(unsafe / trials)} (target ≤ 5%), recommended ${percent(advice.length / trials)}, accepting ${accepted}`,
      );
    }
  }
}
