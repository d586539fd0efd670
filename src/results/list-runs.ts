import { InputError } from "../core/input-error.ts";
import { documentsOf, meanScore } from "../report/document-scores.ts";
import { labelRuns } from "../report/run-labels.ts";
import type { RunSummary } from "../store/run-format.ts";
import { listRuns, type RunListing } from "../store/run-store.ts";
import type { Workspace } from "../store/workspace.ts";
import { defaultScoring } from "./open-run.ts";
import { RunScorer } from "./run-scorer.ts";

export interface ListedRun extends RunSummary {
  /** The primary score, under the default comparator and the current truth. */
  readonly score: number | null;
  readonly failed?: number;
  /** Its cases that are no longer in the dataset. */
  readonly removed?: number;
  /** Why it cannot be scored. One such run must not hide the others. */
  readonly problem?: string;
  readonly label: string;
}

/** Oldest first. */
export async function listRunsWithScores(
  workspace: Workspace,
  evalId?: string,
): Promise<{ runs: ListedRun[]; unreadable: RunListing["unreadable"] }> {
  const { runs, unreadable } = listRuns(workspace);
  const labels = labelRuns(runs);
  const scorers = new Map<string, RunScorer>();
  const listed: ListedRun[] = [];
  for (const run of runs.filter((one) => evalId === undefined || one.eval === evalId)) {
    const label = labels.get(run.id) ?? run.id;
    try {
      const { definition, comparator } = await defaultScoring(workspace, run.eval);
      const scorer =
        scorers.get(run.eval) ??
        new RunScorer(workspace, definition, { comparator, detail: "scores" });
      scorers.set(run.eval, scorer);
      const { cases, unlabelled } = scorer.score(run.id);
      const score = meanScore(cases, definition.primaryScore);
      const failed = documentsOf(cases.filter(({ status }) => status === "failed")).size;
      const gone = [...cases, ...unlabelled].flatMap((one) => (one.removed ? one.caseId : []));
      listed.push({ ...run, score, failed, removed: new Set(gone).size, label });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      listed.push({ ...run, score: null, problem: error.message, label });
    }
  }
  return { runs: listed, unreadable };
}
