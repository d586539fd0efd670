import type { Scores } from "../core/eval.ts";
import type { Side } from "../core/sides.ts";
import type { StageRecord } from "../core/stage.ts";
import type { Verdict } from "../core/verdict.ts";
import { outputAsDraft } from "../datasets/output-as-draft.ts";
import { truthWarnings } from "../report/run-warnings.ts";
import { scoreCase } from "../report/score-case.ts";
import { borrowTruth } from "../results/choose-truth.ts";
import { defaultScoring, openRun, type Scoring } from "../results/open-run.ts";
import type { CaseDetail } from "../results/run-scorer.ts";
import type { CaseError, RunSummary } from "../store/run-format.ts";
import type { Workspace } from "../store/workspace.ts";

export interface Judgement {
  /** Where the truth is, which for a dropped file is another dataset than the run's. */
  readonly dataset: string;
  readonly caseId: string;
  /** The dataset's label, the copy that the run stored, or that other dataset's. */
  readonly truth: "current" | "snapshot" | "borrowed";
  readonly side?: Side | undefined;
  readonly scores: Scores;
  readonly verdicts: readonly Verdict[];
}

/** What one strategy said about one case. */
export interface CaseOutput {
  readonly input?: unknown;
  /** Null when the case failed. */
  readonly output: unknown;
  /** The output in the shape of the truth, to be corrected. */
  readonly draft?: unknown;
  readonly error?: CaseError | undefined;
  readonly warnings: readonly string[];
  readonly stages: readonly Pick<
    StageRecord,
    "name" | "durationMs" | "costUsd" | "cached" | "shared"
  >[];
  /** Absent when no verified label is known for this input. */
  readonly judgement?: Judgement | undefined;
}

function judge(
  workspace: Workspace,
  scoring: Scoring,
  run: RunSummary,
  detail: CaseDetail,
): Judgement | undefined {
  const { caseId, side, scores, verdicts = [], data } = detail.scored;
  if (detail.isLabelled) {
    const truth = detail.choice.kind === "current" ? "current" : "snapshot";
    return { dataset: run.dataset, caseId, truth, side, scores, verdicts };
  }
  const borrowed = borrowTruth(workspace, scoring.definition, run, detail);
  if (!borrowed) return undefined;
  const score = scoreCase(scoring.definition, scoring.comparator, {
    ...data,
    truth: borrowed.truth,
  });
  return { ...borrowed, truth: "borrowed", scores: score.scores, verdicts: score.verdicts };
}

/** Of the first repeat. Null until that has run. */
export async function readCaseOutput(
  workspace: Workspace,
  run: RunSummary,
  caseId: string,
): Promise<CaseOutput | null> {
  const scoring = await defaultScoring(workspace, run.eval);
  const detail = openRun(workspace, run).case(scoring, caseId, 0);
  if (!detail?.result || detail.scored.status === "missing") return null;
  const { result, scored } = detail;
  const output = scored.status === "ok" ? result.extractedData : null;
  return {
    input: result.metadata.input,
    output,
    draft: output === null ? undefined : outputAsDraft(scoring.definition, output),
    error: scored.error,
    warnings: [...(scored.warnings ?? []), ...truthWarnings([scored])],
    stages: result.metadata.stages.map(({ name, durationMs, costUsd, cached, shared }) => ({
      name,
      durationMs,
      costUsd,
      cached,
      shared,
    })),
    judgement: judge(workspace, scoring, run, detail),
  };
}
