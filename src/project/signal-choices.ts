import { numberKeys } from "../evals/shared/read-signals.ts";
import type { RunSummary } from "../store/run-format.ts";
import { everyResult } from "../store/run-log.ts";
import type { Workspace } from "../store/workspace.ts";

/** A run's first answers tell which numbers it gives, and a long run need not be read through. */
const ANSWERS_SEARCHED = 200;

export interface SignalChoices {
  readonly stored: readonly string[];
  readonly canCheckPrint: boolean;
  readonly canAgree: boolean;
}

export async function signalChoices(workspace: Workspace, run: RunSummary): Promise<SignalChoices> {
  const { checkPrinted, isHeldToInput } = await workspace.registry.getEval(run.eval);
  const stored = new Set<string>();
  let searched = 0;
  for (const { extractedData } of everyResult(workspace, run.id)) {
    for (const key of numberKeys(extractedData)) stored.add(key);
    if (++searched === ANSWERS_SEARCHED) break;
  }
  return {
    stored: [...stored],
    canCheckPrint: checkPrinted !== undefined,
    canAgree: !isHeldToInput,
  };
}
