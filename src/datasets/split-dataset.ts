import { groupBy } from "../core/group-by.ts";
import { InputError } from "../core/input-error.ts";
import { DEFAULT_HELD_OUT_SHARE, type Side, sideOf, withSide } from "../core/sides.ts";
import { count, listSome } from "../report/wording.ts";
import { withInputLanguage } from "../results/choose-truth.ts";
import { identifyInput } from "../runner/plan-cases.ts";
import { FEWEST_TELLING_CASES } from "../stats/paired-test.ts";
import type { Dataset } from "../store/dataset.ts";
import { listRuns, readRunMetadata } from "../store/run-store.ts";
import { readSplitRecord, type SplitRecord, splitRecordPath } from "../store/split-record.ts";
import { fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";
import { removePath, writeJsonFile } from "../store/write-file.ts";
import { assignSides, type SplitCandidate } from "./assign-sides.ts";
import { openCases } from "./open-cases.ts";
import { NOT_STATED } from "./summarise-dataset.ts";
import { planTags, readTaggedCases, saveTags, type TaggedCase } from "./tag-cases.ts";

export interface SplitOptions {
  /** Above 0 and below 1. This and the seed default to those of the dataset's split. */
  readonly heldOutShare?: number | undefined;
  readonly seed?: number | undefined;
  /** Draws every case's side again. Without it, only cases that have no side get one. */
  readonly fresh?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface SplitGroup {
  readonly language: string;
  readonly kind: string;
  readonly development: number;
  readonly heldOut: number;
}

export interface DatasetSplit extends Pick<SplitRecord, "seed" | "heldOutShare"> {
  readonly dataset: string;
  readonly development: readonly string[];
  readonly heldOut: readonly string[];
  /** The cases that got a side, or another one. */
  readonly changed: readonly string[];
  readonly groups: readonly SplitGroup[];
  readonly warnings: readonly string[];
}

type Placed = SplitCandidate & { readonly was: Side | undefined };

function toCandidate({ id, source, metadata }: TaggedCase): SplitCandidate {
  const input = source.kind === "json" ? source.line.input : undefined;
  const { language, kind, tags } = withInputLanguage(metadata, input);
  const content = identifyInput(source).inputHash ?? `case ${id}`;
  return { id, language, kind, content, side: sideOf(tags) };
}

function groupsIn(cases: readonly Placed[]): SplitGroup[] {
  return [...groupBy(cases, ({ language, kind }) => `${language || "~"} ${kind ?? "~"}`)]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, members]) => {
      const heldOut = members.filter(({ side }) => side === "held-out").length;
      const [language, kind] = [members[0].language || NOT_STATED, members[0].kind ?? NOT_STATED];
      return { language, kind, development: members.length - heldOut, heldOut };
    });
}

function runsWith(workspace: WorkspaceFolder, { directory }: Dataset, ids: Set<string>): number {
  return listRuns(workspace)
    .runs.filter((run) => ids.size > 0 && fromStoredPath(workspace, run.datasetPath) === directory)
    .filter((run) => readRunMetadata(workspace, run.id).cases.some(({ id }) => ids.has(id))).length;
}

function splitWarnings(workspace: WorkspaceFolder, dataset: Dataset, cases: Placed[]): string[] {
  const heldOut = cases.filter(({ side }) => side === "held-out");
  const newlyHeld = heldOut.filter(({ was }) => was !== "held-out");
  const moved = newlyHeld.filter(({ was }) => was === "development").length;
  const runs = runsWith(workspace, dataset, new Set(newlyHeld.map(({ id }) => id)));
  const parted = [...groupBy(cases, ({ content }) => content).values()]
    .filter((twins) => twins.some(({ side }) => side !== twins[0].side))
    .map((twins) => twins.map(({ id }) => id).join(" = "));
  return [
    moved > 0 &&
      `This moves ${count(moved, "development case")} into the held-out set. If you have tuned on them, the held-out score will flatter.`,
    runs > 0 &&
      `The split applies to ${count(runs, "stored run")} too, in which you may already have seen the errors of cases that are now held out.`,
    parted.length > 0 &&
      `Identical cases are on both sides: ${listSome(parted)}. Tag each of them development.`,
    heldOut.length < FEWEST_TELLING_CASES &&
      `With ${count(heldOut.length, "held-out case")}, no difference between runs can be detected there. It takes at least ${FEWEST_TELLING_CASES}.`,
  ].filter((text) => text !== false);
}

/** Tags each case `development` or `held-out`. `name` is a name under `datasets/`, or a folder. */
export async function splitDataset(
  workspace: WorkspaceFolder,
  name: string,
  options: SplitOptions = {},
): Promise<DatasetSplit> {
  const dataset = openCases(workspace, name);
  const earlier = readSplitRecord(dataset.directory);
  const { seed = earlier?.seed ?? 1, fresh } = options;
  const { heldOutShare = earlier?.heldOutShare ?? DEFAULT_HELD_OUT_SHARE } = options;
  if (!(heldOutShare > 0 && heldOutShare < 1)) {
    throw new InputError("The share to hold out must lie between 0 and 1, as 0.3 does.");
  }
  if (earlier && !fresh && (seed !== earlier.seed || heldOutShare !== earlier.heldOutShare)) {
    throw new InputError(
      `The dataset "${dataset.name}" is split already, with the share ${earlier.heldOutShare} and the seed ${earlier.seed}. Another split would hold out cases that may have been seen. To make one anyway, add --fresh.`,
    );
  }
  const cases = readTaggedCases(dataset);
  const before = cases.map(toCandidate);
  if (new Set(before.map(({ content }) => content)).size < 2) {
    throw new InputError(`A split takes two different cases. Add more to "${dataset.name}".`);
  }
  const candidates = fresh ? before.map((one) => ({ ...one, side: undefined })) : before;
  const sides = assignSides(candidates, heldOutShare, seed);
  const placed = before.map((one): Placed => ({ ...one, was: one.side, side: sides.get(one.id) }));
  const idsOf = (isWanted: (one: Placed) => boolean): string[] =>
    placed.filter(isWanted).map(({ id }) => id);
  const changed = idsOf(({ was, side }) => was !== side);
  const adopted = earlier?.adopted ?? idsOf(({ was, side }) => was === side);

  if (!options.dryRun) {
    const isRedrawn = fresh && changed.length > 0;
    const splitAt = earlier && !isRedrawn ? earlier.splitAt : new Date().toISOString();
    // The record comes first, so that a split which is cut short is finished by the next.
    const record: SplitRecord = { seed, heldOutShare, splitAt, adopted };
    writeJsonFile(splitRecordPath(dataset.directory), record);
    const newTags = planTags(cases, ({ id, metadata }) => withSide(metadata.tags, sides.get(id)));
    await saveTags(dataset, newTags, "A split of the dataset");
  }
  const kept = `The tags development and held-out that ${count(adopted.length, "case")} had are kept as their sides.`;
  return {
    dataset: dataset.name,
    seed,
    heldOutShare,
    development: idsOf(({ side }) => side === "development"),
    heldOut: idsOf(({ side }) => side === "held-out"),
    changed,
    groups: groupsIn(placed),
    warnings: [
      ...(!earlier && !fresh && adopted.length > 0 ? [kept] : []),
      ...splitWarnings(workspace, dataset, placed),
    ],
  };
}

/** Takes away the tags that the split gave, and so opens every case. */
export async function undoSplit(
  workspace: WorkspaceFolder,
  name: string,
  { dryRun }: Pick<SplitOptions, "dryRun"> = {},
): Promise<Pick<DatasetSplit, "dataset" | "seed" | "heldOutShare" | "changed">> {
  const dataset = openCases(workspace, name);
  const record = readSplitRecord(dataset.directory);
  if (!record) throw new InputError(`The dataset "${dataset.name}" is not split.`);
  const adopted = new Set(record.adopted);
  const cases = readTaggedCases(dataset).filter(({ id }) => !adopted.has(id));
  const newTags = planTags(cases, ({ metadata }) => withSide(metadata.tags, undefined));
  if (!dryRun) {
    await saveTags(dataset, newTags, "Undoing the split");
    removePath(splitRecordPath(dataset.directory));
  }
  const changed = [...newTags.keys()].map(({ id }) => id);
  return { dataset: dataset.name, seed: record.seed, heldOutShare: record.heldOutShare, changed };
}
