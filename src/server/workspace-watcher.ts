import { OpenRun } from "../results/open-run.ts";
import { listDatasetNames } from "../store/dataset.ts";
import { fileStamp, folderStamp, sha256 } from "../store/hash.ts";
import { isBeingWritten, listRuns, metadataPath, runFolders } from "../store/run-store.ts";
import { datasetsDirectory, dotEnvPath, type WorkspaceFolder } from "../store/workspace.ts";
import type { ServerEvent } from "./server-events.ts";

/** A document that comes or goes changes a folder's stamp by its name alone. */
export const LABEL_FILES = /\.jsonl?$/i;

/**
 * Tells what changed on disk since the last look. It compares file stamps, since change
 * notifications miss network and container mounts, and say nothing when a run's writer dies.
 */
export class WorkspaceWatcher {
  readonly #workspace: WorkspaceFolder;
  #runsStamp = "";
  #running = new Map<string, OpenRun>();
  #datasetStamps = new Map<string, string>();
  #dotEnvStamp: string | undefined;

  constructor(workspace: WorkspaceFolder) {
    this.#workspace = workspace;
  }

  get progress(): ServerEvent[] {
    return [...this.#running.values()].map(({ progress }) => ({
      type: "run-progress",
      ...progress,
    }));
  }

  runChanges(): ServerEvent[] {
    const events: ServerEvent[] = [];
    const followed = new Map(this.#running);
    const stamp = this.#stampRuns();
    if (stamp !== this.#runsStamp) {
      this.#runsStamp = stamp;
      const running = listRuns(this.#workspace).runs.filter(({ status }) => status === "running");
      this.#running = new Map(
        running.map((run) => [run.id, followed.get(run.id) ?? new OpenRun(this.#workspace, run)]),
      );
      events.push({ type: "runs-changed" });
    }
    for (const [runId, opened] of new Map([...followed, ...this.#running])) {
      if (opened.log.refresh() || !followed.has(runId)) {
        events.push({ type: "run-progress", ...opened.progress });
      }
    }
    return events;
  }

  datasetChanges(): ServerEvent[] {
    const before = this.#datasetStamps;
    const names = listDatasetNames(this.#workspace);
    const now = new Map(
      names.map((name) => [
        name,
        folderStamp(datasetsDirectory(this.#workspace, name), LABEL_FILES),
      ]),
    );
    this.#datasetStamps = now;
    return [...new Set([...before.keys(), ...names])]
      .filter((name) => before.get(name) !== now.get(name))
      .map((dataset) => ({ type: "dataset-changed", dataset }));
  }

  keyChanges(): ServerEvent[] {
    const before = this.#dotEnvStamp;
    this.#dotEnvStamp = fileStamp(dotEnvPath(this.#workspace));
    return before === this.#dotEnvStamp ? [] : [{ type: "keys-changed" }];
  }

  #stampRuns(): string {
    const files = runFolders(this.#workspace).map(
      (id) => id + fileStamp(metadataPath(this.#workspace, id)),
    );
    const dead = [...this.#running.keys()].filter((id) => !isBeingWritten(this.#workspace, id));
    return sha256([...files, ...dead].join("\n"));
  }
}
