import { createRandom, type Random } from "../src/core/random.ts";
import { casesToSettle } from "../src/stats/cases-to-settle.ts";
import { pairedP, SIGNIFICANCE } from "../src/stats/paired-test.ts";
import { mean } from "../src/stats/summary.ts";

const DOCUMENTS = 17;
const COMPARISONS = 20;
const TRIALS = 100;
/** Larger ones take long to simulate, and are where the formula is safest. */
const MOST_SIMULATED = 2_000;

/** How the scores of two runs may differ on a document. */
const DIFFERENCES: Readonly<Record<string, (random: Random) => number>> = {
  "all differ a little": (random) => 0.015 + 0.05 * random.normal(),
  "most are equal": (random) => (random.chance(0.7) ? 0 : 0.03 + 0.06 * random.normal()),
  "a few gain, none loses": (random) => (random.chance(0.2) ? 0.05 : 0),
  "some fail outright": (random) => (random.chance(0.08) ? 0.9 : 0.03 * random.normal()),
};

/** Draws as many documents as `compare` asks for from those that it saw, and tests them. */
function powersOf(name: string, draw: (random: Random) => number): number[] {
  const random = createRandom("settling", name);
  const powers: number[] = [];
  while (powers.length < COMPARISONS) {
    const seen = Array.from({ length: DOCUMENTS }, () => draw(random));
    const length = pairedP(seen) > SIGNIFICANCE ? casesToSettle(seen) : null;
    if (length === null || length > MOST_SIMULATED) continue;
    const isSettled = (): boolean =>
      pairedP(Array.from({ length }, () => random.pick(seen))) <= SIGNIFICANCE;
    powers.push(mean(Array.from({ length: TRIALS }, () => Number(isSettled()))));
  }
  return powers;
}

export async function run(): Promise<void> {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  console.table(
    Object.entries(DIFFERENCES).map(([differences, draw]) => {
      const powers = powersOf(differences, draw);
      const [least, most] = [Math.min(...powers), Math.max(...powers)].map(percent);
      return { differences, settled: percent(mean(powers)), least, most };
    }),
  );
  console.log(
    `${COMPARISONS} unclear comparisons of ${DOCUMENTS} documents a row, and ${TRIALS} trials of each. Target: 80% settled.`,
  );
}
