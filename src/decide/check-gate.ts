import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { documentsOf, meanScore, pairedDifferences } from "../report/document-scores.ts";
import { directionOf } from "../report/eval-description.ts";
import { type ScoredCase, type ScoredRun, scoreCase } from "../report/score-case.ts";
import { count, formatDifference, formatScore, listSome } from "../report/wording.ts";
import { mean } from "../stats/summary.ts";
import type { Baseline } from "../store/baseline-file.ts";
import { requireScore } from "./compare-runs.ts";
import { repeatNoise } from "./repeat-noise.ts";
import { brokenRows, newCriticalErrors, newSuspectPairs, type RowChange } from "./row-changes.ts";

export const DEFAULT_MAX_DROP = 0.01;
const TOLERANCE = 1e-9;

export interface GateRules {
  readonly baseline?: Baseline | undefined;
  readonly maxDrop?: number | undefined;
  /** The worst acceptable mean of each score: a ceiling where lower is better. */
  readonly minimums?: Readonly<Record<string, number>> | undefined;
}

export interface GateCheck {
  readonly name: string;
  readonly passed: boolean;
  readonly detail: string;
}

export interface GateResult {
  readonly verdict: "pass" | "regression" | "incomplete";
  readonly runId: string;
  readonly checks: readonly GateCheck[];
  readonly newCritical: readonly RowChange[];
  /** Pairs that pass under this comparator, and would not under the eval's second opinion. */
  readonly newSuspect: readonly RowChange[];
  readonly broken: readonly RowChange[];
  readonly fixed: readonly RowChange[];
  /** In the run and not the baseline, so they are not compared. */
  readonly newCases: readonly string[];
  /** In the baseline and not the run, or run on another document. */
  readonly missingCases: readonly string[];
}

/** Scores the baseline's predictions against the very labels that the run is scored on. */
function scoreBaseline(
  scoring: EvalScoring,
  comparator: Comparator,
  baseline: Baseline,
  run: ScoredRun,
): { cases: ScoredCase[]; missingCases: string[] } {
  if (baseline.eval !== scoring.evalId) {
    throw new InputError(
      `The baseline is of the eval "${baseline.eval}", and the run of "${scoring.evalId}". Choose another baseline.`,
    );
  }
  const documents = documentsOf(run.cases);
  const missing = new Set<string>();
  const cases = baseline.cases.flatMap(({ caseId, repeat, inputHash, output }): ScoredCase[] => {
    const [twin] = documents.get(caseId) ?? [];
    if (!twin || (twin.inputHash && inputHash && twin.inputHash !== inputHash)) {
      missing.add(caseId);
      return [];
    }
    const source = `The baseline's case "${caseId}"`;
    const parsed =
      output === undefined
        ? undefined
        : validate(scoring.outputSchema, output, source, "Save the baseline again.");
    return [
      { ...twin, repeat, ...scoreCase(scoring, comparator, { ...twin.data, output: parsed }) },
    ];
  });
  return { cases, missingCases: [...missing] };
}

function checkCompleteness({ run, cases }: ScoredRun, missingCases: readonly string[]): GateCheck {
  const notRun = cases.filter(({ status }) => status === "missing").map(({ caseId }) => caseId);
  const failed = cases.filter(({ status }) => status === "failed").map(({ caseId }) => caseId);
  const problems = [
    run.status !== "complete" && `The run is ${run.status}.`,
    cases.length === 0 && "The run has no labelled case.",
    cases.length > 0 && failed.length === cases.length && "Every case failed.",
    notRun.length > 0 && `Never ran: ${listSome(notRun)}.`,
    missingCases.length > 0 &&
      `In the baseline, but missing from the run or run on another document: ${listSome(missingCases)}.`,
  ].filter((problem) => problem !== false);
  const failures = failed.length > 0 ? ` Failed, and scored so: ${listSome(failed)}.` : "";
  const detail =
    problems.join(" ") || `All ${count(documentsOf(cases).size, "case")} ran.${failures}`;
  return { name: "complete", passed: problems.length === 0, detail };
}

function checkDrop(
  scoring: EvalScoring,
  before: readonly ScoredCase[],
  run: ScoredRun,
  maxDrop: number,
): GateCheck {
  const score = scoring.primaryScore;
  const documents = documentsOf(before);
  const after = run.cases.filter(({ caseId }) => documents.has(caseId));
  const pairs = pairedDifferences(documents, documentsOf(after), score);
  if (pairs.length === 0) return { name: score, passed: false, detail: "No case can be compared." };
  const [was, is] = [
    mean(pairs.map(({ first }) => first)),
    mean(pairs.map(({ second }) => second)),
  ];
  const noise = repeatNoise(before, after, score);
  const allowed = Math.max(maxDrop, noise);
  const reason = noise > maxDrop ? ", the run-to-run spread" : "";
  return {
    name: score,
    passed: directionOf(scoring, score) * (was - is) <= allowed + TOLERANCE,
    detail: `${formatScore(was)} to ${formatScore(is)} (${formatDifference(is - was)}) on ${count(pairs.length, "case")}; it may worsen by ${formatScore(allowed)}${reason}.`,
  };
}

function checkMinimum(
  scoring: EvalScoring,
  run: ScoredRun,
  score: string,
  limit: number,
): GateCheck {
  const reached = meanScore(run.cases, requireScore(scoring, score));
  const direction = directionOf(scoring, score);
  return {
    name: `${score} ${direction > 0 ? "at least" : "at most"} ${limit}`,
    passed: reached !== null && direction * (reached - limit) >= -TOLERANCE,
    detail: `It is ${formatScore(reached)}.`,
  };
}

/** The run must have been loaded with its data. */
export function checkGate(
  scoring: EvalScoring,
  comparator: Comparator,
  run: ScoredRun,
  { baseline, maxDrop = DEFAULT_MAX_DROP, minimums = {} }: GateRules,
): GateResult {
  const { cases, missingCases } = baseline
    ? scoreBaseline(scoring, comparator, baseline, run)
    : { cases: [], missingCases: [] };
  const [before, after] = [documentsOf(cases), documentsOf(run.cases)];
  const newCritical = newCriticalErrors(before, after);
  const completeness = checkCompleteness(run, missingCases);
  const checks = [completeness];
  if (baseline) {
    checks.push(checkDrop(scoring, cases, run, maxDrop), {
      name: "no new critical error",
      passed: newCritical.length === 0,
      detail: `${count(newCritical.length, "new critical error")}.`,
    });
  }
  for (const [score, limit] of Object.entries(minimums))
    checks.push(checkMinimum(scoring, run, score, limit));
  const isNew = (caseId: string): boolean => !before.has(caseId) && !missingCases.includes(caseId);
  return {
    verdict: !completeness.passed
      ? "incomplete"
      : checks.every(({ passed }) => passed)
        ? "pass"
        : "regression",
    runId: run.run.id,
    checks,
    newCritical,
    newSuspect: newSuspectPairs(before, after),
    broken: brokenRows(before, after),
    fixed: brokenRows(after, before),
    newCases: baseline ? [...after.keys()].filter(isNew) : [],
    missingCases,
  };
}
