import { z } from "zod";
import type { Label, RevisedLabel } from "../../core/label.ts";
import type { Prompt } from "../../core/prompt.ts";
import type { StageRecord } from "../../core/stage.ts";
import { isError, type Verdict } from "../../core/verdict.ts";
import { acceptAnswer, type Dispute } from "../../report/accept-answer.ts";
import type { ScoredCase } from "../../report/score-case.ts";
import { hashTruth } from "../../store/hash.ts";
import { readRevisedLabel } from "../../store/revised-label.ts";
import { readRunMetadata } from "../../store/run-store.ts";
import type { WorkspaceFolder } from "../../store/workspace.ts";
import { HttpError } from "../http-error.ts";
import type { OpenCase } from "./open-case.ts";

export interface CaseReview {
  /** Without labels, it has neither scores nor verdicts. */
  readonly scored: ScoredCase;
  readonly isLabelled: boolean;
  readonly output: unknown;
  readonly stages: readonly StageRecord[];
  readonly prompts: readonly Prompt[];
  /** Whether the dataset still has the input that ran, so that its pages and labels apply. */
  readonly isInDataset: boolean;
  /** The outcomes of which a verdict can be settled in the pipeline's favour by one click. */
  readonly acceptable: readonly Verdict["outcome"][];
}

const TRIALS_AN_OUTCOME = 3;

/** Undefined unless an answer is scored against the dataset's labels, which a fix would change. */
function disputeOf({ scoring, scored: { data }, choice }: OpenCase): Dispute | undefined {
  if (choice.kind !== "current" || data?.output === undefined) return undefined;
  const { definition, comparator } = scoring;
  const { truth: label, output, input } = data;
  return { scoring: definition, comparator, label, output, input };
}

/** Each trial scores the case several times, so a few verdicts stand for the others of their outcome. */
function acceptableOutcomes(opened: OpenCase): Verdict["outcome"][] {
  const { verdicts = [] } = opened.scored;
  const dispute = disputeOf(opened);
  if (!dispute) return [];
  return [...new Set(verdicts.filter(isError).map(({ outcome }) => outcome))].filter((outcome) =>
    verdicts
      .filter((verdict) => verdict.outcome === outcome)
      .slice(0, TRIALS_AN_OUTCOME)
      .some(({ key }) => acceptAnswer(dispute, key) !== undefined),
  );
}

export function reviewCase(workspace: WorkspaceFolder, opened: OpenCase): CaseReview {
  const { runId, scored, isLabelled, result, source } = opened;
  const stages = result?.metadata.stages ?? [];
  return {
    scored: { ...scored, data: { input: scored.data?.input } },
    isLabelled,
    output: result?.extractedData,
    stages,
    prompts: stages.some(({ prompt }) => prompt) ? readRunMetadata(workspace, runId).prompts : [],
    isInDataset: source !== undefined,
    acceptable: acceptableOutcomes(opened),
  };
}

export const fixQuerySchema = z.object({
  key: z.string(),
  field: z.string().optional(),
  /** The only fields to write in a row that is added, parted by commas. */
  only: z.string().optional(),
  /** Of the labels that the user was looking at. */
  truthHash: z.string(),
});

export interface LabelFix extends RevisedLabel {
  /** To be saved on `revision`. */
  readonly fixed: Label;
}

/** It writes nothing: the caller saves the fix as any other edit of a label. */
export function proposeFix(
  opened: OpenCase,
  { key, field, only, truthHash }: z.infer<typeof fixQuerySchema>,
): LabelFix {
  const { source, scored } = opened;
  const dispute = disputeOf(opened);
  if (!source || !dispute) {
    throw new HttpError(
      422,
      `"${scored.caseId}" has no answer that is scored against the dataset's labels.`,
    );
  }
  const { label, revision } = readRevisedLabel(source);
  if (hashTruth(label.expectedOutput) !== truthHash) {
    throw new HttpError(
      409,
      `The labels of "${scored.caseId}" have just changed. Look at them again.`,
    );
  }
  const expectedOutput = acceptAnswer({ ...dispute, label: label.expectedOutput }, key, {
    field,
    only: only?.split(","),
  });
  if (expectedOutput === undefined) {
    throw new HttpError(
      422,
      "No simple change of the labels makes this answer right. Edit them instead.",
    );
  }
  return { label, revision, fixed: { ...label, expectedOutput } };
}
