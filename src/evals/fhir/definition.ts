import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { defineLlmStrategy } from "../../providers/llm/llm-strategy.ts";
import { defineLocalStrategy, ownPipelineStrategies } from "../shared/json-strategies.ts";
import { datasetHooks } from "./dataset-hooks.ts";
import { generate } from "./generate.ts";
import { type Bundle, bundleSchema, type FhirInput, type FhirTruth } from "./schema.ts";
import { fhirScoring } from "./scoring/fhir-scoring.ts";
import { pairObservations } from "./scoring/pair-observations.ts";
import { buildBundle } from "./strategies/build-bundle.ts";

const local = defineLocalStrategy<FhirInput, Bundle>({
  description: "A collection with one DiagnosticReport, and an Observation for each result",
  version: "1",
  prepare: () => async () => buildBundle,
});

const target = { ...fhirScoring, ...datasetHooks };

const llm = defineLlmStrategy<FhirInput, Bundle>({
  prompt: "fhir",
  target,
  replySchema: bundleSchema,
});

export const fhirEval: BenchmarkEvalDefinition<FhirInput, Bundle, FhirTruth> = {
  ...fhirScoring,
  strategies: [local, llm, ...ownPipelineStrategies(target)],
  generate,
  pairRows: (bundle, truth, _verdicts, input) =>
    pairObservations(bundle, truth.results ?? input?.results ?? []),
  ...datasetHooks,
};
