import { type Command, InvalidArgumentError, Option } from "commander";

export const LIST_SUBJECTS = [
  "evals",
  "strategies",
  "datasets",
  "runs",
  "prompts",
  "switches",
] as const;

export const REPORT_FORMATS = ["table", "json", "html", "md", "csv", "latex"] as const;

export const ERROR_FORMATS = ["table", "json", "csv"] as const;

export function oneOf(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function numberFrom(
  least: number,
  most = Number.POSITIVE_INFINITY,
): (text: string) => number {
  return (text) => {
    const number = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isFinite(number) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(
      `Give a number ${Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`}.`,
    );
  };
}

export function wholeNumberFrom(least: number, most?: number): (text: string) => number {
  return (text) => {
    const number = numberFrom(least, most)(text);
    if (Number.isInteger(number)) return number;
    throw new InvalidArgumentError("Give a whole number.");
  };
}

export function milliseconds(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(m?s)$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError("Give a time with its unit, as in 850ms or 1.2s.");
  return Number(`${amount}e${unit === "s" ? 3 : 0}`);
}

/** Collects `a=1,b=2`, over as many uses of the flag as there are. */
export function assignments(
  text: string,
  earlier: Record<string, string> = {},
): Record<string, string> {
  const pairs = text.split(",").map((pair) => pair.split("=").map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2))
    throw new InvalidArgumentError(
      "Write name=value, with a point in a decimal number, as in 0.9.",
    );
  return { ...earlier, ...Object.fromEntries(pairs) };
}

export interface FilterFlags {
  readonly case?: string[];
  readonly tag?: string[];
  readonly excludeTag?: string[];
  readonly limit?: number;
  readonly includeDrafts?: boolean;
}

export function addCaseFlags(command: Command): Command {
  return command
    .option("--case <id>", "only this case; repeat it for several", repeatable)
    .option("--tag <tag>", "only cases with this tag; repeat it for any of several", repeatable)
    .option("--exclude-tag <tag>", "no case with this tag; repeat it for several", repeatable);
}

export function addFilterFlags(command: Command): Command {
  return addCaseFlags(command)
    .option("--limit <n>", "only the first n cases", wholeNumberFrom(1))
    .option("--include-drafts", "score against draft labels too");
}

export interface ScoringFlags extends FilterFlags {
  readonly comparator?: string;
  readonly nameThreshold?: number;
  readonly switch?: Record<string, string>;
  readonly weights?: Record<string, string>;
  readonly scope?: string[];
  readonly mapping?: string;
  readonly truth?: "current" | "snapshot";
  readonly seed?: number;
  readonly heldOut?: boolean;
}

export function addScoringFlags(command: Command): Command {
  return addFilterFlags(command)
    .option("--comparator <name>", "standard (the default), clinical or strict")
    .option("--name-threshold <x>", "the least similarity at which names pair", numberFrom(0, 1))
    .option("--switch <name=value>", 'set one switch; see "recbench list switches"', assignments)
    .option(
      "--weights <name=x,…>",
      "the composite's weights, as value=0.7,unit=0.3,range=0,page=0",
      assignments,
    )
    .option(
      "--scope <scope>",
      "blood or latest: count other rows apart; repeat it for both",
      repeatable,
    )
    .option("--mapping <file>", "synonyms of names, as JSON or CSV");
}

export function addTruthFlags(command: Command): Command {
  return addScoringFlags(command).addOption(
    oneOf("--truth <which>", "the labels as they are now, or as they were in the run", [
      "current",
      "snapshot",
    ]),
  );
}

export function addStatisticsFlags(command: Command): Command {
  return addTruthFlags(command).option(
    "--seed <n>",
    "the seed of the paired test",
    wholeNumberFrom(0),
  );
}

export interface CallFlags {
  readonly timeout?: number;
  readonly retries?: number;
  readonly cache: boolean;
}

export function addCallFlags(command: Command): Command {
  return command
    .option("--timeout <seconds>", "how long one case may take (default: 600)", numberFrom(0.001))
    .option(
      "--retries <n>",
      "further tries after a passing fault of a service (default: 4)",
      wholeNumberFrom(0),
    )
    .option("--no-cache", "neither read nor write the stage cache");
}

export interface ExecutionFlags extends CallFlags {
  readonly concurrency?: number;
  readonly maxCost?: number;
  readonly dryRun?: boolean;
}

export function addExecutionFlags(command: Command): Command {
  return addCallFlags(command)
    .option(
      "--concurrency <n>",
      "cases at a time (default: the cores, at least 4)",
      wholeNumberFrom(1, 1000),
    )
    .option("--max-cost <usd>", "stop, resumably, once this much is spent", numberFrom(0))
    .option("--dry-run", "estimate calls and cost, and call nothing");
}

export function addChangeFlags(command: Command): Command {
  return command
    .option("-y, --yes", "do not ask first")
    .option("--dry-run", "only show what would change");
}
