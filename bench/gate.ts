import { resolveComparator } from "../src/core/comparator.ts";
import type { EvalScoring } from "../src/core/eval.ts";
import { createRandom, type Random } from "../src/core/random.ts";
import { toBaseline } from "../src/decide/baseline.ts";
import { checkGate } from "../src/decide/check-gate.ts";
import { recognitionScoring } from "../src/evals/recognition/scoring/recognition-scoring.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { type ScoredCase, type ScoredRun, scoreCase } from "../src/report/score-case.ts";
import type { RunSummary } from "../src/store/run-format.ts";
import { sampleRows } from "./sample-rows.ts";

const DOCUMENTS = 17;
const DEFAULT_TRIALS = 1_000;
/** Of the baseline, and of the new run. The first is the documented workflow. */
const REPEATS = [
  [5, 3],
  [3, 3],
  [5, 1],
  [1, 1],
] as const;

const scoring = recognitionScoring as EvalScoring;
const comparator = resolveComparator(scoring.comparators);

interface Pipeline {
  /** One row in each of the first documents is critical half the time. */
  readonly flakyRows?: number;
  /** One row in each of the last documents is always critical. */
  readonly steadyErrors?: number;
  /** The share of rows with a wrong digit. Some of those are critical, as the digit falls. */
  readonly slips?: number;
  /** The share of rows that are off by a power of ten, which is always critical. */
  readonly criticalSlips?: number;
  readonly crashes?: number;
}

type Scenario = readonly [name: string, baseline: Pipeline, changed?: Pipeline];

const SCENARIOS: readonly Scenario[] = [
  ["none: 4 rows critical half the time", { flakyRows: 4 }],
  ["none: 3% of rows slip", { slips: 0.03 }],
  ["none: 3% of rows slip, all critically", { criticalSlips: 0.03 }],
  ["none: 5% of calls crash", { crashes: 0.05 }],
  ["none: flaky rows, slips and crashes", { flakyRows: 4, slips: 0.03, crashes: 0.05 }],
  ["steady, then 6% of calls crash", {}, { crashes: 0.06 }],
  ["a steady critical error among flaky rows", { flakyRows: 4 }, { flakyRows: 4, steadyErrors: 1 }],
  ["slips from 3% to 8%", { slips: 0.03 }, { slips: 0.08 }],
  ["steady, then 1% slip critically", {}, { criticalSlips: 0.01 }],
];

function shifted(row: ResultRow): ResultRow {
  return { ...row, value: row.value?.replace(",", "") ?? null };
}

function misread(row: ResultRow, random: Random): ResultRow {
  const digits = [...(row.value ?? "")];
  const place = random.pick([...digits.keys()].filter((index) => digits[index] !== ","));
  digits[place] = String((Number(digits[place]) + random.integer(1, 9)) % 10);
  return { ...row, value: digits.join("") };
}

function answer(
  { flakyRows = 0, steadyErrors = 0, slips = 0, criticalSlips = 0, crashes = 0 }: Pipeline,
  rows: readonly ResultRow[],
  document: number,
  random: Random,
): { parameters: ResultRow[] } | undefined {
  if (random.chance(crashes)) return undefined;
  const isFirstWrong =
    document >= DOCUMENTS - steadyErrors || (document < flakyRows && random.chance(0.5));
  const parameters = rows.map((row, index) => {
    if ((index === 0 && isFirstWrong) || random.chance(criticalSlips)) return shifted(row);
    return random.chance(slips) ? misread(row, random) : row;
  });
  return { parameters };
}

function simulateRun(
  pipeline: Pipeline,
  truths: readonly ResultRow[][],
  repeats: number,
  random: Random,
): ScoredRun {
  const cases = truths.flatMap((rows, document) =>
    Array.from({ length: repeats }, (_, repeat): ScoredCase => {
      const output = answer(pipeline, rows, document, random);
      const data = { output, truth: { parameters: rows } };
      return {
        caseId: `case-${document}`,
        repeat,
        status: output ? "ok" : "failed",
        error: output ? undefined : { kind: "crash", message: "It crashed." },
        inputHash: null,
        metadata: {},
        truthHash: null,
        truthChanged: false,
        cost: { usd: 0, knownUsd: 0 },
        latencyMs: 0,
        cached: false,
        replayed: false,
        data,
        ...scoreCase(scoring, comparator, data),
      };
    }),
  );
  const run = { id: "simulated", eval: scoring.evalId, status: "complete" } as RunSummary;
  return { run, cases, unlabelled: [], warnings: [] };
}

/** The share of trials that the gate fails, and the share in which it asks for more repeats. */
export function simulateGate(
  [name, before, after = before]: Scenario,
  [baselineRepeats, runRepeats]: readonly [number, number],
  trials: number,
): { failed: number; warned: number } {
  const random = createRandom("gate", name, baselineRepeats, runRepeats);
  const outcomes = Array.from({ length: trials }, () => {
    const truths = Array.from({ length: DOCUMENTS }, () => sampleRows(random));
    const baseline = toBaseline(simulateRun(before, truths, baselineRepeats, random));
    const run = simulateRun(after, truths, runRepeats, random);
    const { verdict, warnings } = checkGate(scoring, comparator, run, { baseline });
    return { hasFailed: verdict !== "pass", hasWarned: warnings.length > 0 };
  });
  return {
    failed: outcomes.filter(({ hasFailed }) => hasFailed).length / trials,
    warned: outcomes.filter(({ hasWarned }) => hasWarned).length / trials,
  };
}

export async function run([given]: string[]): Promise<void> {
  const trials = Number(given ?? DEFAULT_TRIALS);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const rows = SCENARIOS.map((scenario) => {
    const cells = REPEATS.map((repeats, index) => {
      const { failed, warned } = simulateGate(scenario, repeats, index > 0 ? trials / 4 : trials);
      return [repeats.join(" and "), `${percent(failed)} (${percent(warned)})`];
    });
    return [scenario[0], Object.fromEntries(cells)];
  });
  console.table(Object.fromEntries(rows));
  const error = 2 * Math.sqrt((0.05 * 0.95) / trials);
  console.log(
    `How often the gate fails (and asks for more repeats), by the repeats of baseline and run: ${DOCUMENTS} documents of 20 rows, ${trials} trials at 5 and 3 and a quarter of that otherwise. Targets at 5 and 3: ≤ 5% with no change (sampling error ±${percent(error)}), ≥ 90% with one.`,
  );
}
