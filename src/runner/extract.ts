import { existsSync } from "node:fs";
import { documentSchema } from "../core/document.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { hashJson } from "../store/hash.ts";
import { createRedactor } from "../store/secrets.ts";
import type { Workspace } from "../store/workspace.ts";
import type { CaseContextOptions } from "./case-context.ts";
import { type CaseOutcome, runCase } from "./run-case.ts";
import { chooseSettings, type SettingsChoice } from "./run-plan.ts";
import { diskStageStore, type StageStore } from "./stage-cache.ts";
import { requireKeys } from "./start-runs.ts";

export interface ExtractOptions
  extends Omit<SettingsChoice, "concurrency">,
    Pick<CaseContextOptions, "budget" | "onStageFinish" | "onActivity"> {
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
  const document = documentSchema.safeParse(input).data;
  const isThere = (): boolean => document?.paths.every((path) => existsSync(path)) ?? true;
  const disk = diskStageStore(workspace, redact, document?.hash ?? hashJson(input));
  // An answer that arrives after its document was removed must leave nothing behind.
  const store: StageStore = { ...disk, write: (key, stage) => isThere() && disk.write(key, stage) };
  const outcome = await runCase({
    ...options,
    strategy,
    definition,
    readInput: () => input,
    repeat: 0,
    signal: options.signal ?? new AbortController().signal,
    timeoutMs,
    retries,
    store: cache ? store : undefined,
  });
  if (!isThere()) throw new InputError(`${document?.name} was moved or removed while it was read.`);
  return redact(outcome);
}
