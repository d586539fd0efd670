import type { DocumentReference } from "../../core/document.ts";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { pairListedRows } from "../../core/paired-rows.ts";
import { labRowHooks } from "../recognition/lab-rows/dataset-hooks.ts";
import { ownPipelineStrategies } from "../shared/json-strategies.ts";
import type { ChainOutput, ChainTruth } from "./schema.ts";
import { chainDuelRows } from "./scoring/duel-rows.ts";
import { endToEndScoring } from "./scoring/end-to-end-scoring.ts";
import { chainStrategies } from "./strategies/chain.ts";

export const endToEndEval: BenchmarkEvalDefinition<DocumentReference, ChainOutput, ChainTruth> = {
  ...endToEndScoring,
  ...labRowHooks,
  pairRows: pairListedRows,
  duelRows: chainDuelRows,
  strategies: [
    ...chainStrategies,
    ...ownPipelineStrategies({ ...endToEndScoring, ...labRowHooks }),
  ],
  // A generated document's truth already says what each of its rows means.
  async *generate(request) {
    yield* (await import("../recognition/generate.ts")).generate(request);
  },
};
