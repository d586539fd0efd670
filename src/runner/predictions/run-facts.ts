import { z } from "zod";
import { InputError } from "../../core/input-error.ts";
import { FAMILY_LABELS, type StrategyFamily } from "../../core/strategy.ts";
import { listSome } from "../../report/wording.ts";
import type { RunFile } from "./read-records.ts";
import {
  findStated,
  readDay,
  readFamily,
  readModels,
  type Stated,
  type TimeUnit,
} from "./stated-facts.ts";

const PATH_NAMES = [
  "id",
  "output",
  "cost",
  "totalCost",
  "latency",
  "model",
  "family",
  "date",
] as const;

export const pathsSchema = z.partialRecord(z.enum(PATH_NAMES), z.string().min(1));

export const PATHS_REMEDY = `Choose from ${PATH_NAMES.join(", ")}.`;

/** What the user says of the other system's run. A value overrules the files. */
export interface FactChoice {
  /** Where a record, or a file that describes the run, has these. By default, under usual keys. */
  readonly paths?: z.infer<typeof pathsSchema> | undefined;
  readonly model?: string | undefined;
  readonly family?: StrategyFamily | undefined;
  /** The day on which it ran, as `YYYY-MM-DD`. */
  readonly date?: string | undefined;
  /** Of each case. */
  readonly costUsd?: number | undefined;
  readonly latencyMs?: number | undefined;
  /** Of stored times that do not name their unit. */
  readonly latencyUnit?: TimeUnit | undefined;
}

export interface Taken<Value> {
  readonly value: Value;
  /** Where it was taken from. Undefined if it is unknown. */
  readonly from: string | undefined;
  readonly warnings?: readonly string[];
}

export const AS_GIVEN = "as given";

const REMEDIES = {
  model: "Give its name with --model.",
  family: `Give --family, as one of ${Object.keys(FAMILY_LABELS).join(", ")}.`,
  date: "Give --date, as in 2025-03-31.",
};

export function describePlaces(stated: readonly Stated[]): string | undefined {
  return stated.length > 0
    ? `from ${listSome(
        stated.map(({ place }) => place),
        3,
      )}`
    : undefined;
}

/** A path that the user gave is never passed over. */
export function requireFound(
  found: readonly unknown[],
  fact: string,
  path: string | undefined,
): void {
  if (path === undefined || found.length > 0) return;
  throw new InputError(`The predictions have no usable ${fact} at "${path}". Correct --paths.`);
}

/** A record's `date` is that of its report, but a run's is the day that it ran. */
function ownDates(files: readonly RunFile[]): Stated[] {
  return ["date", "metadata.date"].flatMap((path) => findStated(files, "date", path));
}

/** What a run's own files say comes before what its records do. */
function findFact<Value>(
  fact: "model" | "family" | "date",
  read: (value: unknown) => Value | undefined,
  { runFiles, records }: { runFiles: readonly RunFile[]; records: readonly RunFile[] },
  choice: FactChoice,
): Taken<Value[]> {
  const given = choice[fact];
  if (given !== undefined) {
    const value = read(given);
    if (value !== undefined) return { value: [value], from: AS_GIVEN };
    throw new InputError(`"${given}" is no ${fact}. ${REMEDIES[fact]}`);
  }
  const path = choice.paths?.[fact];
  const ofRun = [
    ...findStated(runFiles, fact, path),
    ...(fact === "date" && !path ? ownDates(runFiles) : []),
  ];
  const ofRecords = records.map((record) => findStated([record], fact, path));
  const firstUsable = (all: readonly Stated[]): Stated[] =>
    all.filter(({ value }) => read(value) !== undefined).slice(0, 1);
  const taken = firstUsable(ofRun).length > 0 ? firstUsable(ofRun) : ofRecords.flatMap(firstUsable);
  requireFound(taken, fact, path);
  const [unread] = taken.length > 0 ? [] : [...ofRun, ...ofRecords.flat()];
  return {
    value: taken.map(({ value }) => read(value)).filter((value) => value !== undefined),
    from: describePlaces(taken),
    warnings: unread
      ? [`${unread.place} is ${JSON.stringify(unread.value)}, which is left out. ${REMEDIES[fact]}`]
      : [],
  };
}

export interface RunFacts {
  readonly models: Taken<string[]>;
  readonly family: Taken<StrategyFamily | undefined>;
  readonly date: Taken<string | undefined>;
}

export function findRunFacts(
  runFiles: readonly RunFile[],
  records: readonly RunFile[],
  choice: FactChoice,
): RunFacts {
  const sources = { runFiles, records };
  const models = findFact("model", readModels, sources, choice);
  const family = findFact("family", readFamily, sources, choice);
  const date = findFact("date", readDay, sources, choice);
  return {
    models: { ...models, value: [...new Set(models.value.flat())].sort() },
    family: { ...family, value: family.value[0] },
    date: { ...date, value: date.value.sort()[0] },
  };
}
