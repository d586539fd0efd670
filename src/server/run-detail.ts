import { documentsOf, meanScore } from "../report/document-scores.ts";
import { truthWarnings, wasSeededBy } from "../report/run-warnings.ts";
import { defaultScoring, type JobState, openRun, type RunProgress } from "../results/open-run.ts";
import type { RunSummary } from "../store/run-format.ts";
import { readRunMetadata } from "../store/run-store.ts";
import type { Workspace } from "../store/workspace.ts";

export interface RunDetail {
  readonly run: RunSummary;
  readonly progress: RunProgress;
  /** Every planned case, with its first repeat once that has run. */
  readonly cases: readonly { readonly id: string; readonly job?: JobState | undefined }[];
  /** The primary score. Null while the run goes on, and if it has no labels. */
  readonly score: number | null;
  /** How many of the labels behind that score this pipeline drafted, which flatters it. */
  readonly seeded: number;
  /** Where that score is not against the labels that the run began with. */
  readonly warnings: readonly string[];
  readonly canCancel: boolean;
  readonly canResume: boolean;
}

export async function describeRun(
  workspace: Workspace,
  run: RunSummary,
): Promise<Omit<RunDetail, "canCancel">> {
  const { cases, origin } = readRunMetadata(workspace, run.id);
  const opened = openRun(workspace, run);
  const { progress } = opened;
  const jobs = new Map(
    opened.jobs.filter(({ repeat }) => repeat === 0).map((job) => [job.caseId, job]),
  );
  const isOver = run.status !== "running";
  const scoring = isOver ? await defaultScoring(workspace, run.eval) : undefined;
  const scored = scoring && opened.scores(scoring);
  return {
    run,
    progress,
    cases: cases.map(({ id }) => ({ id, job: jobs.get(id) })),
    score: scored ? meanScore(scored.cases, scoring.definition.primaryScore) : null,
    seeded: documentsOf(scored?.cases.filter((one) => wasSeededBy(run, one)) ?? []).size,
    warnings: scored ? truthWarnings([...scored.cases, ...scored.unlabelled]) : [],
    canResume: isOver && origin === "run" && (run.status !== "complete" || progress.retriable > 0),
  };
}
