import { InputError } from "../../core/input-error.ts";
import { splitDataset, undoSplit } from "../../datasets/split-dataset.ts";
import { splitTable, summariseSplit } from "../../datasets/split-text.ts";
import { tagCases } from "../../datasets/tag-cases.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import { count, listSome } from "../../report/wording.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { FilterFlags } from "../flags.ts";
import { readFilter } from "../read-flags.ts";

const DRY_RUN = "Dry run: nothing was changed.\n";

interface TagFlags extends FilterFlags {
  readonly add?: string[];
  readonly remove?: string[];
  readonly all?: boolean;
  readonly dryRun?: boolean;
}

export const tag: Action<TagFlags> = async (session, flags, [name = ""]) => {
  const { add, remove, all, dryRun } = flags;
  const request = { ...readFilter(flags), add, remove, all, dryRun };
  const { warnings, ...tagging } = await tagCases(await session.workspace(), name, request);
  session.warn(...warnings);
  const { changed, chosen, tags } = tagging;
  const counts = Object.entries(tags).map(([one, cases]) => `${one} (${cases})`);
  const ids = changed.length > 0 ? `: ${listSome(changed)}` : "";
  session.result(
    tagging,
    () =>
      `${dryRun ? `${DRY_RUN}It would change` : "Changed"} ${changed.length} of ${count(chosen, "chosen case")}${ids}.\nTags: ${counts.join(", ") || "none"}`,
  );
  return EXIT.done;
};

interface SplitFlags {
  readonly heldOut?: number;
  readonly seed?: number;
  readonly fresh?: boolean;
  readonly undo?: boolean;
  readonly dryRun?: boolean;
}

const undo: Action<SplitFlags> = async (session, { heldOut, seed, fresh, dryRun }, [name = ""]) => {
  if ((heldOut ?? seed ?? fresh) !== undefined) {
    throw new InputError("--undo makes no split. Leave out --held-out, --seed and --fresh.");
  }
  const undone = await undoSplit(await session.workspace(), name, { dryRun });
  session.result(
    undone,
    () =>
      `${dryRun ? `${DRY_RUN}It would take` : "Took"} the side from ${count(undone.changed.length, "case")}, which opens them all. The split had --held-out ${undone.heldOutShare} --seed ${undone.seed}.`,
  );
  return EXIT.done;
};

export const split: Action<SplitFlags> = async (session, flags, [name = ""]) => {
  if (flags.undo) return undo(session, flags, [name]);
  const { heldOut: heldOutShare, seed, fresh, dryRun } = flags;
  const options = { heldOutShare, seed, fresh, dryRun };
  const outcome = await splitDataset(await session.workspace(), name, options);
  session.warn(...outcome.warnings);
  session.result(
    outcome,
    () =>
      `${dryRun ? DRY_RUN : ""}${summariseSplit(outcome)}\n\n${renderPlainTables([splitTable(outcome)])}`,
  );
  return EXIT.done;
};
