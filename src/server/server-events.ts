import type { StageActivity } from "../core/stage-activity.ts";
import type { RunProgress } from "../results/open-run.ts";

export type { RunProgress };

export interface StageProgress {
  readonly runId: string;
  readonly caseId: string;
  readonly repeat: number;
  readonly stage: string;
  readonly state: "started" | "finished" | "failed";
}

/** A stage at work for a run, or for the pre-labelling of a dataset. */
export interface Activity extends StageActivity {
  readonly runId?: string;
  readonly dataset?: string;
  readonly caseId?: string;
}

/** What `GET /api/events` sends. */
export type ServerEvent =
  /** The first event of a connection. Whatever was fetched before it may be stale. */
  | { readonly type: "connected" }
  /** A run appeared, ended, was resumed or was deleted, by any process. */
  | { readonly type: "runs-changed" }
  | ({ readonly type: "run-progress" } & RunProgress)
  /** Only for the runs that this server executes. */
  | ({ readonly type: "stage" } & StageProgress)
  /** Only for this server's work. A new connection is told of every stage that is not over. */
  | ({ readonly type: "activity" } & Activity)
  /** The workspace's `.env` changed, and with it which strategies are ready. */
  | { readonly type: "keys-changed" }
  /** Labels or documents changed, here or on disk. */
  | { readonly type: "dataset-changed"; readonly dataset: string };
