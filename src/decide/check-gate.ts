import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { countPerPass, documentsOf } from "../report/document-scores.ts";
import { directionOf } from "../report/eval-description.ts";
import type { HeldOutCases } from "../report/held-out.ts";
import type { CaseFacts, ScoredCase, ScoredRun } from "../report/score-case.ts";
import { count, formatDifference, formatScore, listSome } from "../report/wording.ts";
import { pairedP } from "../stats/paired-test.ts";
import { mean } from "../stats/summary.ts";
import type { Baseline } from "../store/baseline-file.ts";
import type { RunSummary } from "../store/run-format.ts";
import { isUnfinished, scoreBaseline } from "./baseline.ts";
import { type Comparison, verdictOf } from "./compare-runs.ts";
import { type AcceptedError, type CriticalChanges, criticalChanges } from "./critical-changes.ts";
import { checkDuel, duelProblems, type GatedDuel } from "./gate-duel.ts";
import {
  checkLimits,
  figuresOf,
  type GateCheck,
  growthWarnings,
  TOLERANCE,
} from "./gate-limits.ts";
import { DEFAULT_MAX_DROP, type GatePolicy } from "./gate-policy.ts";
import { repeatAdvice } from "./repeat-advice.ts";
import { shiftOf } from "./repeat-noise.ts";
import { brokenRows, newSuspectPairs, type RowChange } from "./row-changes.ts";

/** A baseline that never slipped shows only that slips are rare, not that there are none. */
const FEWEST_UNSTEADY_ERRORS = 1;

export interface GateRules extends GatePolicy {
  readonly baseline?: Baseline | undefined;
  readonly duel?: GatedDuel | undefined;
}

/** The run beside its baseline as `compare` sees them, whatever the policy makes of that. */
export interface Overall extends Pick<Comparison, "verdict" | "score" | "difference" | "p"> {
  readonly criticalErrors: { readonly before: number; readonly after: number };
}

export interface GateOutcome {
  /** `regression` is any failed check of a finished run, even of one that is better `overall`. */
  readonly verdict: "pass" | "regression" | "incomplete";
  readonly runId: string;
  /** Null without a baseline. */
  readonly overall: Overall | null;
  readonly checks: readonly GateCheck[];
  readonly newCritical: readonly RowChange[];
  /** New critical errors that the policy has an exception for. */
  readonly accepted: readonly AcceptedError[];
  /** Critical errors that the baseline never had, and that too few repeats have to be called new. */
  readonly unsteadyCritical: readonly RowChange[];
  /** Pairs that pass under this comparator, and would not under the eval's second opinion. */
  readonly newSuspect: readonly RowChange[];
  readonly broken: readonly RowChange[];
  readonly fixed: readonly RowChange[];
  /** In the run and not the baseline, so they are not compared. */
  readonly newCases: readonly string[];
  /** In the baseline and not the run, or run on another document. */
  readonly missingCases: readonly string[];
  readonly warnings: readonly string[];
}

/** Which run was checked, so that an old, replayed or partial one cannot pass unnoticed. */
export interface GatedRun
  extends Pick<RunSummary, "id" | "name" | "strategy" | "dataset" | "createdAt" | "repeats"> {
  /** The cases that were checked: the labelled ones, and with a duel the others too. */
  readonly cases: number;
  /** Those of them of which some stage came from the cache. */
  readonly cached: number;
  /** Those of them with a repeat for which nothing at all was called. */
  readonly replayed: number;
  /** The dataset's verified cases that were not checked. */
  readonly unchecked: readonly string[];
}

export interface GateResult extends GateOutcome {
  readonly run: GatedRun;
  readonly baseline: { readonly runId: string; readonly repeats: number } | null;
  readonly heldOut: HeldOutCases | null;
  readonly duel?: GatedDuel | undefined;
}

type Cases = readonly ScoredCase[];

function checkCompleteness(
  { run, cases: labelled, unlabelled }: ScoredRun,
  missingCases: readonly string[],
  duel: GatedDuel | undefined,
): GateCheck {
  const cases: readonly CaseFacts[] = duel ? [...labelled, ...unlabelled] : labelled;
  const idsOf = (test: (scored: CaseFacts) => boolean): string[] =>
    cases.filter(test).map(({ caseId }) => caseId);
  const notRun = idsOf(({ status }) => status === "missing");
  const outages = idsOf((scored) => scored.status === "failed" && isUnfinished(scored));
  const failed = idsOf(({ status }) => status === "failed");
  const isResumable = run.status !== "running" && cases.some(isUnfinished);
  const problems = [
    run.status !== "complete" && `The run is ${run.status}.`,
    cases.length === 0 && "The run has no labelled case. To gate it by rulings, add --duel.",
    ...(duel ? duelProblems(duel) : []),
    cases.length > 0 && failed.length === cases.length && "Every case failed.",
    notRun.length > 0 && `Never ran: ${listSome(notRun)}.`,
    outages.length > 0 && `A service was down or refused the key for: ${listSome(outages)}.`,
    isResumable && `Finish it with "recbench run --resume ${run.id}", then gate it again.`,
    missingCases.length > 0 &&
      `In the baseline, but missing from the run or run on another document: ${listSome(missingCases)}.`,
  ].filter((problem) => problem !== false);
  const failures = failed.length > 0 ? ` Failed, and scored so: ${listSome(failed)}.` : "";
  const detail =
    problems.join(" ") || `All ${count(new Set(idsOf(() => true)).size, "case")} ran.${failures}`;
  return { name: "complete", passed: problems.length === 0, detail };
}

function checkDrop(scoring: EvalScoring, before: Cases, after: Cases, maxDrop: number): GateCheck {
  const name = scoring.primaryScore;
  const shift = shiftOf(before, after, ({ scores }) => scores[name]);
  const documents = shift.differences.length;
  if (documents === 0) return { name, passed: false, detail: "No case can be compared." };
  const [was, is] = [shift.before / documents, shift.after / documents];
  const allowed = Math.max(maxDrop, shift.noise / documents);
  const reason = allowed > maxDrop ? ", the baseline's run-to-run spread" : "";
  return {
    name,
    passed: directionOf(scoring, name) * (was - is) <= allowed + TOLERANCE,
    detail: `${formatScore(was)} to ${formatScore(is)} (${formatDifference(is - was)}) on ${count(documents, "case")}; it may worsen by ${formatScore(allowed)}${reason}.`,
  };
}

/** A baseline that sometimes crashes has so wide a spread that worse answers could hide in it. */
function checkDrops(
  scoring: EvalScoring,
  before: Cases,
  after: Cases,
  { maxDrop = DEFAULT_MAX_DROP }: GatePolicy,
): GateCheck[] {
  const whole = checkDrop(scoring, before, after, maxDrop);
  const isAnswered = ({ status }: ScoredCase): boolean => status === "ok";
  if (before.every(isAnswered)) return [whole];
  const answers = checkDrop(scoring, before.filter(isAnswered), after.filter(isAnswered), maxDrop);
  return [whole, { ...answers, name: `${answers.name} without failures` }];
}

function checkCritical(
  { newCritical, accepted, unsteady }: CriticalChanges,
  { maxNewCritical: budget = 0 }: GatePolicy,
): GateCheck[] {
  const excepted = accepted.length > 0 ? `, and ${accepted.length} accepted` : "";
  const steady = {
    name: budget > 0 ? `at most ${count(budget, "new critical error")}` : "no new critical error",
    passed: newCritical.length <= budget,
    detail: `${count(newCritical.length, "new critical error")}${excepted}.`,
  };
  if (unsteady.before + unsteady.after === 0) return [steady];
  const unspent = Math.max(0, budget - newCritical.length);
  const limit = unsteady.before + Math.max(unsteady.noise, FEWEST_UNSTEADY_ERRORS) + unspent;
  const varying = {
    name: "critical errors that come and go",
    passed: unsteady.after < limit - TOLERANCE,
    detail: `${unsteady.before.toFixed(1)} to ${unsteady.after.toFixed(1)} a repeat; they must stay under ${limit.toFixed(1)}.`,
  };
  return [steady, varying];
}

function overallOf(scoring: EvalScoring, before: Cases, after: Cases): Overall | null {
  const score = scoring.primaryScore;
  const { differences } = shiftOf(before, after, ({ scores }) => scores[score]);
  if (differences.length === 0) return null;
  const test = { difference: mean(differences), p: pairedP(differences) };
  const criticalErrors = {
    before: countPerPass(before, "criticalErrors"),
    after: countPerPass(after, "criticalErrors"),
  };
  return { verdict: verdictOf(scoring, score, test), score, ...test, criticalErrors };
}

/** The run must have been loaded with its data. */
export function checkGate(
  scoring: EvalScoring,
  comparator: Comparator,
  run: ScoredRun,
  { baseline, duel, ...policy }: GateRules,
): GateOutcome {
  const { cases: saved = [], missingCases = [] } = baseline
    ? scoreBaseline(scoring, comparator, baseline, run)
    : {};
  // What an outage spoilt makes the run incomplete, and is not held against it a second time.
  const finished = run.cases.filter((scored) => !isUnfinished(scored));
  const after = finished.filter(({ caseId }) => documentsOf(saved).has(caseId));
  const before = saved.filter(({ caseId }) => documentsOf(after).has(caseId));
  const [earlier, later] = [documentsOf(before), documentsOf(after)];
  const critical = criticalChanges(before, after, policy.accept);
  const compared = baseline && {
    before: figuresOf(scoring, comparator, before),
    after: figuresOf(scoring, comparator, after),
  };
  const completeness = checkCompleteness(run, missingCases, duel);
  const checks = [
    completeness,
    ...(baseline ? checkDrops(scoring, before, after, policy) : []),
    ...(baseline ? checkCritical(critical, policy) : []),
    ...(duel ? checkDuel(duel, policy) : []),
    ...checkLimits(
      scoring,
      policy,
      figuresOf(scoring, comparator, finished, duel && run.unlabelled),
      compared,
    ),
  ];
  const isNew = (caseId: string): boolean =>
    !documentsOf(saved).has(caseId) && !missingCases.includes(caseId);
  const failure = completeness.passed ? "regression" : "incomplete";
  return {
    verdict: checks.every(({ passed }) => passed) ? "pass" : failure,
    runId: run.run.id,
    overall: overallOf(scoring, before, after),
    checks,
    newCritical: critical.newCritical,
    accepted: critical.accepted,
    unsteadyCritical: critical.unsteadyRows,
    newSuspect: newSuspectPairs(earlier, later),
    broken: brokenRows(earlier, later),
    fixed: brokenRows(later, earlier),
    newCases: baseline ? [...documentsOf(run.cases).keys()].filter(isNew) : [],
    missingCases,
    warnings: [
      ...repeatAdvice(before, after, scoring.primaryScore),
      ...(compared ? growthWarnings(compared, policy) : []),
      ...critical.unusedExceptions.map(
        (exception) =>
          `The exception for "${exception.row}" in ${exception.case} fits no critical error of this run. Remove it if that is mended.`,
      ),
    ],
  };
}
