import { readdirSync } from "node:fs";
import { sep } from "node:path";
import { z } from "zod";
import { messageOf } from "../core/input-error.ts";
import { validate } from "../core/validation.ts";
import { compiled } from "./compiled-schema.ts";
import { isDirectory } from "./document-files.ts";
import { acquireLock, isLocked, type Lock } from "./file-lock.ts";
import { FileMemo } from "./file-memo.ts";
import { isForeignRun } from "./foreign-run.ts";
import { refuseNewerFormat } from "./format-version.ts";
import { fileStamp, hashJson } from "./hash.ts";
import {
  type RunMetadata,
  type RunSummary,
  runMetadataSchema,
  runSummarySchema,
} from "./run-format.ts";
import { readJsonFile, readTextFile } from "./text-file.ts";
import { fromStoredPath, resultsDirectory, type WorkspaceFolder } from "./workspace.ts";
import { writeDisposableFile } from "./write-file.ts";

export const LATEST = "latest";
const WRITER_LOCK = "writer";
/** Long enough for one of two simultaneous contenders to win. */
const LOCK_PATIENCE_MS = 300;
const INDEX_FILE = "runs.jsonl";

/** Our own files grow with the dataset, so the limit on users' JSON files does not apply. */
const UNLIMITED = Number.POSITIVE_INFINITY;

/** A line without `optionValues` is an older release's, and is made again from its run. */
const indexLineSchema = runSummarySchema.extend({
  stamp: z.string(),
  optionValues: z.record(z.string(), z.string()),
});

type IndexLine = z.infer<typeof indexLineSchema>;

export function metadataPath(workspace: WorkspaceFolder, runId: string): string {
  return resultsDirectory(workspace, runId, "metadata.json");
}

function readStoredMetadata(workspace: WorkspaceFolder, runId: string): RunMetadata {
  const path = metadataPath(workspace, runId);
  const data = readJsonFile(path, UNLIMITED);
  refuseNewerFormat(data, path);
  const remedy = "Restore the file, or delete the run.";
  // The folder names the run, so that a copied or renamed one is a run of its own.
  const run = { ...validate(compiled(runMetadataSchema), data, path, remedy), id: runId };
  // A dataset beside the workspace may have been copied or moved along with it.
  const beside = run.datasetRoute && fromStoredPath(workspace, run.datasetRoute);
  return beside && isDirectory(beside) ? { ...run, datasetPath: beside } : run;
}

/** Undefined while another process writes the run. */
export function lockRun(workspace: WorkspaceFolder, runId: string): Promise<Lock | undefined> {
  return acquireLock(resultsDirectory(workspace, runId), WRITER_LOCK, LOCK_PATIENCE_MS);
}

export function isBeingWritten(workspace: WorkspaceFolder, runId: string): boolean {
  return isLocked(resultsDirectory(workspace, runId), WRITER_LOCK);
}

function withLiveStatus<Run extends RunSummary>(workspace: WorkspaceFolder, run: Run): Run {
  if (run.status !== "running") return run;
  if (isBeingWritten(workspace, run.id)) return run;
  // The writer may have finished between the two looks.
  const { status } = readStoredMetadata(workspace, run.id);
  return { ...run, status: status === "running" ? "interrupted" : status };
}

export function readRunMetadata(workspace: WorkspaceFolder, runId: string): RunMetadata {
  return withLiveStatus(workspace, readStoredMetadata(workspace, runId));
}

/** Listings end up in shared reports, so a command, an address or a text is only hashed. */
function toOptionValue(value: unknown): string {
  const text = typeof value === "object" ? "" : String(value);
  return /^[\w.+-]{1,24}(\/[\w.+-]{1,32})?$/.test(text) ? text : `#${hashJson(value).slice(0, 6)}`;
}

export function toRunSummary(run: RunMetadata): Omit<IndexLine, "stamp"> {
  const options = Object.entries(run.options).filter(([, value]) => value !== undefined);
  const optionValues = options.map(([name, value]) => [name, toOptionValue(value)]);
  return { ...runSummarySchema.parse(run), optionValues: Object.fromEntries(optionValues) };
}

/** A server lists the runs for nearly every request. */
const lastIndex = new FileMemo<ReadonlyMap<string, IndexLine>>(1);

function readIndex(path: string): ReadonlyMap<string, IndexLine> {
  const stamp = fileStamp(path);
  return stamp ? lastIndex.get(path, stamp, () => parseIndex(path)) : new Map();
}

function parseIndex(path: string): ReadonlyMap<string, IndexLine> {
  const index = new Map<string, IndexLine>();
  for (const text of readTextFile(path, UNLIMITED).split("\n")) {
    try {
      const line = compiled(indexLineSchema).parse(JSON.parse(text));
      index.set(line.id, line);
    } catch {
      // The run's folder supplies a damaged line again.
    }
  }
  return index;
}

export interface RunListing {
  /** Oldest first. */
  readonly runs: readonly RunSummary[];
  readonly unreadable: readonly { readonly id: string; readonly reason: string }[];
}

function currentLine(
  workspace: WorkspaceFolder,
  id: string,
  index: ReadonlyMap<string, IndexLine>,
): IndexLine | undefined {
  const stamp = fileStamp(metadataPath(workspace, id));
  const known = index.get(id);
  if (!stamp) return undefined;
  return known?.stamp === stamp
    ? known
    : { ...toRunSummary(readStoredMetadata(workspace, id)), stamp };
}

function toLiveSummary(workspace: WorkspaceFolder, { stamp: _, ...run }: IndexLine): RunSummary {
  return withLiveStatus(workspace, run);
}

/** Another tool's runs may lie beside ours, and are never listed, changed or deleted. */
export function runFolders(workspace: WorkspaceFolder): string[] {
  const directory = resultsDirectory(workspace);
  const entries = isDirectory(directory) ? readdirSync(directory, { withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isDirectory() && !isForeignRun(directory + sep + entry.name))
    .map(({ name }) => name);
}

/** Looks at no other run. The id is only compared with the folders' names, so it can be anything. */
export function runById(workspace: WorkspaceFolder, id: string): RunSummary | undefined {
  if (!runFolders(workspace).includes(id)) return undefined;
  const line = currentLine(workspace, id, readIndex(resultsDirectory(workspace, INDEX_FILE)));
  return line && toLiveSummary(workspace, line);
}

/** The folders are the truth and the index only saves reading them, so writers need no lock. */
export function listRuns(workspace: WorkspaceFolder): RunListing {
  const indexPath = resultsDirectory(workspace, INDEX_FILE);
  const index = readIndex(indexPath);
  const lines: IndexLine[] = [];
  const unreadable: { id: string; reason: string }[] = [];
  for (const id of runFolders(workspace)) {
    try {
      const line = currentLine(workspace, id, index);
      if (line) lines.push(line);
    } catch (error) {
      unreadable.push({ id, reason: messageOf(error) });
    }
  }
  lines.sort((first, second) =>
    first.createdAt + first.id < second.createdAt + second.id ? -1 : 1,
  );
  if (lines.length !== index.size || lines.some((line) => line !== index.get(line.id))) {
    writeDisposableFile(indexPath, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
  return { runs: lines.map((line) => toLiveSummary(workspace, line)), unreadable };
}
