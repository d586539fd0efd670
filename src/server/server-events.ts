import type { StageActivity } from "../core/stage-activity.ts";

export interface RunProgress {
  readonly runId: string;
  /** Jobs, each a case and a repeat. */
  readonly done: number;
  readonly total: number;
  readonly failed: number;
  /** Those of the failed that a resume would try again. */
  readonly retriable: number;
  /** Jobs with an answer from the cache, or from a run beside this one. */
  readonly cached: number;
  readonly rows: number;
  /** What is known so far, which is a lower bound if `hasUnknownCost`. */
  readonly costUsd: number;
  readonly hasUnknownCost: boolean;
  /** The part of `costUsd` that was paid earlier, for cached answers. */
  readonly cachedUsd: number;
}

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
