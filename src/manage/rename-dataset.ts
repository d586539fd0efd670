import { readdirSync, renameSync } from "node:fs";
import { isSameFileName } from "../core/file-name.ts";
import { InputError } from "../core/input-error.ts";
import { readLink, writeLink } from "../langfuse/datasets/dataset-link.ts";
import { readLedger } from "../langfuse/runs/ledger.ts";
import { count, listSome } from "../report/wording.ts";
import { requireSafeName } from "../store/dataset-writer.ts";
import { isHidden } from "../store/document-files.ts";
import { fileError } from "../store/file-error.ts";
import { changeRunMetadata, withRunsLocked } from "../store/run-edits.ts";
import { listRuns } from "../store/run-store.ts";
import { datasetsDirectory, toStoredPath, type WorkspaceFolder } from "../store/workspace.ts";
import { type ChangeOptions, type ChangeOutcome, carryOut } from "./change.ts";
import { findOwnDataset, type OwnDataset } from "./own-dataset.ts";
import { findOwnFiles } from "./own-files.ts";

export interface DatasetRenaming {
  readonly dataset: string;
  readonly formerName: string;
  /** The ids of the runs that follow it. */
  readonly runs: readonly string[];
  /** Experiments, scripts and baselines that seem to name it as it was. */
  readonly files: readonly string[];
}

function requireFreeName(workspace: WorkspaceFolder, former: string, name: string): void {
  if (name === former) throw new InputError(`It is called "${name}" already. Give a new name.`);
  if (isHidden(requireSafeName(name, "dataset"))) {
    throw new InputError(`A folder called "${name}" counts as hidden. Choose another name.`);
  }
  const taken = readdirSync(datasetsDirectory(workspace)).find(
    (other) => other !== former && isSameFileName(other, name),
  );
  if (taken) throw new InputError(`There is a dataset "${taken}" already. Choose another name.`);
}

function filesThatName(workspace: WorkspaceFolder, name: string): string[] {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const mention = new RegExp(`(["'\`]|--dataset[ =]|datasets/)${escaped}(["'\`/\\s]|$)`);
  return findOwnFiles(
    workspace,
    /\.([cm]?[jt]s|json|ya?ml|sh)$|^\.gitignore$/i,
    (text) => /dataset/i.test(text) && mention.test(text),
  );
}

/** All of it or none: a run left behind would be scored against old labels. */
function move(workspace: WorkspaceFolder, { name, directory, runs }: OwnDataset, to: string): void {
  const follow = (runId: string, dataset: string): void =>
    changeRunMetadata(workspace, runId, {
      dataset,
      datasetPath: toStoredPath(workspace, datasetsDirectory(workspace, dataset)),
    });
  const moved: string[] = [];
  try {
    for (const { id } of runs) {
      follow(id, to);
      moved.push(id);
    }
    renameSync(directory, datasetsDirectory(workspace, to));
  } catch (error) {
    for (const id of moved) follow(id, name);
    throw fileError("write", directory, error);
  }
}

/** Renames a dataset under `datasets/`. Its runs, label history and tie to Langfuse follow. */
export async function renameDataset(
  workspace: WorkspaceFolder,
  datasetName: string,
  newName: string,
  options: ChangeOptions = {},
): Promise<ChangeOutcome<DatasetRenaming>> {
  const name = newName.trim();
  return carryOut(() => {
    const former = findOwnDataset(workspace, datasetName);
    requireFreeName(workspace, former.name, name);
    const runs = former.runs.map(({ id }) => id);
    const files = filesThatName(workspace, former.name);
    const link = readLink(former.directory);
    const wasSent = runs.some((id) => readLedger(workspace, id));
    const strays = listRuns(workspace).runs.filter((run) => run.datasetPath === `datasets/${name}`);
    return {
      preview: {
        dataset: name,
        formerName: former.name,
        runs,
        files,
        question: `Rename the dataset "${former.name}" to "${name}"?`,
        effects: [
          `datasets/${former.name} becomes datasets/${name}`,
          ...(runs.length > 0 ? [`${count(runs.length, "run")} will follow it`] : []),
        ],
        remarks: [
          files.length > 0 && `The old name stays in ${listSome(files)}. Change it there yourself.`,
          (link !== undefined || wasSent) &&
            `In Langfuse it stays "${link?.name ?? former.name}", and its runs go on being sent there.`,
          strays.length > 0 &&
            `${count(strays.length, "run")} of an earlier dataset called "${name}" will share its leaderboard.`,
        ].filter((remark) => remark !== false),
      },
      apply: () =>
        withRunsLocked(workspace, runs, () => {
          // Without a link, the folder's name is the name in Langfuse.
          if (wasSent && !link)
            writeLink(former.directory, { name: former.name, formats: [], items: [] });
          move(workspace, former, name);
        }),
    };
  }, options);
}
