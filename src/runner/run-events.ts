import type { StageRecord } from "../core/stage.ts";
import type { StageActivity } from "../core/stage-activity.ts";
import type { CaseResult } from "../store/run-format.ts";

interface JobIdentity {
  readonly caseId: string;
  readonly repeat: number;
}

export type RunEvent = { readonly runId: string } & (
  | { readonly type: "run-started"; readonly total: number; readonly done: number }
  | ({ readonly type: "stage-started"; readonly stage: string } & JobIdentity)
  | ({ readonly type: "stage-finished"; readonly stage: StageRecord } & JobIdentity)
  /** A stage began, waits for a service, tries again or is over. */
  | ({ readonly type: "stage-activity"; readonly activity: StageActivity } & JobIdentity)
  | { readonly type: "case-finished"; readonly result: CaseResult }
  /** With a reason, the run is incomplete and can be resumed. */
  | { readonly type: "run-finished"; readonly stopReason: string | undefined }
);
