import { CaseFailure } from "../core/failure.ts";
import { InputError } from "../core/input-error.ts";
import type { PlannedCall } from "../core/strategy.ts";
import { jobKey, type RunMetadata } from "../store/run-format.ts";
import { type CasePlan, readInput } from "./plan-cases.ts";
import type { RunPlan } from "./run-plan.ts";

export interface Estimate {
  calls: number;
  /** Null when some call's price is unknown. */
  costUsd: number | null;
}

export interface RunEstimate extends Estimate {
  readonly strategy: string;
  readonly name: string | undefined;
  readonly dataset: string;
  readonly cases: number;
  readonly repeats: number;
  readonly missingKeys: readonly string[];
}

class CallTally {
  readonly estimate: Estimate = { calls: 0, costUsd: 0 };
  readonly cases = new Set<string>();
  readonly #seen = new Set<string>();

  add(key: string, caseKey: string, { costUsd }: PlannedCall): void {
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.cases.add(caseKey);
    const known = this.estimate.costUsd;
    this.estimate.calls++;
    this.estimate.costUsd = known === null || costUsd === null ? null : known + costUsd;
  }
}

/** What an estimate needs of a plan. Drafting labels has this much too. */
export interface Workload
  extends Pick<RunPlan, "definition" | "strategy" | "cases" | "finishedJobs"> {
  readonly metadata: Pick<RunMetadata, "strategy" | "name" | "dataset" | "repeats" | "experiment">;
}

export interface ServiceEstimate extends Estimate {
  /** A model or OCR service as `provider/id`, or else the id of the user's own strategy. */
  readonly service: string;
  readonly cases: number;
}

interface Estimates {
  readonly runs: RunEstimate[];
  readonly services: ServiceEstimate[];
  /** It counts a shared call once. */
  readonly total: Estimate;
}

async function callsOf(plan: Workload, casePlan: CasePlan): Promise<readonly PlannedCall[]> {
  try {
    return await plan.strategy.estimate(readInput(plan.definition, casePlan));
  } catch (error) {
    // A document that cannot be read fails before any call.
    if (error instanceof CaseFailure || error instanceof InputError) return [];
    // A user's own `estimate` that throws says nothing of the price, and is no reason not to run.
    const { id, spec } = plan.strategy;
    return [{ service: id, shareKey: spec, perRepeat: true, costUsd: null }];
  }
}

/** Each paid call of a plan, with a key that is equal where two share their answer. */
async function* plannedCalls(
  plan: Workload,
): AsyncGenerator<{ call: PlannedCall; caseKey: string; key: string }> {
  const { dataset, repeats, experiment } = plan.metadata;
  for (const casePlan of plan.cases) {
    const { id } = casePlan.planned;
    const caseKey = JSON.stringify([dataset, id]);
    const left = [...Array(repeats).keys()].filter(
      (repeat) => !plan.finishedJobs?.has(jobKey(id, repeat)),
    );
    for (const call of left.length > 0 ? await callsOf(plan, casePlan) : []) {
      for (const sample of call.perRepeat
        ? left.map((repeat) => [repeat, experiment?.repeat])
        : [[]]) {
        yield { call, caseKey, key: JSON.stringify([caseKey, call.shareKey, sample]) };
      }
    }
  }
}

/** Calls nothing, and assumes an empty cache. */
export async function estimateRuns(
  plans: readonly Workload[],
  signal?: AbortSignal,
): Promise<Estimates> {
  const total = new CallTally();
  const byService = new Map<string, CallTally>();
  const runs: RunEstimate[] = [];
  for (const plan of plans) {
    const own = new CallTally();
    for await (const { call, caseKey, key } of plannedCalls(plan)) {
      signal?.throwIfAborted();
      const ofService = byService.get(call.service) ?? new CallTally();
      byService.set(call.service, ofService);
      for (const tally of [own, ofService, total]) tally.add(key, caseKey, call);
    }
    const { strategy, name, dataset, repeats } = plan.metadata;
    const { missingKeys } = plan.strategy.profile;
    runs.push({
      strategy,
      name,
      dataset,
      cases: plan.cases.length,
      repeats,
      missingKeys,
      ...own.estimate,
    });
  }
  const services = [...byService].map(([service, { cases, estimate }]) => ({
    service,
    cases: cases.size,
    ...estimate,
  }));
  return { runs, services, total: total.estimate };
}
