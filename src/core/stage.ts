import { z } from "zod";

/** Counts that a service did not report are absent, never zero. */
const tokenUsageSchema = z.object({
  /** Includes the cached and cache-write tokens. */
  input: z.number().optional(),
  cachedInput: z.number().optional(),
  cacheWrite: z.number().optional(),
  /** Includes the reasoning tokens. */
  output: z.number().optional(),
  reasoning: z.number().optional(),
});

export type TokenUsage = z.infer<typeof tokenUsageSchema>;

const stageFactsSchema = z.object({
  /** The model asked for, as `provider/id`. */
  model: z.string().optional(),
  /** The model that the reply names, which differs when a provider reroutes. */
  answeredBy: z.string().optional(),
  usage: tokenUsageSchema.optional(),
  /** Null when unknown. */
  costUsd: z.number().nullable().optional(),
  /** Refers to a prompt in the run's metadata, so that its text is stored once. */
  prompt: z.object({ name: z.string(), version: z.string() }).optional(),
  /** The text sent beside the prompt. Images are never stored. */
  request: z.string().optional(),
  rawReply: z.string().optional(),
  /** Small facts worth keeping, such as the image sizes sent or the unknown ids dropped. */
  notes: z.record(z.string(), z.unknown()).optional(),
});

export type StageFacts = z.infer<typeof stageFactsSchema>;

export const stageRecordSchema = stageFactsSchema.extend({
  /** With the path of ensemble members that led to it, as in `p1/structure`. */
  name: z.string(),
  /** The cache key, which also identifies a stage that several strategies share. */
  key: z.string().optional(),
  startedAt: z.number(),
  /** For a cached stage, the time that it took at first. */
  durationMs: z.number(),
  costUsd: z.number().nullable(),
  cached: z.boolean(),
  /** A `cached` stage that this very command called, for another strategy, member or repeat. */
  shared: z.boolean().optional(),
  attempts: z.number(),
  error: z.string().optional(),
});

export type StageRecord = z.infer<typeof stageRecordSchema>;

export interface StageDefinition {
  readonly name: string;
  /** Without this the stage always runs. Its result must survive a trip through JSON. */
  readonly cache?: {
    readonly version: string;
    /** Everything the result depends on: input hash, resolved options and endpoint. No keys. */
    readonly key: unknown;
    /** For model calls: each repeat, and each identical ensemble member, asks afresh. */
    readonly perRepeat?: boolean;
  };
  /** Runs on this machine at no cost. Otherwise the cost is unknown until it is recorded. */
  readonly free?: boolean;
  /**
   * Today's price of a cached call, from the facts that were recorded with its cost. Null when it
   * is unknown. Without this, the call keeps its first cost.
   */
  readonly price?: ((call: StageFacts) => number | null) | undefined;
}

export interface StageHandle {
  readonly signal: AbortSignal;
  /** False under `--no-cache`, when the stage must leave nothing of its input on disk. */
  readonly mayCache?: boolean;
  /** Record before throwing: a failed call is still paid for. Costs add up over attempts. */
  record(facts: StageFacts): void;
  /** Takes time spent waiting for a free slot out of the stage's latency and the case's time-out. */
  excludeWait(milliseconds: number): void;
  /**
   * Wraps a call to an outside service, named as in "OpenAI". The user sees the wait, and a time-out
   * that it causes is an outage, which a resume tries again. Keep your own work out of it.
   */
  callService<Result>(service: string, call: () => Promise<Result>): Promise<Result>;
}

/** What a strategy works with. It never holds the ground truth. */
export interface StrategyContext {
  readonly repeat: number;
  /** Fires on timeout and cancellation. */
  readonly signal: AbortSignal;
  /** The one place that times, caches, retries and prices work. Stages do not nest. */
  stage<Result>(
    definition: StageDefinition,
    work: (stage: StageHandle) => Promise<Result>,
  ): Promise<Result>;
  /** The context for a strategy inside this one. `occurrence` counts identical members from 0. */
  member(label: string, occurrence?: number): StrategyContext;
  /** Keeps a remark with the case, and shows it to the user. */
  warn(message: string): void;
}
