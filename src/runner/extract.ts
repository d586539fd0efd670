import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { createRedactor } from "../store/secrets.ts";
import type { Workspace } from "../store/workspace.ts";
import type { CaseContextOptions } from "./case-context.ts";
import { type CaseOutcome, runCase } from "./run-case.ts";
import { chooseSettings, type SettingsChoice } from "./run-plan.ts";
import { diskStageStore } from "./stage-cache.ts";
import { requireKeys } from "./start-runs.ts";

export interface ExtractOptions
  extends Omit<SettingsChoice, "concurrency">,
    Pick<
      CaseContextOptions,
      "shared" | "budget" | "onStageStart" | "onStageFinish" | "onActivity"
    > {
  readonly signal?: AbortSignal | undefined;
}

/** Runs a strategy on one input, through the stage cache, and stores no run. */
export async function extract(
  workspace: Workspace,
  definition: BenchmarkEvalDefinition,
  strategy: ResolvedStrategy,
  input: unknown,
  options: ExtractOptions = {},
): Promise<CaseOutcome> {
  requireKeys(strategy);
  const { timeoutMs, retries, cache } = chooseSettings(options);
  const redact = createRedactor(workspace.environment);
  const outcome = await runCase({
    ...options,
    strategy,
    outputSchema: definition.outputSchema,
    readInput: () => input,
    repeat: 0,
    signal: options.signal ?? new AbortController().signal,
    timeoutMs,
    retries,
    store: cache ? diskStageStore(workspace, redact) : undefined,
  });
  return redact(outcome);
}
