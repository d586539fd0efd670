import { groupBy } from "../core/group-by.ts";
import type { RunSummary } from "../store/run-format.ts";
import type { ScoredRun } from "./score-case.ts";

/** Runs that make the same mistakes, and so are one voice against a label. */
export interface KinGroup {
  /** Ids. */
  readonly runs: readonly string[];
  /** It completes "they …". */
  readonly reason: string;
}

/** Each mistake that a run makes, by the case that it was heard on. */
export type Mistakes = ReadonlyMap<string, ReadonlySet<string>>;

/** Two good pipelines also agree on every wrong label, so a few common mistakes prove nothing. */
const FEWEST_COMMON_MISTAKES = 8;
/** Of the mistakes that either makes. */
const LEAST_COMMON_SHARE = 0.8;

const READS_TABLES = /^local(-text|-tesseract|-paddle)?$/;

/** Where a built-in strategy has words and no model, our table reader makes the rows. */
function usesTableReader({ ocr, modelsRequested, family, strategyIds }: RunSummary): boolean {
  const hasNoOtherReader = modelsRequested.length === 0 && family !== "custom";
  return ocr.length > 0 && (hasNoOtherReader || strategyIds.some((id) => READS_TABLES.test(id)));
}

function groupsBySharedPart(runs: readonly RunSummary[]): KinGroup[] {
  const members = new Set(runs.flatMap(({ strategyIds }) => strategyIds.slice(1)));
  const parts = runs.flatMap((run) =>
    [
      ...(usesTableReader(run) ? ["share the table reader"] : []),
      ...[...run.modelsRequested, ...run.ocr].map((part) => `share ${part}`),
      ...run.strategyIds.filter((id) => members.has(id)).map((id) => `share the strategy ${id}`),
      `are runs of ${run.strategy}`,
    ].map((reason) => ({ id: run.id, reason })),
  );
  return [...groupBy(parts, ({ reason }) => reason)].map(([reason, sharers]) => ({
    runs: [...new Set(sharers.map(({ id }) => id))],
    reason,
  }));
}

function errAlike(first: Mistakes = new Map(), second: Mistakes = new Map()): boolean {
  let [common, all] = [0, 0];
  for (const [caseKey, own] of first) {
    const others = second.get(caseKey);
    if (!others) continue;
    const both = [...own].filter((mistake) => others.has(mistake)).length;
    common += both;
    all += own.size + others.size - both;
  }
  return common >= FEWEST_COMMON_MISTAKES && common >= LEAST_COMMON_SHARE * all;
}

/** The runs that are linked, directly or through others. */
function clusters(
  runs: readonly ScoredRun[],
  areLinked: (first: ScoredRun, second: ScoredRun) => boolean,
): string[][] {
  let found: ScoredRun[][] = [];
  for (const run of runs) {
    const linked = found.filter((cluster) => cluster.some((other) => areLinked(other, run)));
    found = [...found.filter((cluster) => !linked.includes(cluster)), [...linked.flat(), run]];
  }
  return found.map((cluster) => cluster.map(({ run }) => run.id));
}

/** The config overrules a guess about two runs when it names both. */
function mayBeGuessed(first: ScoredRun, second: ScoredRun): boolean {
  return !first.origin?.declared.length || !second.origin?.declared.length;
}

/** Runs that are one pipeline under several names. */
function groupsOfOnePipeline(
  runs: readonly ScoredRun[],
  mistakes: ReadonlyMap<string, Mistakes>,
): KinGroup[] {
  const declared = [...new Set(runs.flatMap(({ origin }) => origin?.declared ?? []))].map(
    (place) => ({
      runs: runs.filter(({ origin }) => origin?.declared.includes(place)).map(({ run }) => run.id),
      reason: "are kin in the config",
    }),
  );
  const guess = (reason: string, areLinked: Parameters<typeof clusters>[1]): KinGroup[] =>
    clusters(runs, (a, b) => mayBeGuessed(a, b) && areLinked(a, b)).map((ids) => ({
      runs: ids,
      reason,
    }));
  return [
    ...declared,
    ...guess(
      "are versions of one pipeline",
      (a, b) => a.origin?.service !== undefined && a.origin.service === b.origin?.service,
    ),
    ...guess("make nearly the same mistakes", (a, b) =>
      errAlike(mistakes.get(a.run.id), mistakes.get(b.run.id)),
    ),
  ];
}

/** Which runs are independent witnesses. */
export class Kinship {
  /** Without those that another holds whole. */
  readonly groups: readonly KinGroup[];
  readonly #groupsOfRun = new Map<string, readonly KinGroup[]>();

  /** `mistakes` are by run id. */
  constructor(runs: readonly ScoredRun[], mistakes: ReadonlyMap<string, Mistakes>) {
    const pipelines = groupsOfOnePipeline(runs, mistakes);
    const all = [...groupsBySharedPart(runs.map(({ run }) => run)), ...pipelines]
      .filter((group) => group.runs.length > 1)
      .sort((first, second) => second.runs.length - first.runs.length);
    this.groups = all.filter(
      (group, place) =>
        !all.slice(0, place).some((larger) => group.runs.every((id) => larger.runs.includes(id))),
    );
    // A pipeline has the same kin under each of its names. An ensemble does not make its members kin.
    const areOne = ({ run: a }: ScoredRun, { run: b }: ScoredRun): boolean =>
      a.strategyIds.length === 1 &&
      b.strategyIds.length === 1 &&
      pipelines.some((group) => group.runs.includes(a.id) && group.runs.includes(b.id));
    for (const names of clusters(runs, areOne)) {
      const groups = this.groups.filter((group) => group.runs.some((id) => names.includes(id)));
      for (const id of names) this.#groupsOfRun.set(id, groups);
    }
  }

  countVoices(runs: readonly RunSummary[]): number {
    const heard = new Set<KinGroup>();
    let voices = 0;
    for (const { id } of runs.toSorted((a, b) => a.strategyIds.length - b.strategyIds.length)) {
      const groups = this.#groupsOfRun.get(id) ?? [];
      if (groups.some((group) => heard.has(group))) continue;
      for (const group of groups) heard.add(group);
      voices++;
    }
    return voices;
  }
}

/** A sentence for each group. */
export function describeKinship(
  groups: readonly KinGroup[],
  runs: readonly { readonly id: string; readonly label: string }[],
): string[] {
  return groups.map((group) => {
    const labels = runs.filter(({ id }) => group.runs.includes(id)).map(({ label }) => label);
    return `One voice, since they ${group.reason}: ${labels.join(", ")}.`;
  });
}
