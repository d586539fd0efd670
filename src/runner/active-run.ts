import { setMaxListeners } from "node:events";
import { stopsRun } from "../core/failure.ts";
import { messageOf } from "../core/input-error.ts";
import { costOfStages } from "../core/stage-cost.ts";
import type { RunWriter } from "../store/run-writer.ts";
import type { Redactor } from "../store/secrets.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";
import type { Budget } from "./budget.ts";
import { isFinished, snapshotTruth, toCaseResult } from "./case-result.ts";
import { type CasePlan, readInput } from "./plan-cases.ts";
import { runCase } from "./run-case.ts";
import type { RunEvent } from "./run-events.ts";
import type { RunPlan } from "./run-plan.ts";
import { diskStageStore, type SharedStages } from "./stage-cache.ts";

export const CANCELLED = "It was cancelled.";

/** What the runs of one invocation have in common. */
export interface Invocation {
  readonly workspace: WorkspaceFolder;
  readonly budget: Budget;
  readonly redact: Redactor;
  readonly emit: (event: RunEvent) => void;
}

export interface RunEnding {
  readonly runId: string;
  /** Undefined when the run is complete. */
  readonly stopReason: string | undefined;
}

/** A run while it is being written. It closes itself after its last job. */
export class ActiveRun {
  readonly plan: RunPlan;
  readonly runId: string;
  readonly #writer: RunWriter;
  readonly #invocation: Invocation;
  readonly #cancellation = new AbortController();
  #remaining = 0;
  #inFlight = 0;
  #stopReason: string | undefined;
  #isClosed = false;

  constructor(plan: RunPlan, writer: RunWriter, invocation: Invocation) {
    this.plan = plan;
    this.runId = plan.metadata.id;
    this.#writer = writer;
    this.#invocation = invocation;
    setMaxListeners(0, this.#cancellation.signal);
    const { repeats } = plan.metadata;
    for (const { planned } of plan.cases) {
      for (let repeat = 0; repeat < repeats; repeat++) {
        if (this.needs(planned.id, repeat)) this.#remaining++;
      }
    }
    const total = plan.cases.length * repeats;
    invocation.emit({
      type: "run-started",
      runId: this.runId,
      total,
      done: total - this.#remaining,
    });
  }

  needs(caseId: string, repeat: number): boolean {
    if (this.#stopReason !== undefined || repeat >= this.plan.metadata.repeats) return false;
    const state = this.#writer.stored.latest(caseId, repeat);
    return !state || !isFinished(state);
  }

  cancel(): void {
    if (this.#isClosed || this.#remaining === 0) return;
    this.#stopReason ??= CANCELLED;
    this.#cancellation.abort(new Error("The run was cancelled."));
    if (this.#inFlight === 0) this.close();
  }

  async runJob(casePlan: CasePlan, repeat: number, shared: SharedStages): Promise<void> {
    const { budget } = this.#invocation;
    await budget.enter();
    let costUsd = 0;
    this.#inFlight++;
    try {
      if (this.#stopReason === undefined)
        costUsd = await this.#runAndStore(casePlan, repeat, shared);
    } catch (error) {
      this.#stopReason ??= messageOf(error);
    } finally {
      this.#inFlight--;
      budget.leave(costUsd);
    }
    const isOver = this.#remaining === 0 || this.#stopReason !== undefined;
    if (isOver && this.#inFlight === 0) this.close();
  }

  close(): RunEnding {
    if (!this.#isClosed) {
      this.#isClosed = true;
      try {
        this.#writer.close(this.#stopReason);
      } catch (error) {
        this.#stopReason ??= messageOf(error);
      }
      this.#invocation.emit({
        type: "run-finished",
        runId: this.runId,
        stopReason: this.#stopReason,
      });
    }
    return { runId: this.runId, stopReason: this.#stopReason };
  }

  async #runAndStore(casePlan: CasePlan, repeat: number, shared: SharedStages): Promise<number> {
    const { workspace, budget, redact, emit } = this.#invocation;
    const { metadata, definition, strategy } = this.plan;
    const { settings, experiment } = metadata;
    const job = { runId: this.runId, caseId: casePlan.planned.id, repeat };
    const snapshot = snapshotTruth(casePlan, metadata.includeDrafts);
    const outcome = await runCase({
      strategy,
      definition,
      readInput: () => readInput(definition, casePlan),
      repeat,
      signal: this.#cancellation.signal,
      timeoutMs: settings.timeoutMs,
      retries: settings.retries,
      shared,
      store: settings.cache
        ? diskStageStore(workspace, redact, casePlan.planned.inputHash)
        : undefined,
      budget,
      sampleKey: experiment && `${experiment.execution}/${experiment.repeat}`,
      onStageStart: (stage) => emit({ type: "stage-started", ...job, stage }),
      onStageFinish: (stage) => emit({ type: "stage-finished", ...job, stage: redact(stage) }),
      onActivity: (activity) =>
        emit({ type: "stage-activity", ...job, activity: redact(activity) }),
    });

    const result = toCaseResult(casePlan, repeat, snapshot, redact(outcome));
    const { status, error, stages } = result.metadata;
    const { knownUsd } = costOfStages(stages);
    if (status === "interrupted") {
      this.#stopReason ??= budget.refusal ?? CANCELLED;
      // A call that was cut off may have been billed, but at a cost that nobody can know.
      const finished = stages.filter((stage) => stage.error === undefined || stage.costUsd);
      const paidFor = { ...result, metadata: { ...result.metadata, stages: finished } };
      if (knownUsd > 0) this.#writer.append(paidFor);
      return knownUsd;
    }
    this.#writer.append(result);
    this.#remaining--;
    if (error && stopsRun(error.kind)) this.#stopReason ??= error.message;
    emit({ type: "case-finished", runId: this.runId, result });
    return knownUsd;
  }
}
