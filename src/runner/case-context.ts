import { CaseFailure, stopsRun } from "../core/failure.ts";
import { messageOf } from "../core/input-error.ts";
import type { StageDefinition, StageRecord, StrategyContext } from "../core/stage.ts";
import type { StageWait } from "../core/stage-activity.ts";
import { hashJson } from "../store/hash.ts";
import type { Budget } from "./budget.ts";
import { type ActivityOptions, RunningStage } from "./running-stage.ts";
import {
  type AttemptOptions,
  attemptStage,
  type StageObserver,
  type StageWork,
} from "./stage-attempts.ts";
import { SharedStages, type StageStore, type TimedOutcome } from "./stage-cache.ts";
import { atTodaysPrice } from "./stage-price.ts";

export interface CaseContextOptions extends AttemptOptions, ActivityOptions {
  readonly repeat: number;
  readonly shared?: SharedStages | undefined;
  readonly store?: StageStore | undefined;
  readonly budget?: Budget | undefined;
  /** Keeps this run's model calls apart from those of other runs at the same repeat. */
  readonly sampleKey?: string | undefined;
  /** Told of time spent in a queue. */
  readonly onQueued?: (milliseconds: number) => void;
  readonly onStageStart?: (name: string) => void;
  readonly onStageFinish?: (stage: StageRecord) => void;
}

/** One strategy, or one member of an ensemble, with its own clock. */
interface Branch {
  readonly parent?: Branch;
  readonly prefix: string;
  /** Empty for first occurrences, so that a member shares its stages with the same strategy alone. */
  readonly occurrences: readonly number[];
  /** When its finished stages would have ended, had none been cached or queued. */
  clockMs: number;
}

/** Gives a strategy its context, and keeps the record of what it did in one case. */
export class CaseRecorder {
  readonly stages: StageRecord[] = [];
  readonly warnings: string[] = [];
  readonly context: StrategyContext;
  /** These two hold even if an ensemble swallows its member's error. */
  fatalFailure: CaseFailure | undefined;
  ranOutOfBudget = false;
  readonly #options: CaseContextOptions;
  readonly #shared: SharedStages;
  readonly #root: Branch = { prefix: "", occurrences: [], clockMs: 0 };
  readonly #running = new Map<Promise<unknown>, RunningStage>();

  constructor(options: CaseContextOptions) {
    this.#options = options;
    this.#shared = options.shared ?? new SharedStages();
    this.context = this.#contextOf(this.#root);
  }

  get latencyMs(): number {
    return Math.round(this.#root.clockMs * 10) / 10;
  }

  /** Stages that outlive a failed sibling are paid for, so they belong in the record. */
  async settle(): Promise<void> {
    while (this.#running.size > 0) await Promise.allSettled(this.#running.keys());
  }

  /** The wait for a service that is to blame, if the case's time runs out now. */
  get outage(): StageWait | undefined {
    return [...this.#running.values()].map(({ outage }) => outage).find(Boolean);
  }

  /** Gives the record, with the stages that are still running as cut off. */
  close(): StageRecord[] {
    const running = [...this.#running.values()];
    for (const stage of running) stage.end();
    return [...this.stages, ...running.map(({ asCutOff }) => asCutOff)];
  }

  #contextOf(branch: Branch): StrategyContext {
    return {
      repeat: this.#options.repeat,
      signal: this.#options.signal,
      stage: (definition, work) => {
        const name = branch.prefix + definition.name;
        const running = new RunningStage(name, definition, this.#options);
        const observer: StageObserver = {
          onQueued: (milliseconds) => this.#options.onQueued?.(milliseconds),
          onWait: (wait) => running.setWait(wait),
        };
        const stage = this.#runStage(branch, name, definition, work, observer).finally(() => {
          this.#running.delete(stage);
          running.end();
        });
        this.#running.set(stage, running);
        return stage;
      },
      member: (label, occurrence = 0) =>
        this.#contextOf({
          parent: branch,
          prefix: `${branch.prefix}${label}${occurrence > 0 ? `#${occurrence + 1}` : ""}/`,
          occurrences: occurrence > 0 ? [...branch.occurrences, occurrence] : branch.occurrences,
          clockMs: branch.clockMs,
        }),
      warn: (message) => void this.warnings.push(message),
    };
  }

  #keyOf(branch: Branch, { name, cache, free }: StageDefinition): string | undefined {
    if (!cache) return undefined;
    const { repeat, sampleKey } = this.#options;
    // Each repeat of an experiment does local work afresh too, or it would be a copy of the first.
    const isSampled = cache.perRepeat || (free && sampleKey !== undefined);
    const sample = isSampled ? [repeat, branch.occurrences, sampleKey] : null;
    return hashJson([name, cache.version, cache.key, sample]).slice(0, 32);
  }

  async #runStage<Result>(
    branch: Branch,
    name: string,
    definition: StageDefinition,
    work: StageWork<Result>,
    observer: StageObserver,
  ): Promise<Result> {
    const { signal, store, onStageStart, onStageFinish } = this.#options;
    signal.throwIfAborted();
    onStageStart?.(name);
    const startedAt = Date.now();
    const offsetMs = branch.clockMs;
    const key = this.#keyOf(branch, definition);
    const compute = (audience: StageObserver): Promise<TimedOutcome> =>
      this.#compute(definition, work, offsetMs, audience);
    const { outcome, cached, shared } = key
      ? await this.#shared.obtain(key, { store, signal, observer }, compute)
      : { outcome: await compute(observer), cached: false, shared: undefined };

    const { ending, durationMs, attempts } = outcome;
    const facts = cached && "result" in ending ? atTodaysPrice(definition, outcome) : outcome.facts;
    const endMs = Math.min(offsetMs, outcome.offsetMs) + durationMs;
    for (let owner: Branch | undefined = branch; owner; owner = owner.parent) {
      owner.clockMs = Math.max(owner.clockMs, endMs);
    }
    const error = "error" in ending ? messageOf(ending.error) : undefined;
    const record = { name, key, startedAt, durationMs, cached, shared, attempts, ...facts, error };
    this.stages.push(record);
    onStageFinish?.(record);

    // Sharers get a copy, since a strategy may change what it is handed.
    if ("result" in ending)
      return (cached ? structuredClone(ending.result) : ending.result) as Result;
    if (ending.error instanceof BudgetSpent) this.ranOutOfBudget = true;
    if (ending.error instanceof CaseFailure && stopsRun(ending.error.kind)) {
      this.fatalFailure ??= ending.error;
    }
    throw ending.error;
  }

  async #compute(
    definition: StageDefinition,
    work: StageWork<unknown>,
    offsetMs: number,
    observer: StageObserver,
  ): Promise<TimedOutcome> {
    const { budget } = this.#options;
    if (budget?.refusal && !definition.free) {
      const ending = { error: new BudgetSpent(budget.refusal) };
      return { ending, facts: { costUsd: 0 }, durationMs: 0, attempts: 0, offsetMs };
    }
    const options = { ...this.#options, mayCache: this.#options.store !== undefined };
    const outcome = await attemptStage(definition, work, options, observer);
    const { costUsd } = outcome.facts;
    budget?.spend("result" in outcome.ending ? costUsd : (costUsd ?? 0));
    return { ...outcome, offsetMs };
  }
}

class BudgetSpent extends Error {}
