import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import { documentsOf, meanScore } from "../report/document-scores.ts";
import { labelRuns } from "../report/run-labels.ts";
import type { RunSummary } from "../store/run-format.ts";
import { listRuns, type RunListing } from "../store/run-store.ts";
import type { Workspace } from "../store/workspace.ts";
import { defaultScoring } from "./open-run.ts";
import { RunScorer } from "./run-scorer.ts";

interface RunWithScore extends RunSummary {
  /** The primary score, under the default comparator and the current truth. */
  readonly score: number | null;
  readonly failed?: number;
  /** Its cases that are no longer in the dataset. */
  readonly removed?: number;
  /** Why it cannot be scored. One such run must not hide the others. */
  readonly problem?: string;
}

export interface ListedRun extends RunWithScore {
  readonly label: string;
}

function unscored(run: RunSummary, error: unknown): RunWithScore {
  if (error instanceof InputError) return { ...run, score: null, problem: error.message };
  throw error;
}

async function scoreRunsOfEval(
  workspace: Workspace,
  evalId: string,
  runs: readonly RunSummary[],
): Promise<RunWithScore[]> {
  const { definition, comparator } = await defaultScoring(workspace, evalId);
  const scorer = new RunScorer(workspace, definition, { comparator, detail: "scores" });
  return runs.map((run) => {
    try {
      const { cases, unlabelled } = scorer.score(run.id);
      const failed = documentsOf(cases.filter(({ status }) => status === "failed")).size;
      const gone = [...cases, ...unlabelled].flatMap(({ caseId, removed }) =>
        removed ? caseId : [],
      );
      return {
        ...run,
        score: meanScore(cases, definition.primaryScore),
        failed,
        removed: new Set(gone).size,
      };
    } catch (error) {
      return unscored(run, error);
    }
  });
}

/** Oldest first. */
export async function listRunsWithScores(
  workspace: Workspace,
  evalId?: string,
): Promise<{ runs: ListedRun[]; unreadable: RunListing["unreadable"] }> {
  const { runs, unreadable } = listRuns(workspace);
  const chosen = runs.filter((run) => evalId === undefined || run.eval === evalId);
  const scored = await Promise.all(
    [...groupBy(chosen, (run) => run.eval)].map(([id, ofEval]) =>
      scoreRunsOfEval(workspace, id, ofEval).catch((error) =>
        ofEval.map((run) => unscored(run, error)),
      ),
    ),
  );
  const labels = labelRuns(runs);
  const byId = new Map(
    scored.flat().map((run) => [run.id, { ...run, label: labels.get(run.id) ?? run.id }]),
  );
  return { runs: chosen.flatMap(({ id }) => byId.get(id) ?? []), unreadable };
}
