import type { WorkspaceFolder } from "../store/workspace.ts";
import type { ServerEvent } from "./server-events.ts";
import { WorkspaceWatcher } from "./workspace-watcher.ts";

const POLL_INTERVAL_MS = 500;
/** In a large workspace the looks grow rarer, so that they take at most this share of the time. */
const MOST_BUSY_SHARE = 0.05;

type Listener = (event: ServerEvent) => void;

/** Passes events to every open page, and watches the workspace for as long as there is one. */
export class EventHub {
  readonly #listeners = new Set<Listener>();
  readonly #watcher: WorkspaceWatcher;
  readonly #activities = new Map<number, ServerEvent>();
  #timer: NodeJS.Timeout | undefined;

  constructor(workspace: WorkspaceFolder) {
    this.#watcher = new WorkspaceWatcher(workspace);
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: Listener): () => void {
    if (this.#listeners.size === 0) this.#poll();
    this.#listeners.add(listener);
    listener({ type: "connected" });
    this.#watcher.progress.forEach(listener);
    for (const activity of this.#activities.values()) listener(activity);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) clearTimeout(this.#timer);
    };
  }

  publish(event: ServerEvent): void {
    if (event.type === "activity") {
      if (event.isOver) this.#activities.delete(event.id);
      else this.#activities.set(event.id, event);
    }
    for (const listener of this.#listeners) listener(event);
  }

  #poll(): void {
    const start = performance.now();
    this.#publishChanges(() => this.#watcher.runChanges());
    this.#publishChanges(() => this.#watcher.datasetChanges());
    this.#publishChanges(() => this.#watcher.keyChanges());
    const pause = Math.max(POLL_INTERVAL_MS, (performance.now() - start) / MOST_BUSY_SHARE);
    this.#timer = setTimeout(() => this.#poll(), Math.min(pause, 6 * POLL_INTERVAL_MS)).unref();
  }

  #publishChanges(look: () => ServerEvent[]): void {
    try {
      for (const event of look()) this.publish(event);
    } catch {
      // A folder was removed or replaced during the look. The next one sees the outcome.
    }
  }
}
