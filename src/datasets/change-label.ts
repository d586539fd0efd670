import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import type { Label, RevisedLabel } from "../core/label.ts";
import type { Clash } from "../core/merge-json.ts";
import { validate } from "../core/validation.ts";
import { mergeLabels } from "../lab/merge-labels.ts";
import { type Dataset, type DatasetCase, NO_LABEL } from "../store/dataset.ts";
import { type LabelSlot, openLabelSlots } from "../store/label-slot.ts";
import { type Author, LabelVersions } from "../store/label-versions.ts";
import { fitsTruthFile, withLabelLock } from "../store/truth-file.ts";

export interface LabelChange extends Author {
  readonly source: DatasetCase;
  readonly label: Label;
  /** Of the label that the change was made to. */
  readonly baseRevision: string | null;
  /** That label. With it, what others have saved since is merged in; without, it is a conflict. */
  readonly base?: Label | undefined;
  readonly pageCount?: number | undefined;
  /** A pipeline's draft, which is paid for and is kept with its faults for a person to mend. */
  readonly isUnread?: boolean;
}

export type SaveOutcome =
  | ({ readonly kind: "saved" } & RevisedLabel)
  | {
      readonly kind: "conflict";
      readonly revision: string | null;
      readonly clashes: readonly Clash[];
    };

/** Undefined for a label that was checked when it was first saved. */
type Rules = Pick<BenchmarkEvalDefinition, "truthSchema" | "checkLabel"> | undefined;

function checkShape({ source }: LabelChange, { expectedOutput }: Label, rules: Rules): void {
  if (expectedOutput === undefined) return;
  if (rules) validate(rules.truthSchema, expectedOutput, `The label of "${source.id}"`);
  if (source.kind === "json" || fitsTruthFile(expectedOutput)) return;
  throw new InputError(
    `The expected output of "${source.id}" must be an object without the keys that describe a case, such as "status" and "kind".`,
  );
}

function checkContent(change: LabelChange, label: Label, stored: Label, rules: Rules): Label {
  const checked = rules?.checkLabel?.(label, stored, change.pageCount);
  if (!checked?.fault || change.isUnread) return checked?.label ?? label;
  throw new InputError(`The label of "${change.source.id}": ${checked.fault}`);
}

function applyChange(
  change: LabelChange,
  slot: LabelSlot,
  versions: LabelVersions,
  rules: Rules,
): SaveOutcome | { readonly kind: "written"; readonly bytes: Buffer } {
  const { bytes: current } = slot;
  const revision = current ? slot.revisionOf(current) : null;
  const stored = current ? unlessBroken(() => slot.parse(current)) : NO_LABEL;
  let { label } = change;
  checkShape(change, label, rules);
  if (revision !== change.baseRevision) {
    // A first label replaces no other where the truth file only tags its document.
    const isFirst =
      change.source.kind === "document" &&
      change.baseRevision === null &&
      stored?.expectedOutput === undefined;
    const base = change.base ?? (isFirst ? NO_LABEL : undefined);
    if (!base || !stored) return { kind: "conflict", revision, clashes: [] };
    const merge = mergeLabels({ base, mine: label, theirs: stored }, () => "mine");
    if (merge.clashes.length > 0) return { kind: "conflict", revision, clashes: merge.clashes };
    label = merge.label;
    checkShape(change, label, rules);
  }
  // Going back to what the label once said gives that very file, and is never refused.
  const bytes =
    versions.earlierForm(slot.format(label)) ??
    slot.format(checkContent(change, label, stored ?? NO_LABEL, rules));
  if (current && stored && slot.contentOf(bytes) === slot.contentOf(current)) {
    return { kind: "saved", label: stored, revision };
  }
  versions.keepCurrent();
  slot.write(bytes);
  return { kind: "written", bytes };
}

/**
 * The one way to change labels. Each is checked, merged with what others have saved, and written
 * with the version that it replaces kept. It throws an `InputError` for a label that is refused.
 */
export function changeLabels(
  dataset: Dataset,
  changes: readonly LabelChange[],
  rules: Rules,
): Promise<SaveOutcome[]> {
  return withLabelLock(dataset.directory, () => {
    const slots = openLabelSlots(dataset);
    const records: (() => void)[] = [];
    const outcomes = changes.map((change): SaveOutcome => {
      const { source, by, step } = change;
      const slot = slots.of(source);
      if (!slot) return { kind: "conflict", revision: null, clashes: [] };
      const versions = new LabelVersions(dataset.directory, source.id, slot);
      const outcome = applyChange(change, slot, versions, rules);
      if (outcome.kind !== "written") return outcome;
      const { bytes } = outcome;
      records.push(() => versions.add(bytes, { by, step }));
      return { kind: "saved", label: slot.parse(bytes), revision: slot.revisionOf(bytes) };
    });
    slots.finish();
    // The labels are saved by now. A version that cannot be noted is kept when it is replaced.
    for (const record of records) unlessBroken(record);
    return outcomes;
  });
}

export async function changeLabel(
  dataset: Dataset,
  change: LabelChange,
  rules: Rules,
): Promise<SaveOutcome> {
  const [outcome] = await changeLabels(dataset, [change], rules);
  return outcome as SaveOutcome;
}
