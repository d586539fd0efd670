import type { StageDefinition, StageFacts } from "../core/stage.ts";
import { sum } from "../stats/summary.ts";
import type { StageOutcome } from "./stage-attempts.ts";

/** The facts of a cached stage, with what its calls would cost now. */
export function atTodaysPrice(
  { price }: StageDefinition,
  { facts, charges, attempts }: StageOutcome,
): StageOutcome["facts"] {
  // An older entry does not say whether a lost attempt is why its cost is unknown.
  const mayHideLostCall = !charges && attempts > 1 && facts.costUsd === null;
  if (!price || mayHideLostCall) return facts;
  const costs = (charges ?? [facts]).map(({ costUsd = null, ...used }: StageFacts) =>
    // A cost that came alone, as that of a lost call does, has nothing to be priced from.
    Object.keys(used).length > 0 ? price(used) : costUsd,
  );
  return { ...facts, costUsd: costs.every((cost) => cost !== null) ? sum(costs) : null };
}
