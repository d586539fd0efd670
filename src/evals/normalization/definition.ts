import { z } from "zod";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { ANALYTES } from "../../lab/analytes/catalogue.ts";
import { VALUE_COMPARATORS } from "../../lab/vocabulary.ts";
import { defineLlmStrategy } from "../../providers/llm/llm-strategy.ts";
import { defineLocalStrategy, ownPipelineStrategies } from "../shared/json-strategies.ts";
import { datasetHooks } from "./dataset-hooks.ts";
import { generate } from "./generate.ts";
import { type NormalizationInput, type Normalized, normalizedSchema } from "./schema.ts";
import { normalizationScoring } from "./scoring/normalization-scoring.ts";

const local = defineLocalStrategy<NormalizationInput, Normalized>({
  description: "The analyte catalogue, a table of unit spellings and UCUM",
  version: "1",
  prepare: () => async () => (await import("./strategies/normalize.ts")).normalize,
});

const target = { ...normalizationScoring, ...datasetHooks };

const llm = defineLlmStrategy({
  prompt: "normalization",
  target,
  replySchema: z.object({
    analyte: z.string().nullable(),
    value: z.union([z.number(), z.string()]).nullable(),
    comparator: z.enum(VALUE_COMPARATORS).nullable(),
    unit: z.string().nullable(),
    reason: z.string().nullable(),
  }),
  toRequest: (input: NormalizationInput) => ({
    ...input,
    analytes: ANALYTES.map(({ id }) => id).join(" "),
  }),
  toOutput: (reply) => normalizedSchema.parse(reply),
});

export const normalizationEval: BenchmarkEvalDefinition<NormalizationInput, Normalized> = {
  ...normalizationScoring,
  strategies: [local, llm, ...ownPipelineStrategies(target)],
  generate,
  ...datasetHooks,
};
