import { InputError, unlessBroken } from "../core/input-error.ts";
import type { Label } from "../core/label.ts";
import { describeChanges } from "../core/label-changes.ts";
import { listSome } from "../report/wording.ts";
import { type Dataset, type DatasetCase, locateDataset, openDataset } from "../store/dataset.ts";
import { openLabelSlots } from "../store/label-slot.ts";
import { LabelVersions } from "../store/label-versions.ts";
import type { WorkspaceFolder } from "../store/workspace.ts";
import { changeLabel, type SaveOutcome } from "./change-label.ts";

export interface LabelVersion {
  /** From 1. */
  readonly version: number;
  readonly savedAt: string;
  /** Who or what made it. */
  readonly by: string;
  /** From the version before. Null when it is broken, and so cannot be restored. */
  readonly changes: readonly string[] | null;
  readonly isCurrent: boolean;
}

export interface LabelHistory {
  /** Newest first. */
  readonly versions: readonly LabelVersion[];
  /** Of the label as it is now, even if that is broken or gone. */
  readonly revision: string | null;
}

function readHistory(
  dataset: Dataset,
  source: DatasetCase,
): LabelHistory & { labels: Map<number, Label> } {
  const slot = openLabelSlots(dataset).of(source);
  if (!slot) throw new InputError(`The dataset "${dataset.name}" has no case "${source.id}".`);
  const all = new LabelVersions(dataset.directory, source.id, slot).all();
  const labels = new Map<number, Label>();
  let before: Label | undefined;
  const versions = all.map(({ number, savedAt, by, bytes }, index): LabelVersion => {
    const label = unlessBroken(() => slot.parse(bytes));
    const changes = label ? (before ? describeChanges(before, label) : []) : null;
    if (label) labels.set(number, label);
    before = label ?? before;
    const isCurrent = slot.bytes !== undefined && index === all.length - 1;
    return { version: number, savedAt, by, changes, isCurrent };
  });
  return {
    versions: versions.toReversed(),
    revision: slot.bytes ? slot.revisionOf(slot.bytes) : null,
    labels,
  };
}

function locateCase(
  workspace: WorkspaceFolder,
  name: string,
  caseId: string,
): [Dataset, DatasetCase] {
  const dataset = openDataset(locateDataset(workspace, name));
  const source = dataset.cases.find(({ id }) => id === caseId || id === caseId.normalize());
  if (source) return [dataset, source];
  const ids = listSome(dataset.cases.map(({ id }) => id));
  throw new InputError(
    `The dataset "${dataset.name}" has no case "${caseId}". It has ${ids || "none"}.`,
  );
}

/** `name` is a name under `datasets/`, or a folder. */
export function labelHistory(
  workspace: WorkspaceFolder,
  name: string,
  caseId: string,
): LabelHistory {
  const { versions, revision } = readHistory(...locateCase(workspace, name, caseId));
  return { versions, revision };
}

/** The version that it replaces is kept too. With `baseRevision`, a newer label is a conflict. */
export async function restoreLabel(
  workspace: WorkspaceFolder,
  name: string,
  caseId: string,
  version: number,
  baseRevision?: string | null,
): Promise<SaveOutcome> {
  const [dataset, source] = locateCase(workspace, name, caseId);
  const { labels, revision } = readHistory(dataset, source);
  const label = labels.get(version);
  if (!label) {
    throw new InputError(
      `The label of "${source.id}" has no version ${version} that can be restored. Choose one from its history.`,
    );
  }
  const by = `A restore of version ${version}`;
  const change = {
    source,
    label,
    by,
    baseRevision: baseRevision === undefined ? revision : baseRevision,
  };
  return changeLabel(dataset, change, undefined);
}
