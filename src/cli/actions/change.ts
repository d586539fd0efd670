import { InputError } from "../../core/input-error.ts";
import type { ChangeOptions, ChangeOutcome, ChangePreview } from "../../manage/change.ts";
import { deleteDataset } from "../../manage/delete-dataset.ts";
import { removeCases } from "../../manage/remove-cases.ts";
import { renameDataset } from "../../manage/rename-dataset.ts";
import { deleteRuns, renameRun } from "../../manage/runs.ts";
import { printable } from "../../report/formats/plain-text.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { Action } from "../action.ts";
import { confirm } from "../confirm.ts";
import { EXIT } from "../exit-codes.ts";

interface ChangeFlags {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly case?: string[];
}

type Change = (
  workspace: Workspace,
  args: readonly string[],
  options: ChangeOptions & Pick<ChangeFlags, "case">,
) => Promise<ChangeOutcome>;

function describe(heading: string, { effects, remarks }: ChangePreview): string {
  return [heading, ...effects.map((effect) => `  ${effect}`), ...remarks].join("\n");
}

function changeAction(verb: "delete" | "remove" | "rename", change: Change): Action<ChangeFlags> {
  return async (session, flags, args) => {
    async function ask(preview: ChangePreview): Promise<boolean> {
      session.note(describe(`This will ${verb}:`, preview));
      if (process.stdin.isTTY && process.stderr.isTTY) return confirm(printable(preview.question));
      throw new InputError("There is no terminal to ask on, so nothing was changed. Add --yes.");
    }
    const options = { ...flags, confirm: flags.yes ? undefined : ask };
    const outcome = await change(await session.workspace(), args, options);
    const isDeclined = !outcome.done && !flags.dryRun;
    const past = `${verb.charAt(0).toUpperCase()}${verb.slice(1)}d`;
    session.result(outcome, () => {
      if (flags.dryRun) return describe(`Dry run. This would ${verb}:`, outcome);
      if (isDeclined) return "Nothing was changed.";
      return flags.yes ? describe(`${past}:`, outcome) : `${past}.`;
    });
    return isDeclined ? EXIT.badInput : EXIT.done;
  };
}

export const runsDelete = changeAction("delete", deleteRuns);

export const runsRename = changeAction("rename", (workspace, [run = "", name = ""], options) =>
  renameRun(workspace, run, name, options),
);

export const datasetRemove = changeAction("remove", (workspace, [dataset = ""], options) =>
  removeCases(workspace, dataset, options.case ?? [], options),
);

export const datasetRename = changeAction(
  "rename",
  (workspace, [dataset = "", name = ""], options) =>
    renameDataset(workspace, dataset, name, options),
);

export const datasetDelete = changeAction("delete", (workspace, [dataset = ""], options) =>
  deleteDataset(workspace, dataset, options),
);
