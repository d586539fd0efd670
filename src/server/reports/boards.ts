import { groupBy } from "../../core/group-by.ts";
import { listDatasetNames } from "../../store/dataset.ts";
import type { RunSummary } from "../../store/run-format.ts";
import { listRuns, type RunListing } from "../../store/run-store.ts";
import type { Workspace } from "../../store/workspace.ts";

/** An eval and a dataset that have runs, and so a leaderboard. */
export interface Board extends Pick<RunSummary, "eval" | "dataset" | "datasetPath"> {
  readonly runs: number;
  readonly latestRun: string;
  /** The dataset is under `datasets/` now, so that its name leads to it. */
  readonly isListed: boolean;
}

export interface BoardList {
  /** The one with the latest run first. */
  readonly boards: readonly Board[];
  readonly running: readonly RunSummary[];
  readonly unreadable: RunListing["unreadable"];
}

export function listBoards(workspace: Workspace): BoardList {
  const { runs, unreadable } = listRuns(workspace);
  const names = listDatasetNames(workspace);
  const groups = groupBy(runs.toReversed(), (run) => `${run.eval}\n${run.datasetPath}`);
  const boards = [...groups.values()].map((ofBoard): Board => {
    const [{ id, eval: evalId, dataset, datasetPath }] = ofBoard;
    const isListed = datasetPath === `datasets/${dataset}` && names.includes(dataset);
    return { eval: evalId, dataset, datasetPath, runs: ofBoard.length, latestRun: id, isListed };
  });
  return { boards, running: runs.filter(({ status }) => status === "running"), unreadable };
}
