import { PROVIDERS } from "../providers/provider-table.ts";
import { estimateRuns, type ServiceEstimate, type Workload } from "../runner/estimate-runs.ts";
import type { RunPlan } from "../runner/run-plan.ts";

export interface Destination extends ServiceEstimate {
  /** As in "OpenAI". Absent for the user's own pipeline. */
  readonly provider: string | undefined;
}

/** What starting would send where, with an empty cache assumed. */
export interface RunPreview {
  readonly inputKind: "document" | "json";
  readonly cases: number;
  /** Left out for want of verified labels. */
  readonly skipped: number;
  readonly destinations: readonly Destination[];
  /** Null when some price is unknown. */
  readonly costUsd: number | null;
  /** Every strategy is known to work on this machine alone. */
  readonly isLocal: boolean;
  readonly missingKeys: readonly string[];
  /** Sentences on regions and proxies. */
  readonly routes: readonly string[];
  /** About the choice of cases. */
  readonly warnings: readonly string[];
}

function providerOf(service: string): string | undefined {
  return Object.entries(PROVIDERS).find(([id]) => service.startsWith(`${id}/`))?.[1].label;
}

/** The plans share their cases. */
export async function previewRuns(
  plans: readonly (Workload & Pick<RunPlan, "skipped" | "warnings">)[],
  signal: AbortSignal,
): Promise<RunPreview> {
  const { runs, services, total } = await estimateRuns(plans, signal);
  const [first] = plans;
  return {
    inputKind: first?.definition.inputKind ?? "document",
    cases: first?.cases.length ?? 0,
    skipped: first?.skipped.length ?? 0,
    warnings: first?.warnings ?? [],
    destinations: services.map((each) => ({ ...each, provider: providerOf(each.service) })),
    costUsd: total.costUsd,
    isLocal: services.length === 0 && plans.every(({ strategy }) => strategy.family === "local"),
    routes: [...new Set(plans.flatMap(({ strategy }) => strategy.profile.routes ?? []))],
    missingKeys: [...new Set(runs.flatMap(({ missingKeys }) => missingKeys))],
  };
}
