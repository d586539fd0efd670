export const FAILURE_KINDS = [
  /** The document or input is damaged, missing, locked or over a limit. */
  "input",
  /** The service could not be reached, hung, was overloaded or kept limiting the rate. */
  "transport",
  "key",
  "quota",
  /** The service turned the request down for good, as with an HTTP 400. */
  "rejected",
  "truncated",
  "refused",
  "unparsable",
  /** The strategy itself ran out of time. A service that hangs is `transport`. */
  "timeout",
  /** The strategy threw, or its worker or program died. */
  "crash",
] as const;

export type FailureKind = (typeof FAILURE_KINDS)[number];

interface FailureOptions {
  /** Whether the stage helper should try again. Defaults to true for `transport` alone. */
  readonly retryable?: boolean;
  /** The service's own hint of how long to wait. */
  readonly retryAfterMs?: number;
  /** The request arrived and no answer came back, so its cost is unknown rather than nothing. */
  readonly mayBeBilled?: boolean;
  readonly cause?: unknown;
}

/** Fails one case with a plain reason. The case scores as failed, and the run goes on. */
export class CaseFailure extends Error {
  override readonly name = "CaseFailure";
  readonly kind: FailureKind;
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;
  readonly mayBeBilled: boolean;

  constructor(kind: FailureKind, message: string, options: FailureOptions = {}) {
    super(message, { cause: options.cause });
    this.kind = kind;
    this.retryable = options.retryable ?? kind === "transport";
    this.retryAfterMs = options.retryAfterMs;
    this.mayBeBilled = options.mayBeBilled ?? false;
  }
}

/** Every further call would fail the same way, so the run stops at once. */
export function stopsRun(kind: FailureKind): boolean {
  return kind === "key" || kind === "quota";
}

/**
 * Only failures that say nothing about the pipeline get another chance on resume. Retrying a
 * truncated reply until it comes out whole would flatter the score.
 */
export function isRetriedOnResume(kind: FailureKind): boolean {
  return kind === "transport" || stopsRun(kind);
}

/**
 * A bad answer is a reason for a cascade to go on. An outage or a bad key is not, or another pipeline
 * would be measured, and after a time-out the case has no time left.
 */
export function endsCascade(kind: FailureKind): boolean {
  return kind === "timeout" || isRetriedOnResume(kind);
}
