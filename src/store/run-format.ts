import { z } from "zod";
import { caseMetadataSchema } from "../core/case-metadata.ts";
import { FAILURE_KINDS } from "../core/failure.ts";
import { promptSchema } from "../core/prompt.ts";
import { stageRecordSchema } from "../core/stage.ts";
import { FAMILY_LABELS, type StrategyFamily } from "../core/strategy.ts";

const optionsSchema = z.record(z.string(), z.unknown());

const memberSchema = z.object({
  id: z.string(),
  version: z.string().optional(),
  options: optionsSchema,
});

const plannedCaseSchema = z.object({
  id: z.string(),
  /** Of the document or the JSON input. Null when the document was missing or refused. */
  inputHash: z.string().nullable(),
  /** Lets a report trust `inputHash` without reading an untouched document again. */
  stamp: z.string().optional(),
  labelled: z.boolean(),
  /** So that `--tag` still finds a case that never ran once its dataset is gone. */
  tags: z.array(z.string()).optional(),
  /** The reference of the prompt that its dataset item names, where the run follows that. */
  prompt: z.string().optional(),
});

export type PlannedCase = z.infer<typeof plannedCaseSchema>;

/** What a listing shows of a run. It is a line of `results/runs.jsonl`. */
export const runSummarySchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  eval: z.string(),
  /** As the user wrote it, options included. */
  strategy: z.string(),
  family: z.enum(Object.keys(FAMILY_LABELS) as StrategyFamily[]),
  dataset: z.string(),
  /** Relative to the workspace when inside it. */
  datasetPath: z.string(),
  /** `interrupted` is never stored: it is a `running` run whose writer has died. */
  status: z.enum(["running", "complete", "incomplete", "interrupted"]),
  stopReason: z.string().optional(),
  createdAt: z.string(),
  /** The day on which another system made the predictions. `createdAt` is when they were stored. */
  ranOn: z.string().optional(),
  finishedAt: z.string().optional(),
  caseCount: z.number(),
  repeats: z.number().int().min(1),
  includeDrafts: z.boolean(),
  modelsRequested: z.array(z.string()),
  modelsAnswered: z.array(z.string()),
  ocr: z.array(z.string()),
  promptVersions: z.array(z.object({ name: z.string(), version: z.string() })),
  strategyVersion: z.string().optional(),
  /** Each resolved option as a word or a short hash, to tell runs apart. Derived, for listings. */
  optionValues: z.record(z.string(), z.string()).optional(),
  /** Ids of the strategy and all its members, to tell which pipelines are independent. */
  strategyIds: z.array(z.string()),
  experiment: z
    .object({
      id: z.string(),
      /** Shared by the runs of one execution of the experiment. */
      execution: z.string(),
      /** Shared by the runs that repeat one configuration. */
      label: z.string(),
      repeat: z.number(),
      /** The options that the experiment varies, with this run's values. */
      varied: optionsSchema,
    })
    .optional(),
});

export type RunSummary = z.infer<typeof runSummarySchema>;

export const runSettingsSchema = z.object({
  concurrency: z.number().int().min(1),
  timeoutMs: z.number().positive(),
  retries: z.number().int().min(0),
  cache: z.boolean(),
});

export type RunSettings = z.infer<typeof runSettingsSchema>;

/** `metadata.json`. */
export const runMetadataSchema = runSummarySchema.extend({
  formatVersion: z.number(),
  evalVersion: z.string(),
  /** The name by which its experiment knows a run that has been renamed. */
  plannedName: z.string().optional(),
  /** The relative way to a dataset outside the workspace, tried before `datasetPath`. */
  datasetRoute: z.string().optional(),
  /** `score` stores another system's predictions, and such a run cannot be resumed. */
  origin: z.enum(["run", "score"]),
  /** Tells that the same predictions are being imported again. */
  importHash: z.string().optional(),
  /** Options given as data rather than in `strategy`, as an experiment gives them. */
  extraOptions: optionsSchema.optional(),
  /** The regions and proxies that its calls went to when it began, as they were announced. */
  routes: z.array(z.string()).optional(),
  /** With every default filled in. */
  options: optionsSchema,
  members: z.array(memberSchema),
  prompts: z.array(promptSchema),
  settings: runSettingsSchema,
  tool: z.object({ version: z.string(), gitCommit: z.string().nullable() }),
  cases: z.array(plannedCaseSchema),
});

export type RunMetadata = z.infer<typeof runMetadataSchema>;

export const caseErrorSchema = z.object({ kind: z.enum(FAILURE_KINDS), message: z.string() });

export type CaseError = z.infer<typeof caseErrorSchema>;

/** A line of `raw-results.jsonl`. The last one for a case and repeat wins. */
export const caseResultSchema = z.object({
  caseId: z.string(),
  repeat: z.number().int().min(0),
  /** The labels when the case ran. Null if it had none. */
  groundTruth: z.object({ data: z.unknown(), hash: z.string() }).nullable(),
  extractedData: z.unknown(),
  metadata: z.object({
    /** An `interrupted` line only records what was paid before a run stopped. */
    status: z.enum(["ok", "failed", "interrupted"]),
    error: caseErrorSchema.optional(),
    inputHash: z.string().nullable(),
    /** A JSON input. A document is referred to by its hash alone. */
    input: z.unknown().optional(),
    case: caseMetadataSchema,
    /** While the truth file has this stamp, the snapshot is the current truth. */
    labelStamp: z.string().optional(),
    startedAt: z.number(),
    /** What the case would take uncached and with no queue. Null when unknown. */
    latencyMs: z.number().nullable(),
    /** Cached and shared stages included. Null when unknown. */
    costUsd: z.number().nullable(),
    tokens: z.object({ input: z.number(), output: z.number() }).optional(),
    stages: z.array(stageRecordSchema),
    warnings: z.array(z.string()).optional(),
  }),
});

export type CaseResult = z.infer<typeof caseResultSchema>;

/** Identifies a (case, repeat) job within a run. */
export function jobKey(caseId: string, repeat: number): string {
  return `${repeat}:${caseId}`;
}

/** What a run is called when one name was given to several strategies. */
export function nameAmongSeveral(name: string, strategy: string): string {
  return `${name}-${strategy}`;
}
