import { drain } from "../core/drain.ts";
import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import { REMEDIES } from "../core/remedies.ts";
import type { ResolvedStrategy } from "../core/strategy.ts";
import { RunWriter } from "../store/run-writer.ts";
import { createRedactor } from "../store/secrets.ts";
import type { Workspace } from "../store/workspace.ts";
import { ActiveRun, type Invocation, type RunEnding } from "./active-run.ts";
import { Budget } from "./budget.ts";
import type { RunEvent } from "./run-events.ts";
import type { RunPlan } from "./run-plan.ts";
import { SharedStages } from "./stage-cache.ts";

export interface StartOptions {
  /** One budget for all the runs. It counts what this invocation really spends. */
  readonly maxCostUsd?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: RunEvent) => void) | undefined;
  /** @deprecated Set the request's `concurrency` instead. */
  readonly queue?:
    | { drain(jobs: IterableIterator<() => Promise<void>>): Promise<void> }
    | undefined;
}

export interface StartedRuns {
  /** In the order of the plans. Their folders exist already. */
  readonly runIds: readonly string[];
  /** Never rejects: a run that cannot go on ends with a reason. */
  readonly finished: Promise<{ readonly endings: readonly RunEnding[]; readonly spentUsd: number }>;
  /** Stops one run, or all. It can be resumed. */
  cancel(runId?: string): void;
}

export function requireKeys({ spec, profile }: ResolvedStrategy): void {
  if (profile.missingKeys.length === 0) return;
  throw new InputError(
    `The strategy "${spec}" needs ${profile.missingKeys.join(" and ")}. Set that in the environment or in the workspace's .env file.`,
  );
}

export function requirePrices({ spec, profile }: ResolvedStrategy): void {
  if (profile.unpriced.length === 0) return;
  throw new InputError(
    `${REMEDIES.budgetCannotHold} "${spec}", since the price of ${profile.unpriced.join(" and ")} is unknown. ${REMEDIES.givePrice}`,
  );
}

/**
 * Case by case across all the runs, so that strategies reach a stage that they share at about the
 * same time, and runs that stop early have covered the same cases.
 */
function* jobsOf(runs: readonly ActiveRun[]): Generator<() => Promise<void>> {
  const repeats = Math.max(...runs.map(({ plan }) => plan.metadata.repeats));
  for (const together of groupBy(runs, ({ plan }) => plan.metadata.datasetPath).values()) {
    const entries = together.flatMap((run) =>
      run.plan.cases.map((casePlan) => ({ run, casePlan })),
    );
    for (const [caseId, ofCase] of groupBy(entries, ({ casePlan }) => casePlan.planned.id)) {
      const shared = new SharedStages();
      for (let repeat = 0; repeat < repeats; repeat++) {
        for (const { run, casePlan } of ofCase) {
          if (run.needs(caseId, repeat)) yield () => run.runJob(casePlan, repeat, shared);
        }
      }
    }
  }
}

async function openRuns(plans: readonly RunPlan[], invocation: Invocation): Promise<ActiveRun[]> {
  const runs: ActiveRun[] = [];
  try {
    for (const plan of plans) {
      const writer = await RunWriter.open(invocation.workspace, plan.metadata);
      runs.push(new ActiveRun(plan, writer, invocation));
    }
    return runs;
  } catch (error) {
    for (const run of runs) {
      run.cancel();
      run.close();
    }
    throw error;
  }
}

/** Starts new and resumed runs together, with one queue, one budget and shared stages. */
export async function startRuns(
  workspace: Workspace,
  plans: readonly RunPlan[],
  { maxCostUsd, signal, onEvent = () => {}, queue }: StartOptions = {},
): Promise<StartedRuns> {
  for (const { strategy } of plans) {
    requireKeys(strategy);
    if (maxCostUsd !== undefined) requirePrices(strategy);
  }
  const redact = createRedactor(workspace.environment);
  const budget = new Budget(maxCostUsd);
  const runs = await openRuns(plans, { workspace, budget, redact, emit: onEvent });

  function cancel(runId?: string): void {
    for (const run of runs) if (runId === undefined || run.runId === runId) run.cancel();
  }
  const cancelAll = (): void => cancel();
  if (signal?.aborted) cancelAll();
  signal?.addEventListener("abort", cancelAll);

  const concurrency = Math.max(...plans.map(({ metadata }) => metadata.settings.concurrency));
  const finished = (queue?.drain(jobsOf(runs)) ?? drain(jobsOf(runs), concurrency)).then(() => {
    signal?.removeEventListener("abort", cancelAll);
    return { endings: runs.map((run) => run.close()), spentUsd: budget.spentUsd };
  });
  return { runIds: runs.map(({ runId }) => runId), finished, cancel };
}
