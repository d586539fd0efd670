import { setMaxListeners } from "node:events";
import { CaseFailure } from "../core/failure.ts";
import { InputError, messageOf } from "../core/input-error.ts";
import { isTooDeep, TOO_DEEP } from "../core/json-depth.ts";
import { REMEDIES } from "../core/remedies.ts";
import { type ReplyTarget, refuseFaultyReply } from "../core/reply-fault.ts";
import type { StageRecord } from "../core/stage.ts";
import { costOfStages } from "../core/stage-cost.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { timeOutFailure } from "../core/time-out.ts";
import { describeIssues } from "../core/validation.ts";
import { sum } from "../stats/summary.ts";
import { compiled } from "../store/compiled-schema.ts";
import type { CaseError, CaseResult } from "../store/run-format.ts";
import { type CaseContextOptions, CaseRecorder } from "./case-context.ts";
import { startDeadline } from "./deadline.ts";

export interface CaseJob extends CaseContextOptions {
  readonly strategy: ResolvedStrategy;
  readonly definition: ReplyTarget;
  /** May throw, which fails the case. */
  readInput(): unknown;
}

export interface CaseOutcome {
  /** Null unless the status is `ok`. */
  readonly output: unknown;
  readonly metadata: Omit<CaseResult["metadata"], "inputHash" | "input" | "case">;
}

function toCaseError(error: unknown): CaseError {
  if (error instanceof CaseFailure) return { kind: error.kind, message: error.message };
  return { kind: error instanceof InputError ? "input" : "crash", message: messageOf(error) };
}

function parseOutput(target: ReplyTarget, output: unknown, input: unknown): unknown {
  if (isTooDeep(output)) throw new CaseFailure("unparsable", `The output ${TOO_DEEP}.`);
  refuseFaultyReply(target, output, "The strategy", input);
  const parsed = compiled(target.outputSchema).safeParse(output);
  if (parsed.success) return parsed.data;
  throw new CaseFailure(
    "unparsable",
    `The ${REMEDIES.wrongShape} ${describeIssues(parsed.error)}.`,
  );
}

function totalTokens(stages: readonly StageRecord[]): CaseOutcome["metadata"]["tokens"] {
  const usages = stages.flatMap(({ usage }) => usage ?? []);
  if (usages.length === 0) return undefined;
  return {
    input: sum(usages.map(({ input }) => input ?? 0)),
    output: sum(usages.map(({ output }) => output ?? 0)),
  };
}

/** Runs one strategy on one input. It never rejects, and ends on time even if the strategy hangs. */
export async function runCase(job: CaseJob): Promise<CaseOutcome> {
  const startedAt = Date.now();
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const aborted = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  const cancel = (): void => controller.abort(job.signal.reason);
  job.signal.addEventListener("abort", cancel);
  const recorder: CaseRecorder = new CaseRecorder({
    ...job,
    signal: controller.signal,
    onQueued: (milliseconds) => deadline.extend(milliseconds),
  });
  let isTimedOut = false;
  const deadline = startDeadline(job.timeoutMs, () => {
    isTimedOut = true;
    controller.abort(timeOutFailure(job.timeoutMs, recorder.outage));
  });

  async function work(): Promise<unknown> {
    try {
      job.signal.throwIfAborted();
      const input = job.readInput();
      return parseOutput(job.definition, await job.strategy.run(input, recorder.context), input);
    } finally {
      if (recorder.fatalFailure) controller.abort(recorder.fatalFailure);
      await recorder.settle();
    }
  }

  let output: unknown = null;
  let error: CaseError | undefined;
  try {
    output = await Promise.race([work(), aborted]);
  } catch (thrown) {
    error = toCaseError(thrown);
  } finally {
    deadline.clear();
    job.signal.removeEventListener("abort", cancel);
  }

  const isInterrupted = recorder.ranOutOfBudget || (error !== undefined && job.signal.aborted);
  const stages = recorder.close();
  const isTimedByStages = stages.length > 0 && !isTimedOut && error?.kind !== "timeout";
  const isSurelyFree = job.strategy.family === "local" || error?.kind === "input";
  return {
    output: isInterrupted ? null : output,
    metadata: {
      status: isInterrupted ? "interrupted" : error ? "failed" : "ok",
      error: isInterrupted ? undefined : error,
      startedAt,
      latencyMs: isTimedByStages ? recorder.latencyMs : Date.now() - startedAt,
      costUsd: stages.length > 0 || isSurelyFree ? costOfStages(stages).usd : null,
      tokens: totalTokens(stages),
      stages,
      warnings: recorder.warnings.length > 0 ? [...new Set(recorder.warnings)] : undefined,
    },
  };
}
