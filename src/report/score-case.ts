import type { CaseMetadata } from "../core/case-metadata.ts";
import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring, Metrics, Scores } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import type { Side } from "../core/sides.ts";
import type { Cost } from "../core/stage-cost.ts";
import type { Outcome, Verdict } from "../core/verdict.ts";
import type { CaseError, RunSummary } from "../store/run-format.ts";
import type { RunSetup } from "./run-setup.ts";

/** Why the labels stored with a run stand in for the dataset's. */
export type SnapshotReason = "dataset-gone" | "gone" | "input-changed" | "unlabelled" | "broken";

/** What is known of one case and repeat without scoring it. */
export interface CaseFacts {
  readonly caseId: string;
  readonly repeat: number;
  /** `missing` was planned and never ran. It scores as a failure does. */
  readonly status: "ok" | "failed" | "missing";
  readonly error?: CaseError | undefined;
  readonly inputHash: string | null;
  readonly metadata: CaseMetadata;
  /** Undefined unless its dataset is split. */
  readonly side?: Side | undefined;
  /** Of the truth that it is scored against. */
  readonly truthHash: string | null;
  /** The labels are no longer those that the case ran with. */
  readonly truthChanged: boolean;
  readonly snapshotReason?: SnapshotReason | undefined;
  /** Why the dataset's label cannot be read. */
  readonly labelProblem?: string | undefined;
  /** The case, or its whole dataset, is gone. */
  readonly removed?: true | undefined;
  /** Over all attempts. */
  readonly cost: Cost;
  readonly latencyMs: number | null;
  /** Some stage came from the cache or was shared, with its first latency. */
  readonly cached: boolean;
  /** All of it came from the cache: nothing was called afresh. */
  readonly replayed: boolean;
  /** It is `cached` only by stages that the same command called for another strategy or repeat. */
  readonly shared?: boolean | undefined;
  readonly warnings?: readonly string[] | undefined;
}

/** What scoring needs, already checked against the eval's schemas. */
export interface CaseData {
  /** Undefined when the case failed or never ran. */
  readonly output?: unknown;
  /** Undefined when the case never ran and its labels are gone. */
  readonly truth?: unknown;
  readonly input?: unknown;
}

export interface CaseScore {
  readonly scores: Scores;
  readonly metrics: Metrics;
  readonly outcomes: Readonly<Partial<Record<Outcome, number>>>;
  readonly errorKinds: Readonly<Record<string, number>>;
  readonly criticalErrors: number;
  readonly suspectPairs: number;
}

export interface ScoredCase extends CaseFacts, CaseScore {
  /** Left out where only scores were asked for. */
  readonly verdicts?: readonly Verdict[];
  readonly data?: CaseData;
  /** The primary score under the eval's second-opinion comparator, where that was asked for. */
  readonly secondOpinion?: number | undefined;
}

/** What a run's options and the config say of the pipeline behind it. */
export interface Origin {
  /** Equal for the versions of one service, program or function. */
  readonly service?: string | undefined;
  /** The places of the config's `kinship` groups that name it. */
  readonly declared: readonly number[];
}

/** How far a run's dataset has been tuned on. */
export interface Tuning {
  /** The distinct strategies, options and prompt versions among all its stored runs. */
  readonly configurations: number;
  readonly splitAt: string | undefined;
}

export interface ScoredRun {
  readonly run: RunSummary;
  readonly cases: readonly ScoredCase[];
  /** Cases that ran, or were planned, and have no labels yet. */
  readonly unlabelled: readonly CaseFacts[];
  readonly warnings: readonly string[];
  readonly origin?: Origin | undefined;
  readonly setup?: RunSetup | undefined;
  readonly tuning?: Tuning | undefined;
  /** The user has asked to see what went wrong in the held-out cases. */
  readonly isHeldOutOpen?: boolean | undefined;
}

function failureScores({ scores }: EvalScoring): Scores {
  return Object.fromEntries(Object.entries(scores).map(([name, { failed }]) => [name, failed]));
}

/** A NaN from a user's eval would drop out of comparisons unnoticed, and so flatter. */
function checked(scoring: EvalScoring, scores: Scores): Scores {
  for (const name in scores) {
    const value = scores[name] ?? Number.NaN;
    if (value >= 0 && value <= 1) continue;
    throw new InputError(
      `The eval "${scoring.evalId}" gave ${value} for the score "${name}". Make its metricsToScores give a number from 0 to 1, or leave the score out.`,
    );
  }
  return scores;
}

function tally(verdicts: readonly Verdict[]): Omit<CaseScore, "scores" | "metrics"> {
  const outcomes: Partial<Record<Outcome, number>> = {};
  const errorKinds: Record<string, number> = {};
  let criticalErrors = 0;
  let suspectPairs = 0;
  for (const verdict of verdicts) {
    // Nearly every verdict is correct, and a named key is far quicker than a variable one.
    if (verdict.outcome === "correct") outcomes.correct = (outcomes.correct ?? 0) + 1;
    else outcomes[verdict.outcome] = (outcomes[verdict.outcome] ?? 0) + 1;
    for (const kind of verdict.errorKinds ?? []) errorKinds[kind] = (errorKinds[kind] ?? 0) + 1;
    if (verdict.critical) criticalErrors++;
    if (verdict.suspect) suspectPairs++;
  }
  return { outcomes, errorKinds, criticalErrors, suspectPairs };
}

/** The one place where a case becomes numbers, in the CLI, the server and the browser alike. */
export function scoreCase(
  scoring: EvalScoring,
  comparator: Comparator,
  { output, truth, input }: CaseData,
): CaseScore & { readonly verdicts: readonly Verdict[] } {
  const hasFailed = output === undefined;
  const answer = hasFailed ? scoring.emptyOutput : output;
  const { metrics, verdicts } =
    answer === undefined || truth === undefined
      ? { metrics: {}, verdicts: [] }
      : scoring.evaluate(
          answer,
          truth,
          input === undefined ? comparator : { ...comparator, input },
        );
  const scores = hasFailed
    ? failureScores(scoring)
    : checked(scoring, scoring.metricsToScores(metrics, comparator));
  const { outcomes, errorKinds, criticalErrors, suspectPairs } = tally(verdicts);
  return { scores, metrics, verdicts, outcomes, errorKinds, criticalErrors, suspectPairs };
}

/** Scores again the cases of a run that was loaded with its data. */
export function rescoreRun(
  scoring: EvalScoring,
  comparator: Comparator,
  run: ScoredRun,
  keepsVerdicts: boolean,
): ScoredRun {
  const cases = run.cases.map((scored): ScoredCase => {
    if (!scored.data) return scored;
    const score = scoreCase(scoring, comparator, scored.data);
    return { ...scored, ...score, verdicts: keepsVerdicts ? score.verdicts : undefined };
  });
  return { ...run, cases };
}
