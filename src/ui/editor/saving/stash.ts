import type { Label, RevisedLabel } from "../../../core/label.ts";
import type { CaseAddress } from "../../api/cases.ts";
import { keep, keptUnder } from "../../api/tab-storage.ts";

const PREFIX = "recbench-edits:";

export interface Unsaved {
  readonly key: string;
  readonly address: CaseAddress;
  readonly documentHash: string | undefined;
  readonly stored: RevisedLabel;
  readonly label: Label;
  readonly sent?: Label | undefined;
}

/** Unsaved work survives a reload here. */
export function writeStash(key: string, unsaved: Unsaved | undefined): void {
  keep(PREFIX + key, unsaved);
}

export function readStashes(): Unsaved[] {
  return keptUnder(PREFIX);
}
