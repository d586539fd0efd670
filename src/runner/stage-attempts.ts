import { setTimeout as sleep } from "node:timers/promises";
import { CaseFailure } from "../core/failure.ts";
import { messageOf } from "../core/input-error.ts";
import type { StageDefinition, StageFacts, StageHandle, TokenUsage } from "../core/stage.ts";
import type { StageWait } from "../core/stage-activity.ts";

const FIRST_BACKOFF_MS = 400;
/** A service that asks for a longer pause is better left to a later resume. */
const LONGEST_PAUSE_MS = 120_000;

export type StageWork<Result> = (stage: StageHandle) => Promise<Result>;

export interface StageOutcome<Result = unknown> {
  readonly ending: { readonly result: Result } | { readonly error: unknown };
  readonly facts: StageFacts & { readonly costUsd: number | null };
  /** After a retry, each record of a cost, since a price may depend on the size of one call. */
  readonly charges?: readonly StageFacts[] | undefined;
  readonly durationMs: number;
  readonly attempts: number;
}

/** Follows a stage while it runs. */
export interface StageObserver {
  /** Told of time spent in a queue. */
  onQueued(milliseconds: number): void;
  /** Told undefined once the wait is over. */
  onWait(wait: StageWait | undefined): void;
}

export interface AttemptOptions {
  readonly signal: AbortSignal;
  readonly retries: number;
  readonly mayCache?: boolean;
}

function addUsage(first: TokenUsage = {}, second: TokenUsage = {}): TokenUsage {
  const total = { ...first };
  for (const kind of Object.keys(second) as (keyof TokenUsage)[]) {
    const count = second[kind];
    if (count !== undefined) total[kind] = (total[kind] ?? 0) + count;
  }
  return total;
}

function addFacts(known: StageFacts, added: StageFacts): StageFacts {
  const facts = { ...known, ...added };
  if (known.usage) facts.usage = addUsage(known.usage, added.usage);
  if (known.notes) facts.notes = { ...known.notes, ...added.notes };
  if (known.costUsd !== undefined) {
    const isUnknown = known.costUsd === null || added.costUsd === null;
    facts.costUsd = isUnknown ? null : (known.costUsd ?? 0) + (added.costUsd ?? 0);
  }
  return facts;
}

/** Undefined when the error is final. The jitter keeps parallel cases from returning together. */
function pauseBeforeRetry(error: unknown, attempts: number, retries: number): number | undefined {
  if (!(error instanceof CaseFailure) || !error.retryable || attempts > retries) return undefined;
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (attempts - 1), LONGEST_PAUSE_MS / 2);
  const pause = error.retryAfterMs ?? backoff;
  return pause > LONGEST_PAUSE_MS ? undefined : pause * (1 + Math.random() / 4);
}

/** A request that was turned away is not billed. Of one that was cut off, nobody knows. */
function unrecordedCost(ending: StageOutcome["ending"]): number | null {
  const failure = "error" in ending && ending.error instanceof CaseFailure && ending.error;
  const turnedAway = ["input", "transport", "key", "quota", "rejected"];
  return failure && turnedAway.includes(failure.kind) && !failure.mayBeBilled ? 0 : null;
}

/** Runs a stage until it succeeds or fails for good. It never rejects. */
export async function attemptStage<Result>(
  definition: StageDefinition,
  work: StageWork<Result>,
  { signal, retries, mayCache = false }: AttemptOptions,
  observer: StageObserver,
): Promise<StageOutcome<Result>> {
  const started = performance.now();
  let facts: StageFacts = {};
  const charges: StageFacts[] = [];
  let waitedMs = 0;
  let attempts = 0;
  let wait: StageWait = {
    service: undefined,
    attempt: 1,
    mostAttempts: retries + 1,
    fault: undefined,
  };
  const handle: StageHandle = {
    signal,
    mayCache,
    record(added) {
      facts = addFacts(facts, added);
      if (added.costUsd !== undefined) charges.push(added);
    },
    excludeWait(milliseconds) {
      waitedMs += milliseconds;
      observer.onQueued(milliseconds);
    },
    async callService(service, call) {
      wait = { ...wait, service };
      observer.onWait(wait);
      const result = await call();
      observer.onWait(undefined);
      return result;
    },
  };

  async function retrying(): Promise<Result> {
    for (;;) {
      try {
        attempts++;
        return await work(handle);
      } catch (error) {
        const pause = pauseBeforeRetry(error, attempts, retries);
        if (pause === undefined) throw error;
        const isOutage = error instanceof CaseFailure && error.kind === "transport";
        wait = { ...wait, attempt: attempts + 1, fault: { isOutage, message: messageOf(error) } };
        observer.onWait({ ...wait, retryAt: Date.now() + pause });
        await sleep(pause, undefined, { signal });
        observer.onWait(wait);
      }
    }
  }

  const ending = await retrying().then(
    (result) => ({ result }),
    (error: unknown) => ({ error }),
  );
  const fallback = definition.free ? 0 : unrecordedCost(ending);
  return {
    ending,
    facts: { ...facts, costUsd: facts.costUsd === undefined ? fallback : facts.costUsd },
    charges: attempts > 1 && charges.length > 0 ? charges : undefined,
    durationMs: Math.max(0, Math.round((performance.now() - started - waitedMs) * 10) / 10),
    attempts,
  };
}
