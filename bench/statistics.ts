import { resolveComparator } from "../src/core/comparator.ts";
import { createRandom, type Random } from "../src/core/random.ts";
import type { ReportedEval } from "../src/report/eval-description.ts";
import { buildLeaderboard } from "../src/report/leaderboard.ts";
import type { ScoredRun } from "../src/report/score-case.ts";
import { neverRan } from "../src/results/stored-case.ts";
import { meanInterval } from "../src/stats/mean-interval.ts";
import { pairedP, SIGNIFICANCE } from "../src/stats/paired-test.ts";
import { mean } from "../src/stats/summary.ts";

const DOCUMENTS = 17;
const TRIALS = 2_000;
const LEADERBOARD_TRIALS = 400;
const LEADERBOARD_RUNS = 8;
const LOSSES = [0.05, 0.1, 0.2];

/** Beta(shape, 1), with a share of total failures. */
interface Population {
  readonly shape: number;
  readonly zeros: number;
}

const POPULATIONS: readonly Population[] = [9, 19].flatMap((shape) =>
  [0, 0.05, 0.1].map((zeros) => ({ shape, zeros })),
);

function draw({ shape, zeros }: Population, random: Random): number[] {
  return Array.from({ length: DOCUMENTS }, () =>
    random.chance(zeros) ? 0 : random.next() ** (1 / shape),
  );
}

function share(trials: number, happens: () => boolean): number {
  return mean(Array.from({ length: trials }, () => Number(happens())));
}

function differences(first: readonly number[], second: readonly number[]): number[] {
  return second.map((score, index) => score - (first[index] ?? 0));
}

const SCORING: ReportedEval = {
  evalId: "simulated",
  version: "1",
  description: "",
  inputKind: "json",
  scores: { score: { label: "Score", direction: "higher", failed: 0 } },
  primaryScore: "score",
};

function toRun(scores: readonly number[], index: number): ScoredRun {
  const id = `run-${index}`;
  return {
    run: {
      id,
      eval: SCORING.evalId,
      strategy: id,
      strategyIds: [id],
      family: "custom",
      dataset: "",
      datasetPath: "",
      status: "complete",
      createdAt: "",
      includeDrafts: false,
      caseCount: scores.length,
      repeats: 1,
      modelsRequested: [],
      modelsAnswered: [],
      ocr: [],
      promptVersions: [],
    },
    cases: scores.map((score, place) => ({
      ...neverRan({ id: `case-${place}`, inputHash: null, labelled: true }, 0).facts,
      truthChanged: false,
      status: "ok",
      scores: { score },
      metrics: {},
      outcomes: {},
      errorKinds: {},
      criticalErrors: 0,
      suspectPairs: 0,
    })),
    unlabelled: [],
    warnings: [],
  };
}

/** Of runs that are equally good, so that every true gap is zero. */
function isAnyBehind(population: Population, random: Random): boolean {
  const runs = Array.from({ length: LEADERBOARD_RUNS }, () => draw(population, random));
  const { rows } = buildLeaderboard(SCORING, resolveComparator(undefined), runs.map(toRun));
  for (const { standing, gap } of rows) {
    if (gap && gap.high < 0 !== (standing === "behind")) {
      throw new Error(`A run is marked ${standing}, but its gap is ${gap.low} to ${gap.high}.`);
    }
  }
  return rows.some(({ standing }) => standing === "behind");
}

function simulate(population: Population): Record<string, string> {
  const { shape, zeros } = population;
  const random = createRandom("statistics", shape, zeros);
  const trueMean = ((1 - zeros) * shape) / (shape + 1);
  const intervals = Array.from({ length: TRIALS }, () => meanInterval(draw(population, random)));
  // The two pipelines are drawn independently, which is the hardest case for a paired test.
  const calledDifferent = (loss: number, trials: number): number =>
    share(trials, () => {
      const worse = draw(population, random).map((score) => score * (1 - loss / trueMean));
      return pairedP(differences(draw(population, random), worse)) <= SIGNIFICANCE;
    });
  const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;
  return {
    scores: `Beta(${shape},1), ${100 * zeros}% zeros`,
    coverage: percent(
      mean(intervals.map(({ low, high }) => Number(low <= trueMean && trueMean <= high))),
    ),
    width: mean(intervals.map(({ low, high }) => high - low)).toFixed(3),
    "false alarms": percent(calledDifferent(0, TRIALS)),
    "among 8 runs": percent(share(LEADERBOARD_TRIALS, () => isAnyBehind(population, random))),
    ...Object.fromEntries(
      LOSSES.map((loss) => [`power ${loss}`, percent(calledDifferent(loss, TRIALS / 4))]),
    ),
  };
}

export async function run(): Promise<void> {
  console.table(POPULATIONS.map(simulate));
  const error = (trials: number): string =>
    `±${(200 * Math.sqrt((SIGNIFICANCE * (1 - SIGNIFICANCE)) / trials)).toFixed(1)}%`;
  console.log(
    `${DOCUMENTS} documents, ${TRIALS} trials. Targets: coverage ≥ 93%, width ≤ 0.30, false alarms ≤ 5% (sampling error ${error(TRIALS)}, and ${error(LEADERBOARD_TRIALS)} for the ${LEADERBOARD_TRIALS} leaderboards).`,
  );
}
