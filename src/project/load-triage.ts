import { z } from "zod";
import { validate } from "../core/validation.ts";
import { type Triage, triageRun } from "../decide/triage/triage-run.ts";
import type { Workspace } from "../store/workspace.ts";
import type { Warned } from "./load-analyses.ts";
import { loadSignals, type SignalOptions } from "./load-signals.ts";

const DEFAULT_MAX_ERROR = 0.01;
const maxErrorSchema = z.number().gt(0).lt(1).default(DEFAULT_MAX_ERROR);

export interface TriageOptions extends SignalOptions {
  /** The share of accepted rows that may be wrong. The default is 0.01. */
  readonly maxError?: number | undefined;
}

/** Which rows of a stored run could skip a human. It calls no pipeline. */
export async function loadTriage(
  workspace: Workspace,
  reference: string,
  options: TriageOptions,
): Promise<Triage & Warned> {
  const remedy = "Give a share between 0 and 1, such as 0.01.";
  const maxError = validate(maxErrorSchema, options.maxError, "The greatest error", remedy);
  const { scored, signals, warnings } = await loadSignals(workspace, reference, options, "data");
  return { ...triageRun(scored, signals, { signal: options.signal, maxError }), warnings };
}
