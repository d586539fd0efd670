import {
  type Comparator,
  type ComparatorOptions,
  resolveComparator,
} from "../../core/comparator.ts";
import { changedSwitches } from "./comparator-switches.tsx";

/** What is undefined or empty is left out of a URL. */
export type Query = Readonly<Record<string, string | number | null | undefined>>;

const SWITCH_PREFIX = "switch.";

/** Into the comparator, which travels from page to page, and the rest. */
export function splitQuery(query: URLSearchParams): {
  view: Record<string, string | undefined>;
  comparator: Query;
} {
  const entries = [...query];
  const isComparator = ([name]: [string, string]): boolean =>
    name === "comparator" || name.startsWith(SWITCH_PREFIX);
  return {
    view: Object.fromEntries(entries.filter((entry) => !isComparator(entry))),
    comparator: Object.fromEntries(entries.filter(isComparator)),
  };
}

export function comparatorQuery(options: ComparatorOptions, comparator: Comparator): Query {
  const changes = changedSwitches(options, comparator).map(([name, value]) => [
    SWITCH_PREFIX + name,
    String(value),
  ]);
  const isDefault = comparator.preset === Object.keys(options.presets)[0];
  return { comparator: isDefault ? undefined : comparator.preset, ...Object.fromEntries(changes) };
}

/** Undefined if the address asks for what the eval lacks. */
export function comparatorIn(
  query: Query,
  options: ComparatorOptions,
  base?: Comparator,
): Comparator | undefined {
  const switches = Object.entries(query)
    .filter(([name]) => name.startsWith(SWITCH_PREFIX))
    .map(([name, value]) => [name.slice(SWITCH_PREFIX.length), String(value)]);
  const choice = { preset: query.comparator?.toString(), switches: Object.fromEntries(switches) };
  try {
    return resolveComparator(options, { ...base, ...choice });
  } catch {
    return undefined;
  }
}
