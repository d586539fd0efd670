import { z } from "zod";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import type { ExtraScore } from "../core/extra-score.ts";
import type { AnyStrategy } from "../core/registry.ts";
import type { StrategyFamily } from "../core/strategy.ts";
import type { ConfiguredGatePolicy } from "../decide/gate-policy.ts";
import type { loincSettingSchema } from "../evals/loinc/strategies/local-mapper.ts";
import type { fieldMappingsSettingSchema } from "../providers/custom/resolve-field-mapping.ts";
import type { modelsSettingSchema } from "../providers/model-table.ts";
import type { providersSettingSchema } from "../providers/provider-table.ts";
import { BUILT_IN_EVALS } from "./built-in-evals.ts";

/** A built-in strategy, or one further up the list, under a new id with options filled in. */
export interface ConfiguredPreset {
  readonly id: string;
  readonly extends: string;
  readonly description?: string;
  readonly family?: StrategyFamily;
  readonly options?: Readonly<Record<string, unknown>>;
}

/** `eval` defaults to `recognition`. */
export type ConfiguredStrategy = (AnyStrategy | ConfiguredPreset) & { readonly eval?: string };

/** The default export of `recbench.config.ts`. */
export interface RecbenchConfig {
  readonly evals?: readonly BenchmarkEvalDefinition[];
  readonly strategies?: readonly ConfiguredStrategy[];
  /** Scores of your own for the built-in evals. */
  readonly extraScores?: readonly ExtraScore[];
  /** Prompt texts by name. */
  readonly prompts?: Readonly<Record<string, string>>;
  /** Of the composite score's parts, such as `{ value: 0.7, unit: 0.3, range: 0, page: 0 }`. */
  readonly weights?: Readonly<Record<string, number>>;
  /** Prices, quirks and retirement dates, by `provider/id`. */
  readonly models?: z.input<typeof modelsSettingSchema>;
  /** Base URLs and concurrency. */
  readonly providers?: z.input<typeof providersSettingSchema>;
  readonly fieldMappings?: z.input<typeof fieldMappingsSettingSchema>;
  /** Where the official LOINC files are. */
  readonly loinc?: z.input<typeof loincSettingSchema>;
  /** What `recbench gate` allows. In a list, a later policy overrules an earlier one. */
  readonly gate?: ConfiguredGatePolicy | readonly ConfiguredGatePolicy[];
  /** Groups of runs, strategies, models or OCRs, each of which is one voice against a label. */
  readonly kinship?: readonly (readonly string[])[];
  /** For strategies of your own, which read it with `setup.setting`. */
  readonly [section: string]: unknown;
}

export function defineConfig(config: RecbenchConfig): RecbenchConfig {
  return config;
}

const aFunction = z.custom((value) => typeof value === "function", "expected a function");
const aSchema = z.custom(
  (value) => value instanceof Object && "safeParse" in value,
  "expected a zod schema",
);

const idSchema = z.string().regex(/^[^\s:,+="]+$/, 'expected an id without spaces or : , + = "');

const strategySchema = z
  .looseObject({ id: idSchema, eval: z.string().optional() })
  .refine(
    (strategy) => typeof strategy.extends === "string" || typeof strategy.prepare === "function",
    'expected defineStrategy({ id, run }) or { id, extends: "…", options }',
  );

const scoreSchema = z.object({ direction: z.enum(["higher", "lower"]), failed: z.number() });

const evalSchema = z
  .object({
    evalId: idSchema,
    version: z.string(),
    inputKind: z.enum(["document", "json"], "expected an eval made by defineEval"),
    inputSchema: aSchema,
    outputSchema: aSchema,
    truthSchema: aSchema,
    scores: z.record(z.string(), scoreSchema),
    primaryScore: z.string(),
    strategies: z.array(z.object({ id: idSchema, prepare: aFunction })),
    evaluate: aFunction,
    metricsToScores: aFunction,
  })
  .refine(({ scores, primaryScore }) => primaryScore in scores, {
    path: ["primaryScore"],
    message: "expected the name of one of its scores",
  });

const builtInIds = Object.keys(BUILT_IN_EVALS);

export const extraScoresSchema = z.array(
  z.strictObject({
    id: z.string().regex(/^[a-z]\w*$/i, "expected a name such as flag_accuracy"),
    eval: z
      .enum(builtInIds, `expected one of ${builtInIds.join(", ")}; your own eval has its "scores"`)
      .optional(),
    label: z.string().min(1).optional(),
    direction: z.enum(["higher", "lower"]).optional(),
    score: aFunction,
  }),
);

/** The other sections are checked by the code that uses them. */
export const configSchema = z.looseObject({
  evals: z.array(evalSchema).optional(),
  strategies: z.array(strategySchema).optional(),
  weights: z.record(z.string(), z.number().min(0)).optional(),
});
