import { z } from "zod";
import { Registry } from "../../src/core/registry.ts";
import { resolveStrategy } from "../../src/runner/resolve-strategy.ts";
import { runCase } from "../../src/runner/run-case.ts";
import { temporaryDirectory } from "./temporary-directory.ts";

interface RunStrategyOptions {
  /** The definitions that the spec and its members may name. */
  strategies: readonly any[];
  environment?: Record<string, string | undefined>;
  settings?: Record<string, unknown>;
  directory?: string;
  signal?: AbortSignal;
  timeoutMs?: number;
  retries?: number;
}

export function resolveTestStrategy(spec: string, options: RunStrategyOptions) {
  const registry = new Registry();
  registry.addEval("test", async () => ({ strategies: options.strategies }) as any);
  const workspace = {
    directory: options.directory ?? temporaryDirectory(),
    registry,
    environment: { ...process.env, ...options.environment },
    settings: options.settings ?? {},
    promptSources: {},
  };
  return resolveStrategy(workspace, "test", spec);
}

/** Runs one case in this process, through the real stage helper and with no disk cache. */
export async function runStrategy(spec: string, input: unknown, options: RunStrategyOptions) {
  const strategy = await resolveTestStrategy(spec, options);
  const { output, metadata } = await runCase({
    strategy,
    definition: { outputSchema: z.unknown() },
    readInput: () => input,
    repeat: 0,
    signal: options.signal ?? new AbortController().signal,
    timeoutMs: options.timeoutMs ?? 100_000,
    retries: options.retries ?? 2,
  });
  return { output: output as any, ...metadata, profile: strategy.profile };
}
