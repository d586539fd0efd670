import type { CaseFilter } from "../core/case-filter.ts";
import type { ComparatorChoice, SwitchValue } from "../core/comparator.ts";
import { InputError } from "../core/input-error.ts";
import { noEffect } from "../core/no-effect.ts";
import type { ReportOptions } from "../results/load-report.ts";
import type { SettingsChoice } from "../runner/run-plan.ts";
import type { ExecutionFlags, FilterFlags, ScoringFlags } from "./flags.ts";
import type { Session } from "./session.ts";

const SCOPE_SWITCHES = new Map([
  ["blood", "bloodOnly"],
  ["latest", "latestDateOnly"],
]);

export function readFilter(flags: FilterFlags): CaseFilter {
  return {
    caseIds: flags.case,
    tags: flags.tag,
    excludeTags: flags.excludeTag,
    limit: flags.limit,
  };
}

/** `--name-threshold`, `--weights` and `--scope` are short ways to write switches. */
async function readComparator(session: Session, flags: ScoringFlags): Promise<ComparatorChoice> {
  const switches: Record<string, SwitchValue> = {};
  if (flags.nameThreshold !== undefined) switches.nameThreshold = flags.nameThreshold;
  for (const [name, weight] of Object.entries(flags.weights ?? {}))
    switches[`${name}Weight`] = weight;
  for (const scope of flags.scope?.flatMap((text) => text.split(",")) ?? []) {
    const name = SCOPE_SWITCHES.get(scope);
    if (!name) throw new InputError(`There is no scope "${scope}". Choose blood, latest or both.`);
    switches[name] = true;
  }
  for (const [name, value] of Object.entries(flags.switch ?? {})) {
    const isOverruled = Object.hasOwn(switches, name) && String(switches[name]) !== value;
    session.warn(
      ...noEffect(
        { [`--switch ${name}`]: isOverruled },
        `another flag sets it to ${switches[name]}`,
      ),
    );
  }
  const nameMapping = flags.mapping
    ? (await import("../store/name-mapping.ts")).readNameMapping(flags.mapping)
    : undefined;
  return { preset: flags.comparator, switches: { ...flags.switch, ...switches }, nameMapping };
}

export async function readReportOptions(
  session: Session,
  flags: ScoringFlags,
): Promise<ReportOptions> {
  const { truth, seed, includeDrafts, heldOut } = flags;
  return {
    comparator: await readComparator(session, flags),
    filter: readFilter(flags),
    truth,
    seed,
    includeDrafts,
    heldOut,
  };
}

/** A flag that was not given stays undefined, so that a resumed run keeps its own setting. */
export function readSettings({
  concurrency,
  timeout,
  retries,
  cache,
}: ExecutionFlags): SettingsChoice {
  return {
    concurrency,
    timeoutMs: timeout && timeout * 1000,
    retries,
    cache: cache ? undefined : false,
  };
}
