import { z } from "zod";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { INTERPRETATIONS } from "../../lab/interpret.ts";
import { defineLlmStrategy } from "../../providers/llm/llm-strategy.ts";
import { defineLocalStrategy, ownPipelineStrategies } from "../shared/json-strategies.ts";
import { datasetHooks } from "./dataset-hooks.ts";
import { generate } from "./generate.ts";
import type { Interpreted, RangeInput } from "./schema.ts";
import { rangeScoring } from "./scoring/range-scoring.ts";

const local = defineLocalStrategy<RangeInput, Interpreted>({
  description: "Rules for the range notations of six languages",
  version: "2",
  prepare: () => async () => (await import("./strategies/detect-range.ts")).detectRange,
});

const target = { ...rangeScoring, ...datasetHooks };

const llm = defineLlmStrategy<RangeInput, Interpreted>({
  prompt: "range",
  target,
  replySchema: z.object({
    low: z.number().nullable(),
    high: z.number().nullable(),
    lowInclusive: z.boolean().nullable(),
    highInclusive: z.boolean().nullable(),
    interpretation: z.enum(INTERPRETATIONS),
    reason: z.string().nullable(),
  }),
});

export const rangeEval: BenchmarkEvalDefinition<RangeInput, Interpreted> = {
  ...rangeScoring,
  strategies: [local, llm, ...ownPipelineStrategies(target)],
  generate,
  ...datasetHooks,
};
