import { existsSync, readdirSync } from "node:fs";
import { isRecord } from "../core/canonical-json.ts";
import { InputError } from "../core/input-error.ts";
import { isLocked, type Lock } from "./file-lock.ts";
import type { RunMetadata } from "./run-format.ts";
import { resultsPath } from "./run-log.ts";
import { isBeingWritten, lockRun, metadataPath } from "./run-store.ts";
import { readJsonFile } from "./text-file.ts";
import { cacheDirectory, resultsDirectory, type WorkspaceFolder } from "./workspace.ts";
import { removePath, writeJsonFile } from "./write-file.ts";

/** Held while a run is sent to Langfuse. */
export const DELIVERY_LOCK = "langfuse";

function stillRunning(runId: string): InputError {
  return new InputError(
    `The run ${runId} is still running. Wait for it, or stop it: with Cancel on its Run page, or Ctrl+C in its terminal.`,
  );
}

export function refuseBusyRuns(workspace: WorkspaceFolder, runIds: readonly string[]): void {
  for (const id of runIds) {
    if (isBeingWritten(workspace, id)) throw stillRunning(id);
    if (isLocked(resultsDirectory(workspace, id), DELIVERY_LOCK)) {
      throw new InputError(`The run ${id} is being sent to Langfuse. Try again when that is done.`);
    }
  }
}

/** Keeps a resume out, which would write its own copy of the metadata over the change. */
export async function withRunsLocked(
  workspace: WorkspaceFolder,
  runIds: readonly string[],
  work: () => void,
): Promise<void> {
  const locks: Lock[] = [];
  try {
    for (const id of runIds) {
      const lock = await lockRun(workspace, id);
      if (!lock) throw stillRunning(id);
      locks.push(lock);
    }
    work();
  } finally {
    for (const lock of locks) lock.release();
  }
}

/** Keys that this release does not know stay in the file. */
export function changeRunMetadata(
  workspace: WorkspaceFolder,
  runId: string,
  changes: Partial<RunMetadata>,
): void {
  const path = metadataPath(workspace, runId);
  const stored = readJsonFile(path, Number.POSITIVE_INFINITY);
  writeJsonFile(path, { ...(isRecord(stored) ? stored : {}), ...changes });
}

/** Under every comparator. */
export function removeCachedScores(workspace: WorkspaceFolder, runIds: readonly string[]): void {
  const directory = cacheDirectory(workspace, "scores");
  for (const key of existsSync(directory) ? readdirSync(directory) : []) {
    for (const id of runIds) removePath(cacheDirectory(workspace, "scores", key, id));
  }
}

/** The answers go first, since a folder that had lost its metadata would hold them unlisted. */
export function removeRun(workspace: WorkspaceFolder, runId: string): void {
  removeCachedScores(workspace, [runId]);
  removePath(resultsPath(workspace, runId));
  removePath(resultsDirectory(workspace, runId));
}
