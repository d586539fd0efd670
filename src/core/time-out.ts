import { CaseFailure } from "./failure.ts";
import { REMEDIES } from "./remedies.ts";
import type { StageRecord } from "./stage.ts";
import type { StageWait } from "./stage-activity.ts";

export const CUT_OFF = "Cut off before it finished.";

/**
 * A pipeline that is slow in itself may well be in some call when its time runs out. Blaming the
 * service for that would give it free retries, so the one call must have taken this much of the time.
 */
const LEAST_OUTAGE_SHARE = 0.25;

export function isOutageLength(waitedMs: number, timeoutMs: number): boolean {
  return waitedMs >= timeoutMs * LEAST_OUTAGE_SHARE;
}

/** How a case fails when its time runs out. `outage` is the wait that is to blame, if one is. */
export function timeOutFailure(
  timeoutMs: number,
  outage: Partial<Pick<StageWait, "service" | "fault">> | undefined,
): CaseFailure {
  const limit = `the case's time limit of ${timeoutMs / 1000} s`;
  if (!outage) {
    const message = `The strategy did not finish within ${limit}. ${REMEDIES.raiseTimeout}`;
    return new CaseFailure("timeout", message);
  }
  const { service = "The service", fault } = outage;
  const detail = fault?.message ?? REMEDIES.raiseTimeout;
  return new CaseFailure("transport", `${service} gave no answer within ${limit}. ${detail}`);
}

/** Version 0.1.0 gave every time-out this message, whatever its cause. */
const UNSORTED_TIME_OUT = /^No answer within ([\d.]+) s\./;
/** The built-in stages that call a service. Local OCR has the same name, but costs 0. */
const SERVICE_STAGE = /(^|\/)(vision|structure|llm|ocr|http)$/;

/** The outage behind a time-out that version 0.1.0 stored, as far as its stages tell of one. */
export function storedOutage(
  message: string,
  stages: readonly StageRecord[],
): CaseFailure | undefined {
  const timeoutMs = Number(UNSORTED_TIME_OUT.exec(message)?.[1]) * 1000;
  const hasHung = stages.some(
    ({ name, error, costUsd, durationMs }) =>
      error === CUT_OFF &&
      costUsd === null &&
      SERVICE_STAGE.test(name) &&
      isOutageLength(durationMs, timeoutMs),
  );
  return hasHung ? timeOutFailure(timeoutMs, {}) : undefined;
}
