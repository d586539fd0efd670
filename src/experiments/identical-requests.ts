import { groupBy } from "../core/group-by.ts";
import { listSome } from "../report/wording.ts";
import { requestsOf } from "../runner/estimate-runs.ts";
import type { RunPlan } from "../runner/run-plan.ts";
import type { Configuration } from "./matrix.ts";

/** These only shape a request. Any other may change what is made of the same reply. */
const REQUEST_OPTIONS = ["temperature", "reasoning", "maxOutputTokens", "dpi", "pagesPerBatch"];

export interface Comparison {
  /** The configurations to compare: one of any that differ only on paper. */
  readonly compared: readonly Configuration[];
  /** What the reader must know of those that send identical requests. */
  readonly caveats: readonly string[];
}

function differingOptions(group: readonly Configuration[]): string[] {
  const names = new Set(group.flatMap(({ options }) => Object.keys(options)));
  return [...names].filter(
    (name) => new Set(group.map(({ options }) => JSON.stringify(options[name]))).size > 1,
  );
}

/** Finds the configurations between which any difference would be the model's own noise. */
export async function findComparison(
  configurations: readonly Configuration[],
  plans: readonly RunPlan[],
): Promise<Comparison> {
  if (configurations.length < 2) return { compared: configurations, caveats: [] };
  const requests = new Map<Configuration, string | undefined>();
  for (const configuration of configurations) {
    const own = plans.filter(
      ({ metadata: { experiment } }) =>
        experiment?.label === configuration.label && experiment.repeat === 1,
    );
    requests.set(configuration, await requestsOf(own));
  }
  const caveats: string[] = [];
  const copies = new Set<Configuration>();
  const known = configurations.filter((one) => requests.get(one));
  for (const group of groupBy(known, (one) => requests.get(one)).values()) {
    if (group.length === 1) continue;
    const [first, ...rest] = group;
    const names = differingOptions(group);
    const fact = `${listSome(group.map(({ label }) => label))} send identical requests`;
    const isOnPaper =
      rest.every(({ spec }) => spec === first.spec) &&
      names.every((name) => REQUEST_OPTIONS.includes(name));
    if (!isOnPaper) {
      caveats.push(`${fact}, so no difference between them is due to what was asked.`);
      continue;
    }
    for (const copy of rest) copies.add(copy);
    caveats.push(
      `${fact}, so they say nothing about ${names.join(" or ") || "each other"}. Only the first is in the results, and stands for them all.`,
    );
  }
  return { compared: configurations.filter((one) => !copies.has(one)), caveats };
}
