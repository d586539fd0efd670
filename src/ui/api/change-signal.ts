import { useSyncExternalStore } from "react";

/** Tells components that state which is kept outside React has changed. */
export class ChangeSignal {
  readonly #listeners = new Set<() => void>();
  count = 0;

  readonly announce = (): void => {
    this.count++;
    for (const listener of this.#listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

/** Draws the component again at every change. */
export function useEveryChange(signal: ChangeSignal): void {
  useSyncExternalStore(signal.subscribe, () => signal.count);
}
