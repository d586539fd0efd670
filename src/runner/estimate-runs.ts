import { CaseFailure } from "../core/failure.ts";
import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import type { PlannedCall } from "../core/strategy.ts";
import { sum } from "../stats/summary.ts";
import { hashJson } from "../store/hash.ts";
import { jobKey, type RunMetadata } from "../store/run-format.ts";
import { type CasePlan, readInput } from "./plan-cases.ts";
import type { RunPlan } from "./run-plan.ts";

export interface Estimate {
  readonly calls: number;
  /** Null when some call's price is unknown. */
  readonly costUsd: number | null;
}

export interface RunEstimate extends Estimate {
  readonly strategy: string;
  readonly name: string | undefined;
  readonly dataset: string;
  readonly cases: number;
  readonly repeats: number;
  readonly missingKeys: readonly string[];
}

interface KeyedCall extends PlannedCall {
  readonly caseKey: string;
  /** Equal where two calls share their answer. */
  readonly key: string;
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

async function paidCalls(plan: Workload, signal: AbortSignal | undefined): Promise<KeyedCall[]> {
  const { dataset, repeats, experiment } = plan.metadata;
  const calls: KeyedCall[] = [];
  for (const casePlan of plan.cases) {
    signal?.throwIfAborted();
    const { id } = casePlan.planned;
    const caseKey = JSON.stringify([dataset, id]);
    const left = [...Array(repeats).keys()].filter(
      (repeat) => !plan.finishedJobs?.has(jobKey(id, repeat)),
    );
    for (const call of left.length > 0 ? await callsOf(plan, casePlan) : []) {
      const samples = call.perRepeat ? left.map((repeat) => [repeat, experiment?.repeat]) : [[]];
      for (const sample of samples) {
        calls.push({ ...call, caseKey, key: JSON.stringify([caseKey, call.shareKey, sample]) });
      }
    }
  }
  return calls;
}

function estimateOf(calls: readonly KeyedCall[]): Estimate {
  const costs = [...groupBy(calls, ({ key }) => key).values()].map(([{ costUsd }]) => costUsd);
  return { calls: costs.length, costUsd: costs.every((cost) => cost !== null) ? sum(costs) : null };
}

/** Calls nothing, and assumes an empty cache. */
export async function estimateRuns(
  plans: readonly Workload[],
  signal?: AbortSignal,
): Promise<Estimates> {
  const callsByPlan: KeyedCall[][] = [];
  const runs: RunEstimate[] = [];
  for (const plan of plans) {
    const calls = await paidCalls(plan, signal);
    callsByPlan.push(calls);
    const { strategy, name, dataset, repeats } = plan.metadata;
    const { missingKeys } = plan.strategy.profile;
    const cases = plan.cases.length;
    runs.push({ strategy, name, dataset, cases, repeats, missingKeys, ...estimateOf(calls) });
  }
  const all = callsByPlan.flat();
  const services = [...groupBy(all, ({ service }) => service)].map(([service, calls]) => ({
    service,
    cases: new Set(calls.map(({ caseKey }) => caseKey)).size,
    ...estimateOf(calls),
  }));
  return { runs, services, total: estimateOf(all) };
}

/** Equal for workloads that send the same requests. Undefined if some are unknown, or there are none. */
export async function requestsOf(plans: readonly Workload[]): Promise<string | undefined> {
  const requests: string[][] = [];
  for (const plan of plans) {
    const { models, ocr } = plan.strategy.profile;
    for (const call of await paidCalls({ ...plan, finishedJobs: new Set() }, undefined)) {
      if (![...models, ...ocr].includes(call.service)) return undefined;
      requests.push([call.caseKey, call.requestKey ?? call.shareKey]);
    }
  }
  return requests.length > 0 ? hashJson(requests) : undefined;
}
