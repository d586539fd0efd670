import { type CaseFilter, filterCases, tagWarnings } from "../core/case-filter.ts";
import type { CaseMetadata } from "../core/case-metadata.ts";
import { countTags } from "../core/count-tags.ts";
import { InputError } from "../core/input-error.ts";
import { type RevisedLabel, withTags } from "../core/label.ts";
import { isSide, sideOf, withSide } from "../core/sides.ts";
import { count, listSome } from "../report/wording.ts";
import type { Dataset, DatasetCase } from "../store/dataset.ts";
import { readRevisedLabel } from "../store/revised-label.ts";
import { readSplitRecord } from "../store/split-record.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";
import { changeLabels } from "./change-label.ts";
import { openCases } from "./open-cases.ts";

export interface TagRequest extends Omit<CaseFilter, "limit"> {
  /** Needed where nothing else chooses cases, so that a forgotten choice changes nothing. */
  readonly all?: boolean | undefined;
  readonly add?: readonly string[] | undefined;
  readonly remove?: readonly string[] | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface Tagging {
  readonly dataset: string;
  readonly chosen: number;
  /** Those of the chosen cases that were not yet tagged as asked. */
  readonly changed: readonly string[];
  /** How many cases of the dataset have each tag afterwards. */
  readonly tags: Readonly<Record<string, number>>;
  readonly warnings: readonly string[];
}

export interface TaggedCase extends RevisedLabel {
  readonly id: string;
  readonly source: DatasetCase;
  readonly metadata: CaseMetadata;
}

/** The cases whose tags are to change, with the tags that each will have. */
export type NewTags = ReadonlyMap<TaggedCase, readonly string[]>;

export function readTaggedCases({ cases }: Dataset): TaggedCase[] {
  return cases.map((source) => {
    const revised = readRevisedLabel(source);
    return { id: source.id, source, metadata: revised.label.metadata, ...revised };
  });
}

export function planTags(
  cases: readonly TaggedCase[],
  tagsFor: (one: TaggedCase) => readonly string[],
): NewTags {
  const planned = cases.map((one) => [one, tagsFor(one)] as const);
  return new Map(
    planned.filter(([{ metadata }, tags]) => tags.join("\n") !== (metadata.tags ?? []).join("\n")),
  );
}

/** The expected outputs stay as they are, so a label with faults can be tagged too. */
export async function saveTags(dataset: Dataset, newTags: NewTags, by: string): Promise<void> {
  const changes = [...newTags].map(([{ source, label, revision }, tags]) => ({
    source,
    label: withTags(label, tags),
    base: label,
    baseRevision: revision,
    by,
  }));
  const outcomes = await changeLabels(dataset, changes, undefined);
  const lost = changes.filter((_, index) => outcomes[index]?.kind !== "saved");
  if (lost.length === 0) return;
  throw new InputError(
    `The tags of ${listSome(lost.map(({ source }) => source.id))} were not saved, as something else has just changed them. The others are saved. Try again.`,
  );
}

function checkRequest({ add = [], remove = [], all, ...filter }: TagRequest): void {
  // The editor shows a case's tags as one line, parted by commas.
  const unfit = add.find((tag) => tag === "" || tag !== tag.trim() || /[,\p{Cc}]/u.test(tag));
  const both = add.find((tag) => remove.includes(tag));
  const isChosen = [filter.caseIds, filter.tags, filter.excludeTags].some((list) => list?.length);
  const fault = [
    add.length + remove.length === 0 && "No tag was given. Name one with --add or --remove.",
    unfit !== undefined &&
      `${JSON.stringify(unfit)} cannot be a tag. Give some text with no comma, and no space at its ends.`,
    both !== undefined && `The tag "${both}" is both added and removed. Choose one.`,
    !all && !isChosen && "No case was chosen. Add --case, --tag, --exclude-tag or --all.",
  ].find((text) => text !== false);
  if (fault) throw new InputError(fault);
}

function sideWarnings(newTags: NewTags): string[] {
  const moves = [...newTags].map(([{ metadata }, tags]) => [sideOf(metadata.tags), sideOf(tags)]);
  const closed = moves.filter(([from, to]) => from !== "held-out" && to === "held-out").length;
  const opened = moves.filter(([from, to]) => from === "held-out" && to !== "held-out").length;
  return [
    closed > 0 &&
      `This holds out ${count(closed, "case")} whose errors were open. Any that you have seen will flatter the held-out score.`,
    opened > 0 && `This opens ${count(opened, "held-out case")}.`,
  ].filter((text) => text !== false);
}

/** Adds and removes tags of cases, labelled or not. `name` is a name under `datasets/`, or a folder. */
export async function tagCases(
  workspace: WorkspaceFolder,
  name: string,
  request: TagRequest,
): Promise<Tagging> {
  checkRequest(request);
  const { add = [], remove = [] } = request;
  const dataset = openCases(workspace, name);
  const where = `The dataset "${dataset.name}"`;
  const cases = readTaggedCases(dataset);
  const chosen = filterCases(cases, request, where);
  const isSplit = readSplitRecord(dataset.directory) !== undefined;
  const [side, otherSide] = new Set(isSplit ? add.filter(isSide) : []);
  if (otherSide) throw new InputError(`A case is either ${side} or ${otherSide}. Add one of them.`);

  const newTags = planTags(chosen, ({ metadata }) => {
    const kept = (metadata.tags ?? []).filter((tag) => !remove.includes(tag));
    const tags = [...new Set([...kept, ...add])];
    return side ? withSide(tags, side) : tags;
  });
  if (!request.dryRun) await saveTags(dataset, newTags, "A change of tags");
  const absent = remove.filter(
    (tag) => !chosen.some(({ metadata }) => metadata.tags?.includes(tag)),
  );
  return {
    dataset: dataset.name,
    chosen: chosen.length,
    changed: [...newTags.keys()].map(({ id }) => id),
    tags: countTags(cases.map((one) => newTags.get(one) ?? one.metadata.tags ?? [])),
    warnings: [
      ...tagWarnings(cases, request, where),
      ...absent.map((tag) => `No chosen case has the tag "${tag}", so it is removed from none.`),
      ...(isSplit ? sideWarnings(newTags) : []),
    ],
  };
}
