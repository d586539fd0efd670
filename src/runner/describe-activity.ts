import type { StageActivity } from "../core/stage-activity.ts";
import { formatDuration } from "../report/wording.ts";

/** Longer than a service usually takes, so that the user is told when the wait will end. */
export const LONG_WAIT_MS = 30_000;

function wholeSeconds(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  return seconds < 60 ? `${seconds} s` : formatDuration(seconds * 1000);
}

/** What a stage is doing at the time `now`, for the terminal and the browser alike. */
export function describeActivity(activity: StageActivity, now: number): string {
  const { stage, startedAt, timeoutMs, wait } = activity;
  const elapsed = wholeSeconds(now - startedAt);
  const limit =
    now - startedAt >= LONG_WAIT_MS ? ` The case's time limit is ${wholeSeconds(timeoutMs)}.` : "";
  if (!wait) return `${stage}: at work for ${elapsed}.${limit}`;
  const { service = "an answer", attempt, mostAttempts, fault, retryAt = 0 } = wait;
  const waiting = `${stage}: waiting for ${service}, ${elapsed} so far.`;
  if (!fault) return waiting + limit;
  const when =
    retryAt > now ? `starts in ${wholeSeconds(Math.max(1000, retryAt - now))}` : "is under way";
  return `${waiting} ${fault.message} Attempt ${attempt} of ${mostAttempts} ${when}.${limit}`;
}
