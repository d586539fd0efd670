import type { StageRecord } from "./stage.ts";

export interface Cost {
  /** Null as soon as one part is unknown. */
  readonly usd: number | null;
  /** The parts that are known, which is a lower bound. */
  readonly knownUsd: number;
}

export type PaidStage = Pick<StageRecord, "key" | "cached" | "costUsd" | "error">;

/**
 * What a case costs, over all its attempts. A replayed stage costs what a call would, but counts once
 * however many ensemble members or attempts used it.
 */
export function costOfStages(stages: readonly PaidStage[]): Cost {
  const counted = new Set(
    stages.filter(({ cached, error }) => !cached && !error).map(({ key }) => key),
  );
  let knownUsd = 0;
  let isKnown = true;
  for (const { key, cached, costUsd } of stages) {
    if (cached && counted.has(key)) continue;
    if (cached) counted.add(key);
    knownUsd += costUsd ?? 0;
    isKnown &&= costUsd !== null;
  }
  return { usd: isKnown ? knownUsd : null, knownUsd };
}
