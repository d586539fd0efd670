import { groupBy } from "../../../core/group-by.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { foldText } from "../../../lab/fold-text.ts";
import type { Bundle, CodedResult } from "../schema.ts";
import { type Json, objectOf } from "../validation/json-access.ts";
import { entriesOf, type Reference, readRestfulUrl } from "../validation/references.ts";
import { validateResource } from "../validation/validate-resource.ts";
import { judgeObservation, readObservation, type Stated, showValue } from "./judge-observation.ts";

export interface BundleJudgement {
  readonly faults: readonly string[];
  readonly brokenLinks: readonly string[];
  /** One for each result, in their order. */
  readonly results: readonly Verdict[];
  readonly invented: readonly Verdict[];
  /** The Observation of each result, and those that stand for none. */
  readonly observations: readonly (Json | undefined)[];
  readonly strays: readonly Json[];
}

/** A patient or a laboratory may live on the receiving server. The results must be in the bundle. */
function mustResolve({ url }: Reference): boolean {
  const type = readRestfulUrl(url)?.type;
  return type === undefined
    ? !url.includes("?")
    : type === "Observation" || type === "DiagnosticReport";
}

function findBrokenLinks(resources: readonly Json[], references: readonly Reference[]): string[] {
  const dangling = references.filter(
    (reference) => mustResolve(reference) && reference.targets.length !== 1,
  );
  const listed = new Set(
    references
      .filter(({ path }) => /\.(result|hasMember)\[\d+\]$/.test(path))
      .flatMap(({ targets }) => targets),
  );
  const unlisted = resources.filter(
    (resource) => resource.resourceType === "Observation" && !listed.has(resource),
  );
  return [
    ...(resources.some(({ resourceType }) => resourceType === "DiagnosticReport")
      ? []
      : ["there is no DiagnosticReport"]),
    ...dangling.map(({ path, url }) => `${path}: "${url}" does not resolve`),
    ...(unlisted.length > 0 ? [`no report lists ${unlisted.length} of the Observations`] : []),
  ];
}

type Identity = Pick<Stated, "name" | "code" | "value" | "unit" | "date">;

/** From the surest evidence that an Observation stands for a result, to the weakest. */
const PAIRING_KEYS: readonly ((row: Identity) => readonly (string | null)[])[] = [
  ({ code, name, value, unit, date }) => [code ?? foldText(name), value, unit, date],
  ({ code, name, value }) => [code ?? foldText(name), value],
  ({ name, value }) => [foldText(name), value],
  ({ code, name }) => [code ?? foldText(name)],
  ({ name }) => [foldText(name)],
];

function pair(
  results: readonly CodedResult[],
  observations: readonly Stated[],
): Map<number, Stated> {
  const pairs = new Map<number, Stated>();
  for (const keyOf of PAIRING_KEYS) {
    const taken = new Set(pairs.values());
    const free = groupBy(
      observations.filter((stated) => !taken.has(stated)),
      (stated) => JSON.stringify(keyOf(stated)),
    );
    for (const [index, result] of results.entries()) {
      if (pairs.has(index)) continue;
      const { name, code = null, unit = null, date = null } = result;
      const stated = free
        .get(JSON.stringify(keyOf({ name, code, value: showValue(result), unit, date })))
        ?.shift();
      if (stated) pairs.set(index, stated);
    }
  }
  return pairs;
}

function judgeResult(result: CodedResult, index: number, stated: Stated | undefined): Verdict {
  const identity = { key: `result ${index + 1}`, label: result.name };
  if (!stated) {
    const fields = { value: { expected: showValue(result), actual: null, agrees: false } };
    const isAbnormal = result.interpretation === "low" || result.interpretation === "high";
    return { ...identity, outcome: "missed", fields, critical: isAbnormal, errorKinds: ["missed"] };
  }
  const fields = judgeObservation(stated, result);
  const errorKinds = Object.keys(fields)
    .filter((name) => !fields[name]?.agrees)
    .map((name) => `wrong-${name}`);
  return {
    ...identity,
    outcome: errorKinds.length > 0 ? "wrong" : "correct",
    fields,
    critical: errorKinds.length > 0,
    errorKinds,
  };
}

function judgeInvented({ name, code, value }: Stated, index: number): Verdict {
  const fields = { value: { expected: null, actual: value, agrees: false } };
  return {
    key: `invented ${index + 1}`,
    label: name || (code ?? undefined),
    outcome: "invented",
    fields,
    critical: true,
    errorKinds: ["invented"],
  };
}

export function judgeBundle(bundle: Bundle, results: readonly CodedResult[]): BundleJudgement {
  const { faults, references } = validateResource(bundle);
  const resources = entriesOf(objectOf(bundle)).map(({ resource }) => resource);
  const stating = resources
    // One that only groups others, as a panel does, states no result.
    .filter(
      (resource) =>
        resource.resourceType === "Observation" &&
        !(resource.hasMember && readObservation(resource).value === null),
    );
  const observations = stating.map(readObservation);
  const resourceOf = new Map<Stated | undefined, Json | undefined>(
    observations.map((stated, index) => [stated, stating[index]]),
  );
  const pairs = pair(results, observations);
  const paired = new Set<Stated | undefined>(pairs.values());
  return {
    faults: bundle.resourceType === "Bundle" ? faults : ["the answer is not a Bundle"],
    brokenLinks: findBrokenLinks(resources, references),
    results: results.map((result, index) => judgeResult(result, index, pairs.get(index))),
    invented: observations.filter((stated) => !paired.has(stated)).map(judgeInvented),
    observations: results.map((_, index) => resourceOf.get(pairs.get(index))),
    strays: stating.filter((_, index) => !paired.has(observations[index])),
  };
}
