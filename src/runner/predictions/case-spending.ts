import { isRecord } from "../../core/canonical-json.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { textAt } from "../../providers/json-path.ts";
import type { CaseNaming } from "./case-naming.ts";
import {
  namesSomeCase,
  type RunFile,
  recordsIn,
  type StoredRecord,
  type StoredRecords,
  TIMINGS_FILE,
} from "./read-records.ts";
import {
  AS_GIVEN,
  describePlaces,
  type FactChoice,
  requireFound,
  type Taken,
} from "./run-facts.ts";
import {
  findStated,
  readAmount,
  readUsd,
  type Stated,
  statedUnit,
  toMilliseconds,
  unitOfWord,
} from "./stated-facts.ts";

/** By the record's place in its list. Null is unknown, which is never the same as zero. */
type PerRecord = Taken<(number | null)[]>;

/** A bare number is called by its list's key, which may name the unit, as `perCaseMs` does. */
function timingsOfCases({ name, data }: RunFile, naming: CaseNaming): StoredRecord[] {
  const lists = [["time", data] as const, ...Object.entries(isRecord(data) ? data : {})];
  const unit = textAt(data, "unit");
  const all = lists.flatMap(([key, list]) => {
    const entries = recordsIn(list, name, naming);
    if (!namesSomeCase(entries)) return [];
    const label = key === "cases" ? "time" : key;
    return entries.map((entry) => ({
      ...entry,
      data: { unit, ...(isRecord(entry.data) ? entry.data : { [label]: entry.data }) },
      isTotal: isRecord(entry.data) && [key, ...Object.values(entry.data)].includes("total"),
    }));
  });
  return all.some(({ isTotal }) => isTotal) ? all.filter(({ isTotal }) => isTotal) : all;
}

/** For each record, the JSON that speaks of it: the record, and its entry in `timings.json`. */
export function filesOfRecords(
  { records, runFiles }: StoredRecords,
  naming: CaseNaming,
): RunFile[][] {
  const timings = runFiles
    .filter(({ name }) => name === TIMINGS_FILE)
    .flatMap((file) => timingsOfCases(file, naming));
  const timingsOf = groupBy(timings, ({ caseId }) => caseId);
  const recordsOf = groupBy(records, ({ caseId }) => caseId);
  return records.map((record) => {
    const repeats: StoredRecord[] = recordsOf.get(record.caseId) ?? [];
    const all = (record.caseId && timingsOf.get(record.caseId)) || [];
    const isPaired = repeats.length > 1 && all.length === repeats.length;
    const own = isPaired
      ? all.filter((_, at) => repeats[at] === record)
      : repeats.length === 1
        ? all
        : [];
    return [
      { name: "the records", data: record.data },
      ...own.map(({ data }) => ({ name: TIMINGS_FILE, data })),
    ];
  });
}

function isThere(stated: Stated | undefined): stated is Stated {
  return stated !== undefined;
}

/** A case with several entries in `timings.json` has one for each step, and none stands for it all. */
function findStep(
  stated: readonly (Stated | undefined)[],
  all: readonly Stated[][],
): Stated | undefined {
  return stated.find(
    (one, at) => one && (all[at] ?? []).filter(({ place }) => place === one.place).length > 1,
  );
}

function describeStep({ place }: Stated, flag: string): string {
  return `${place} is left out, since a case has several and none is its total. Give ${flag}.`;
}

function forAll(files: readonly unknown[], value: number | null, from?: string): PerRecord {
  return { value: files.map(() => value), from };
}

/** A run's total is shared among all its records, so that the mean holds for any part of them. */
function costOfRun(
  files: readonly RunFile[][],
  runFiles: readonly RunFile[],
  { paths = {} }: FactChoice,
  usdOf: (stated: Stated) => number | undefined,
): PerRecord {
  const hasPath = Boolean(paths.cost ?? paths.totalCost);
  const usable = (fact: "totalCost" | "meanCost", path: string | undefined): Stated[] => {
    const found =
      hasPath && !path
        ? []
        : findStated(runFiles, fact, path).filter((one) => usdOf(one) !== undefined);
    requireFound(found, "cost in USD", path);
    return found;
  };
  const [total] = usable("totalCost", paths.totalCost);
  if (total)
    return forAll(files, (usdOf(total) ?? 0) / files.length, `from ${total.place}, shared evenly`);
  const [mean] = usable("meanCost", paths.cost);
  if (mean) return forAll(files, usdOf(mean) ?? null, `from ${mean.place}, for every case`);
  const [vague] = findStated(runFiles, "cost");
  const [unread] = files.flatMap((ofRecord) => findStated(ofRecord, "cost"));
  const warnings = [
    ...(vague
      ? [
          `${vague.place} is left out, since it is not clearly in USD for the run or for a case. Give --paths totalCost=${vague.steps.join(".")}, or --cost.`,
        ]
      : []),
    ...(unread ? [`${unread.place} is left out, since it is no amount in USD. Give --cost.`] : []),
  ];
  return { ...forAll(files, null), warnings };
}

export function findCosts(
  files: readonly RunFile[][],
  runFiles: readonly RunFile[],
  choice: FactChoice,
): PerRecord {
  if (choice.costUsd !== undefined) return forAll(files, choice.costUsd, AS_GIVEN);
  const { cost: path, totalCost } = choice.paths ?? {};
  const currency = runFiles.map(({ data }) => textAt(data, "currency")).find(Boolean);
  const usdOf = (stated: Stated): number | undefined => readUsd(stated, currency);
  const costs = files.map((ofRecord) => findStated(ofRecord, "cost", path));
  const stated = costs.map((all) => all.find((one) => usdOf(one) !== undefined));
  // Zeros that the run's total contradicts were never filled in.
  const areBlank =
    !path &&
    !stated.some((one) => one && usdOf(one)) &&
    findStated(runFiles, "totalCost").some(usdOf);
  if (totalCost || areBlank || !stated.some(isThere))
    return costOfRun(files, runFiles, choice, usdOf);
  const step = findStep(stated, costs);
  if (step) return { ...forAll(files, null), warnings: [describeStep(step, "--cost")] };
  return {
    value: stated.map((one) => (one && usdOf(one)) ?? null),
    from: describePlaces(stated.filter(isThere)),
  };
}

/** A run's total or mean time says nothing of the cases' median, and is not taken. */
export function findLatencies(files: readonly RunFile[][], choice: FactChoice): PerRecord {
  const { latencyMs, latencyUnit, paths: { latency: path } = {} } = choice;
  if (latencyMs !== undefined) return forAll(files, latencyMs, AS_GIVEN);
  const unitOf = (stated: Stated): ReturnType<typeof statedUnit> =>
    statedUnit(stated) ?? latencyUnit;
  const times = files.map((ofRecord) =>
    findStated(ofRecord, "latency", path).filter(({ value }) => {
      const read = readAmount(value);
      return read && (read.word === "" || unitOfWord(read.word));
    }),
  );
  const stated = times.map((all) => all.find(statedUnit) ?? all[0]);
  const step = findStep(stated, times);
  if (step) return { ...forAll(files, null), warnings: [describeStep(step, "--latency")] };
  const found = stated.filter(isThere);
  requireFound(found, "latency", path);
  const unitless = found.find((one) => !unitOf(one));
  if (unitless) {
    const fault = `${unitless.place} does not say whether it is in milliseconds or seconds`;
    const remedy = "Add --latency-unit ms or --latency-unit s.";
    if (path) throw new InputError(`${fault}. ${remedy}`);
    return { ...forAll(files, null), warnings: [`${fault}, so the latency is unknown. ${remedy}`] };
  }
  const contradicted = latencyUnit && found.find((one) => unitOf(one) !== latencyUnit);
  return {
    value: stated.map((one) => {
      const [unit, read] = one ? [unitOf(one), readAmount(one.value)] : [];
      return unit && read ? toMilliseconds(read.amount, unit) : null;
    }),
    from: describePlaces(found.map((one) => ({ ...one, place: `${one.place} (${unitOf(one)})` }))),
    warnings: contradicted
      ? [`--latency-unit has no effect on ${contradicted.place}, which names its unit.`]
      : [],
  };
}
