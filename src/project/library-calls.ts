import { resolveComparator } from "../core/comparator.ts";
import { CaseFailure } from "../core/failure.ts";
import { DEFAULT_EVAL } from "../core/registry.ts";
import { validate } from "../core/validation.ts";
import type { ResultList } from "../lab/result-row.ts";
import type { Report } from "../report/build-report.ts";
import { loadReport, type ReportOptions } from "../results/load-report.ts";
import { extract as extractWith } from "../runner/extract.ts";
import { resolveStrategy } from "../runner/resolve-strategy.ts";
import type { CaseOutcome } from "../runner/run-case.ts";
import { planRuns, type RunRequest, type SettingsChoice } from "../runner/run-plan.ts";
import { type StartOptions, startRuns } from "../runner/start-runs.ts";
import { referToDocument } from "../store/document-reference.ts";
import type { Workspace } from "../store/workspace.ts";

/** Runs the strategies to their end, stores the runs, and scores them. */
export async function runAndReport(
  workspace: Workspace,
  request: RunRequest,
  options: StartOptions & ReportOptions = {},
): Promise<Report> {
  const plans = await planRuns(workspace, request);
  // A misspelt comparator must be refused before anything is paid for.
  for (const { definition } of plans) resolveComparator(definition.comparators, options.comparator);
  const { runIds, finished } = await startRuns(workspace, plans, options);
  await finished;
  return loadReport(workspace, runIds, options);
}

export interface ExtractRequest extends Omit<SettingsChoice, "concurrency"> {
  readonly strategy: string;
  readonly evalId?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface Extraction<Output>
  extends Pick<CaseOutcome["metadata"], "costUsd" | "latencyMs" | "stages"> {
  readonly output: Output;
  readonly warnings: readonly string[];
}

/** Runs a strategy on a document's path or on a JSON input, and stores no run. A failure throws. */
export async function extract<Output = ResultList>(
  workspace: Workspace,
  input: unknown,
  { strategy: spec, evalId = DEFAULT_EVAL, ...options }: ExtractRequest,
): Promise<Extraction<Output>> {
  const definition = await workspace.registry.getEval(evalId);
  const strategy = await resolveStrategy(workspace, evalId, spec);
  const given =
    definition.inputKind === "document" && typeof input === "string"
      ? referToDocument(input)
      : input;
  const checked = validate(definition.inputSchema, given, "The input");
  const { output, metadata } = await extractWith(workspace, definition, strategy, checked, options);
  const { error, costUsd, latencyMs, stages, warnings = [] } = metadata;
  options.signal?.throwIfAborted();
  if (error) throw new CaseFailure(error.kind, error.message);
  return {
    output: output as Output,
    costUsd,
    latencyMs,
    stages,
    warnings: [...strategy.profile.warnings, ...warnings],
  };
}
