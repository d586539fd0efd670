import type { DocumentReference } from "../../core/document.ts";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { pairListedRows } from "../../core/paired-rows.ts";
import type { ResultList } from "../../lab/result-row.ts";
import { labRowHooks } from "./lab-rows/dataset-hooks.ts";
import { recognitionDuelRows } from "./scoring/duel-rows.ts";
import { recognitionScoring } from "./scoring/recognition-scoring.ts";
import { localStrategies } from "./strategies/local/local-strategies.ts";
import { modelStrategies } from "./strategies/model-strategies.ts";

export const recognitionEval: BenchmarkEvalDefinition<DocumentReference, ResultList> = {
  ...recognitionScoring,
  ...labRowHooks,
  pairRows: pairListedRows,
  duelRows: recognitionDuelRows,
  strategies: [...localStrategies, ...modelStrategies],
  async *generate(request) {
    yield* (await import("./generate.ts")).generate(request);
  },
};
