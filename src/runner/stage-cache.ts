import type { StageWait } from "../core/stage-activity.ts";
import { readCacheFile, writeCacheFile } from "../store/cache-file.ts";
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

export function diskStageStore(workspace: WorkspaceFolder, redact: Redactor): StageStore {
  const pathOf = (key: string): string => cacheDirectory(workspace, "stages", key.slice(0, 2), key);
  return {
    read: (key) => readCacheFile<[TimedOutcome]>(pathOf(key))?.[0],
    write: (key, outcome) => writeCacheFile(pathOf(key), [redact(outcome)]),
  };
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
  ): Promise<{ outcome: TimedOutcome; cached: boolean }> {
    for (let other = this.#stages.get(key); other; other = this.#stages.get(key)) {
      other.audience.add(observer);
      const outcome = await other.outcome;
      // A failure is shared with those already waiting, unless it came of its owner's time-out.
      if ("result" in outcome.ending || !other.signal.aborted) return { outcome, cached: true };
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
