import { mostDelayed, type StageActivity } from "../core/stage-activity.ts";
import { oneLine } from "../report/formats/plain-text.ts";
import { describeActivity, LONG_WAIT_MS } from "../runner/describe-activity.ts";

/** Under a rate limit every case tries again, and a line for each would bury the rest. */
const LEAST_GAP_MS = 5000;

export interface WaitWatcher {
  onActivity(activity: StageActivity, caseId?: string): void;
  stop(): void;
}

/** Tells of a retry as it happens, and now and then of a stage that takes long. */
export function watchWaits(note: (text: string) => void): WaitWatcher {
  const active = new Map<number, StageActivity & { caseId: string | undefined }>();
  let toldAt = 0;

  function tell(activity: StageActivity, caseId: string | undefined): void {
    toldAt = Date.now();
    note(oneLine(`${caseId ? `${caseId}, ` : ""}${describeActivity(activity, toldAt)}`));
  }

  const timer = setInterval(() => {
    const longAgo = Date.now() - LONG_WAIT_MS;
    const slow = mostDelayed([...active.values()].filter(({ startedAt }) => startedAt <= longAgo));
    if (slow && toldAt <= longAgo) tell(slow, slow.caseId);
  }, LEAST_GAP_MS).unref();

  return {
    onActivity(activity, caseId) {
      if (activity.isOver) return void active.delete(activity.id);
      active.set(activity.id, { ...activity, caseId });
      if (activity.wait?.retryAt && Date.now() - toldAt >= LEAST_GAP_MS) tell(activity, caseId);
    },
    stop: () => clearInterval(timer),
  };
}
