import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { StageWait } from "../core/stage-activity.ts";
import { readCacheFile, writeCacheFile } from "../store/cache-file.ts";
import { isDirectory } from "../store/document-files.ts";
import { everyResult } from "../store/run-log.ts";
import type { Redactor } from "../store/secrets.ts";
import { cacheDirectory, type WorkspaceFolder } from "../store/workspace.ts";
import type { StageObserver, StageOutcome } from "./stage-attempts.ts";

export interface TimedOutcome<Result = unknown> extends StageOutcome<Result> {
  /** How far into its case the stage first began, so that a replay keeps parallel stages parallel. */
  readonly offsetMs: number;
}

/** Where finished stages outlive the invocation. */
export interface StageStore {
  read(key: string): TimedOutcome | undefined;
  write(key: string, outcome: TimedOutcome): void;
}

/** The hashes are those of the inputs that used it. An older release wrote none. */
type Entry = [outcome: TimedOutcome, inputs?: string[]];

function pathOf(workspace: WorkspaceFolder, key: string): string {
  return cacheDirectory(workspace, "stages", key.slice(0, 2), key);
}

/** Reads an entry, and notes in it that these inputs have used it. */
function claim(path: string, claimants: readonly string[]): TimedOutcome | undefined {
  const [outcome, inputs = []] = readCacheFile<Entry>(path) ?? [];
  const added = claimants.filter((hash) => !inputs.includes(hash));
  if (outcome && added.length > 0) writeCacheFile(path, [outcome, [...inputs, ...added]]);
  return outcome;
}

/** For one case, whose entries can then be removed along with it. */
export function diskStageStore(
  workspace: WorkspaceFolder,
  redact: Redactor,
  inputHash: string | null,
): StageStore {
  const inputs = inputHash === null ? [] : [inputHash];
  return {
    read: (key) => claim(pathOf(workspace, key), inputs),
    write: (key, outcome) => writeCacheFile(pathOf(workspace, key), [redact(outcome), inputs]),
  };
}

export interface CachedStage {
  readonly key: string;
  readonly path: string;
  /** Undefined when the file is damaged. */
  readonly outcome: TimedOutcome | undefined;
  readonly inputs: readonly string[];
}

export function* listCachedStages(workspace: WorkspaceFolder): Generator<CachedStage> {
  const root = cacheDirectory(workspace, "stages");
  const folders = isDirectory(root) ? readdirSync(root).map((name) => join(root, name)) : [];
  for (const folder of folders.filter(isDirectory)) {
    for (const key of readdirSync(folder)) {
      const path = join(folder, key);
      const [outcome, inputs = []] = readCacheFile<Entry>(path) ?? [];
      yield { key, path, outcome, inputs };
    }
  }
}

/** The hashes of the inputs for which these runs used each entry, by its key. */
export function stageOwnersIn(
  workspace: WorkspaceFolder,
  runIds: readonly string[],
): Map<string, Set<string>> {
  const owners = new Map<string, Set<string>>();
  for (const runId of runIds) {
    for (const { metadata } of everyResult(workspace, runId)) {
      const { inputHash, stages } = metadata;
      for (const { key } of stages) {
        if (key && inputHash) owners.set(key, (owners.get(key) ?? new Set()).add(inputHash));
      }
    }
  }
  return owners;
}

/** Before a run is deleted, since it may be all that ties an older entry to its document. */
export function claimStagesOfRun(workspace: WorkspaceFolder, runId: string): void {
  for (const [key, inputs] of stageOwnersIn(workspace, [runId])) {
    if (/^[0-9a-f]+$/.test(key)) claim(pathOf(workspace, key), [...inputs]);
  }
}

/** Passes what befalls a stage to every case that waits for it, however late that one came. */
class Audience implements StageObserver {
  readonly #observers: StageObserver[] = [];
  #wait: StageWait | undefined;

  add(observer: StageObserver): void {
    this.#observers.push(observer);
    if (this.#wait) observer.onWait(this.#wait);
  }

  onQueued(milliseconds: number): void {
    for (const observer of this.#observers) observer.onQueued(milliseconds);
  }

  onWait(wait: StageWait | undefined): void {
    this.#wait = wait;
    for (const observer of this.#observers) observer.onWait(wait);
  }
}

interface SharedStage {
  readonly outcome: Promise<TimedOutcome>;
  readonly signal: AbortSignal;
  readonly audience: Audience;
}

interface Claimant {
  readonly store: StageStore | undefined;
  readonly signal: AbortSignal;
  readonly observer: StageObserver;
}

/**
 * The stages of one case that are running or done. Every strategy and repeat of the case shares
 * it, with or without a store, and it is dropped with the case so that memory stays flat.
 */
export class SharedStages {
  readonly #stages = new Map<string, SharedStage>();

  async obtain(
    key: string,
    { store, signal, observer }: Claimant,
    compute: (observer: StageObserver) => Promise<TimedOutcome>,
  ): Promise<{ outcome: TimedOutcome; cached: boolean; shared?: true }> {
    for (let other = this.#stages.get(key); other; other = this.#stages.get(key)) {
      other.audience.add(observer);
      const outcome = await other.outcome;
      // A failure is shared with those already waiting, unless it came of its owner's time-out.
      if ("result" in outcome.ending || !other.signal.aborted) {
        return { outcome, cached: true, shared: true };
      }
      signal.throwIfAborted();
    }
    const stored = store?.read(key);
    if (stored) return { outcome: stored, cached: true };

    const audience = new Audience();
    audience.add(observer);
    const running = compute(audience).then((outcome) => {
      if ("result" in outcome.ending) store?.write(key, outcome);
      else this.#stages.delete(key);
      return outcome;
    });
    this.#stages.set(key, { outcome: running, signal, audience });
    return { outcome: await running, cached: false };
  }
}
