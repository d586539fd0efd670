import { InputError, unlessBroken } from "../core/input-error.ts";
import { type Label, withTags } from "../core/label.ts";
import { describeChanges } from "../core/label-changes.ts";
import { sideOf, withSide } from "../core/sides.ts";
import { listSome } from "../report/wording.ts";
import { type Dataset, type DatasetCase, locateDataset, openDataset } from "../store/dataset.ts";
import { openLabelSlots } from "../store/label-slot.ts";
import { LabelVersions, type NumberedVersion } from "../store/label-versions.ts";
import { readSplitRecord } from "../store/split-record.ts";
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

interface OpenedCase {
  readonly dataset: Dataset;
  readonly source: DatasetCase;
  readonly revision: string | null;
  /** Oldest first. A broken one has no label. */
  readonly versions: readonly (NumberedVersion & { readonly label: Label | undefined })[];
}

function openCase(workspace: WorkspaceFolder, name: string, caseId: string): OpenedCase {
  const dataset = openDataset(locateDataset(workspace, name));
  const source = dataset.cases.find(({ id }) => id === caseId || id === caseId.normalize());
  if (!source) {
    const ids = listSome(dataset.cases.map(({ id }) => id));
    throw new InputError(
      `The dataset "${dataset.name}" has no case "${caseId}". It has ${ids || "none"}.`,
    );
  }
  const slot = openLabelSlots(dataset).of(source);
  if (!slot) throw new InputError(`The dataset "${dataset.name}" has no case "${source.id}".`);
  const versions = new LabelVersions(dataset.directory, source.id, slot)
    .all()
    .map((version) => ({ ...version, label: unlessBroken(() => slot.parse(version.bytes)) }));
  return { dataset, source, versions, revision: slot.bytes ? slot.revisionOf(slot.bytes) : null };
}

/** `name` is a name under `datasets/`, or a folder. */
export function labelHistory(
  workspace: WorkspaceFolder,
  name: string,
  caseId: string,
): LabelHistory {
  const { versions: all, revision } = openCase(workspace, name, caseId);
  let before: Label | undefined;
  const versions = all.map(({ number, savedAt, by, label }, index): LabelVersion => {
    const changes = label ? (before ? describeChanges(before, label) : []) : null;
    before = label ?? before;
    const isCurrent = revision !== null && index === all.length - 1;
    return { version: number, savedAt, by, changes, isCurrent };
  });
  return { versions: versions.toReversed(), revision };
}

/** The version that it replaces is kept too. With `baseRevision`, a newer label is a conflict. */
export async function restoreLabel(
  workspace: WorkspaceFolder,
  name: string,
  caseId: string,
  version: number,
  baseRevision?: string | null,
): Promise<SaveOutcome> {
  const { dataset, source, versions, revision } = openCase(workspace, name, caseId);
  const label = versions.findLast((each) => each.number === version && each.label)?.label;
  if (!label) {
    throw new InputError(
      `The label of "${source.id}" has no version ${version} that can be restored. Choose one from its history.`,
    );
  }
  const base = baseRevision === undefined ? revision : baseRevision;
  const by = `A restore of version ${version}`;
  // A version from before the split would open a held-out case.
  const side =
    readSplitRecord(dataset.directory) &&
    sideOf(versions.findLast((each) => each.label)?.label?.metadata.tags);
  const restored = side ? withTags(label, withSide(label.metadata.tags, side)) : label;
  return changeLabel(dataset, { source, label: restored, by, baseRevision: base }, undefined);
}
