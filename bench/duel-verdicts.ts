import { resolveComparator } from "../src/core/comparator.ts";
import type { BenchmarkEvalDefinition } from "../src/core/eval.ts";
import { createRandom, type Random } from "../src/core/random.ts";
import type { Ruling } from "../src/core/ruling.ts";
import { type DuelVerdict, judgeDuel } from "../src/decide/duel/duel-verdict.ts";
import { type Contestant, findDifferences } from "../src/decide/duel/find-differences.ts";
import { type Evidence, lineUp, turnsWithin } from "../src/decide/duel/lineup.ts";
import { openQuestions } from "../src/decide/duel/put-questions.ts";
import { refereeOf } from "../src/decide/duel/referee.ts";
import { recognitionEval } from "../src/evals/recognition/definition.ts";
import { ANALYTES } from "../src/lab/analytes/catalogue.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { scoreCase } from "../src/report/score-case.ts";
import { pairedP } from "../src/stats/paired-test.ts";
import { mean, quantile } from "../src/stats/summary.ts";
import { sha256 } from "../src/store/hash.ts";

const DOCUMENTS = 500;
const MOST_RULINGS = 315;
const PLAN = { seed: 0, budget: 300, plannedBudget: 300, openedAt: "" };

const definition = recognitionEval as BenchmarkEvalDefinition;
const comparator = resolveComparator(definition.comparators, { preset: "clinical" });
const referee = refereeOf(definition, comparator);

/** The chance that a row of one document is wrong. At 1, the pipeline fails on it. */
type Pipeline = (random: Random) => number;

/** The rate is gamma-distributed. The lower the shape, the more the errors cluster. */
const clustered =
  (rate: number, shape = 2): Pipeline =>
  (random) => {
    const draws = Array.from({ length: shape }, () => -Math.log(1 - random.next()));
    return Math.min(0.99, rate * mean(draws));
  };

/** All of its errors are in one document in five. */
const bunched =
  (rate: number): Pipeline =>
  (random) =>
    random.chance(0.2) ? 5 * rate : 0;

const crashing =
  (rate: number): Pipeline =>
  (random) =>
    Number(random.chance(rate));

interface Scenario {
  readonly title: string;
  readonly pipelines: readonly [Pipeline, Pipeline];
  /** B's true gain. */
  readonly gain: number;
  readonly trials: number;
}

const SCENARIOS: readonly Scenario[] = [
  { title: "2.5% each", pipelines: [clustered(0.025), clustered(0.025)], gain: 0, trials: 1000 },
  {
    title: "2.5% each, bunched",
    pipelines: [bunched(0.025), bunched(0.025)],
    gain: 0,
    trials: 400,
  },
  {
    title: "2.5% each, A by failing",
    pipelines: [crashing(0.025), clustered(0.025)],
    gain: 0,
    trials: 400,
  },
  {
    title: "3% against 2%",
    pipelines: [clustered(0.03), clustered(0.02)],
    gain: 0.01,
    trials: 1000,
  },
  {
    title: "3% against 2%, shape 1",
    pipelines: [clustered(0.03, 1), clustered(0.02, 1)],
    gain: 0.01,
    trials: 400,
  },
  {
    title: "3% against 2%, bunched",
    pipelines: [bunched(0.03), bunched(0.02)],
    gain: 0.01,
    trials: 400,
  },
];

function drawTruth(random: Random): ResultRow[] {
  const first = random.integer(0, ANALYTES.length - 30);
  return ANALYTES.slice(first, first + random.integer(8, 29)).map(({ id, names }) => ({
    name: names.en[0] ?? id,
    value: random.between(1, 200).toFixed(1),
    unit: "mg/dl",
    range: "20 - 180",
  }));
}

/** A wrong row is missed or has another value, which is never the other pipeline's. */
function read(truth: readonly ResultRow[], rate: number, side: number, random: Random): Contestant {
  if (rate === 1) return { status: "failed", rows: [] };
  const rows = truth.flatMap((row) => {
    if (!random.chance(rate)) return row;
    return random.chance(0.3) ? [] : { ...row, value: `${side + 1}${row.value}` };
  });
  return { status: "ok", rows };
}

interface Trial {
  /** When the user stops: at the first verdict, or when the budget is spent. */
  readonly last: DuelVerdict;
  readonly rulings: number;
  readonly wasAlwaysCovered: boolean;
  /** The sign of what `compare` finds, with as many rows labelled as whole documents. */
  readonly byLabels: number;
}

function runTrial({ title, pipelines, gain }: Scenario, trial: number): Trial {
  const random = createRandom("duel", title, trial);
  const truths = Array.from({ length: DOCUMENTS }, () => drawTruth(random));
  const documents = truths.map((truth, index) => {
    const sides = [
      read(truth, pipelines[0](random), 0, random),
      read(truth, pipelines[1](random), 1, random),
    ] as const;
    const entry = { caseId: `${index}`, hash: `${trial}-${index}`, metadata: {}, sides };
    return findDifferences(referee, entry, sha256);
  });
  const rulings = new Map<string, Ruling[]>();
  const evidence: Evidence = {
    labelOf: () => undefined,
    rulingsOn: ({ hash }) => rulings.get(hash) ?? [],
  };
  const turns = lineUp(referee, documents, evidence, PLAN);
  let last: DuelVerdict = judgeDuel(documents, turns, PLAN);
  let wasAlwaysCovered = true;
  for (const [place, turn] of turnsWithin(turns, PLAN.budget).entries()) {
    if (last.verdict !== "pending") break;
    for (const { id, caseId, options } of openQuestions([turn], Number.POSITIVE_INFINITY)) {
      const isRight = (option: Partial<ResultRow> | null): boolean =>
        truths[Number(caseId)]?.some(
          ({ name, value }) => name === option?.name && value === option.value,
        ) === true;
      const right = ([0, 1] as const).filter((index) => isRight(options[index]));
      const document = `${trial}-${caseId}`;
      const ruling = { eval: "", document, question: id, options, copy: 0, right, by: "", at: "1" };
      rulings.set(document, [ruling, ...(rulings.get(document) ?? [])]);
    }
    // Only this document has changed. The user looks after each.
    const ruled = turn.standings.map(({ document }) => document);
    turns.splice(place, 1, ...lineUp(referee, ruled, evidence, PLAN));
    last = judgeDuel(documents, turns, PLAN);
    wasAlwaysCovered &&= last.low <= gain && gain <= last.high;
  }

  const differences: number[] = [];
  let labelled = 0;
  for (const [index, parameters] of truths.entries()) {
    if (labelled >= MOST_RULINGS) break;
    labelled += parameters.length;
    const [a = 0, b = 0] = (documents[index]?.sides ?? []).map(({ status, rows }) => {
      const output = status === "ok" ? { parameters: rows } : undefined;
      return scoreCase(definition, comparator, { output, truth: { parameters } }).scores.rows_right;
    });
    differences.push(b - a);
  }
  const byLabels = pairedP(differences) <= 0.05 ? Math.sign(mean(differences)) : 0;
  return { last, rulings: last.spent, wasAlwaysCovered, byLabels };
}

export async function run(): Promise<void> {
  for (const scenario of SCENARIOS) {
    const results = Array.from({ length: scenario.trials }, (_, trial) =>
      runTrial(scenario, trial),
    );
    const share = (test: (result: Trial) => boolean): string =>
      `${((100 * results.filter(test).length) / results.length).toFixed(1)}%`;
    const isCalled = ({ last }: Trial): boolean => ["better", "worse"].includes(last.verdict);
    const isFound = ({ last, rulings }: Trial): boolean =>
      last.verdict === "better" && rulings <= MOST_RULINGS;
    const median = quantile(
      results.map(({ rulings }) => rulings),
      0.5,
    );
    const found =
      scenario.gain === 0
        ? `called different ${share(isCalled)} (target ≤ 5%)`
        : `found ${share(isFound)} (target ≥ 70%), by whole documents ${share(({ byLabels }) => byLabels > 0)}`;
    const covered = `covered at every look ${share((result) => result.wasAlwaysCovered)} (target ≥ 93%)`;
    console.log(
      `${scenario.title}, ${scenario.trials} trials: ${found}; ${covered}; median ${median} rulings`,
    );
  }
}
