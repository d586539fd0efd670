import { readdirSync } from "node:fs";
import { join } from "node:path";
import { OpenRun } from "../results/open-run.ts";
import { listDatasetNames } from "../store/dataset.ts";
import { isDirectory, isHidden } from "../store/document-files.ts";
import { isLocked } from "../store/file-lock.ts";
import { fileStamp, sha256 } from "../store/hash.ts";
import { listRuns, metadataPath, runFolders, WRITER_LOCK } from "../store/run-store.ts";
import { datasetsDirectory, resultsDirectory, type WorkspaceFolder } from "../store/workspace.ts";
import type { ServerEvent } from "./server-events.ts";

/** Changes when a document comes or goes, or a label is written. */
function datasetStamp(directory: string): string {
  const names = isDirectory(directory) ? readdirSync(directory) : [];
  const stamps = names
    .filter((name) => !isHidden(name))
    .map((name) => (/\.jsonl?$/i.test(name) ? name + fileStamp(join(directory, name)) : name));
  return sha256(stamps.join("\n"));
}

/**
 * Tells what changed on disk since the last look. It compares file stamps, since change
 * notifications miss network and container mounts, and say nothing when a run's writer dies.
 */
export class WorkspaceWatcher {
  readonly #workspace: WorkspaceFolder;
  #runsStamp = "";
  #running = new Map<string, OpenRun>();
  #datasetStamps = new Map<string, string>();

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
      names.map((name) => [name, datasetStamp(datasetsDirectory(this.#workspace, name))]),
    );
    this.#datasetStamps = now;
    return [...new Set([...before.keys(), ...names])]
      .filter((name) => before.get(name) !== now.get(name))
      .map((dataset) => ({ type: "dataset-changed", dataset }));
  }

  #stampRuns(): string {
    const files = runFolders(this.#workspace).map(
      (id) => id + fileStamp(metadataPath(this.#workspace, id)),
    );
    const dead = [...this.#running.keys()].filter(
      (id) => !isLocked(resultsDirectory(this.#workspace, id), WRITER_LOCK),
    );
    return sha256([...files, ...dead].join("\n"));
  }
}
