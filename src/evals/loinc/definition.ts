import { z } from "zod";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { defineLlmStrategy } from "../../providers/llm/llm-strategy.ts";
import { ownPipelineStrategies } from "../shared/json-strategies.ts";
import { datasetHooks } from "./dataset-hooks.ts";
import { generate } from "./generate.ts";
import type { LoincAnswer, LoincInput, LoincTruth } from "./schema.ts";
import { loincScoring } from "./scoring/loinc-scoring.ts";
import { localMapper } from "./strategies/local-mapper.ts";

const target = { ...loincScoring, ...datasetHooks };

const llm = defineLlmStrategy<LoincInput, LoincAnswer>({
  prompt: "loinc",
  target,
  replySchema: z.object({
    code: z.string().nullable(),
    candidates: z.array(z.string()),
    reason: z.string().nullable(),
  }),
});

export const loincEval: BenchmarkEvalDefinition<LoincInput, LoincAnswer, LoincTruth> = {
  ...loincScoring,
  strategies: [localMapper, llm, ...ownPipelineStrategies(target)],
  generate,
  ...datasetHooks,
};
