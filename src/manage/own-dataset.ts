import { resolve } from "node:path";
import { InputError } from "../core/input-error.ts";
import { listSome } from "../report/wording.ts";
import { listDatasetNames } from "../store/dataset.ts";
import { refuseBusyRuns } from "../store/run-edits.ts";
import type { RunSummary } from "../store/run-format.ts";
import { listRuns } from "../store/run-store.ts";
import { datasetsDirectory, fromStoredPath, type WorkspaceFolder } from "../store/workspace.ts";

export interface OwnDataset {
  readonly name: string;
  readonly directory: string;
  /** Those on it, none of which is running. */
  readonly runs: readonly RunSummary[];
}

/**
 * A dataset that may be changed now. The name is only compared with the listing of `datasets/`, so
 * no other folder can be moved or deleted.
 */
export function findOwnDataset(workspace: WorkspaceFolder, given: string): OwnDataset {
  const names = listDatasetNames(workspace);
  const name =
    names.find((other) => other.normalize() === given.normalize()) ??
    // As a shell completes it: datasets/NAME/
    names.find(
      (other) =>
        given !== "" &&
        !/^\.+\/?$/.test(given) &&
        datasetsDirectory(workspace, other) === resolve(given),
    );
  if (name === undefined) {
    const remedy = names.length > 0 ? ` Choose from ${listSome(names, 20)}.` : "";
    throw new InputError(
      `There is no dataset "${given}" in ${datasetsDirectory(workspace)}, and no folder elsewhere is ever changed.${remedy}`,
    );
  }
  const directory = datasetsDirectory(workspace, name);
  const runs = listRuns(workspace).runs.filter(
    ({ datasetPath }) => fromStoredPath(workspace, datasetPath) === directory,
  );
  refuseBusyRuns(
    workspace,
    runs.map(({ id }) => id),
  );
  return { name, directory, runs };
}
