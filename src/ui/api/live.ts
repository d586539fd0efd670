import { useSyncExternalStore } from "react";
import type { Activity, RunProgress, ServerEvent } from "../../server/server-events.ts";
import { ChangeSignal } from "./change-signal.ts";
import { api } from "./client.ts";
import { refresh } from "./query-client.ts";

export interface LiveState {
  readonly isConnected: boolean;
  /** By run id, for runs that have been running since the page opened. */
  readonly progress: Readonly<Record<string, RunProgress>>;
  /** The stages at work right now. */
  readonly activities: readonly Activity[];
}

let state: LiveState = { isConnected: true, progress: {}, activities: [] };
const signal = new ChangeSignal();

function update(change: Partial<LiveState>): void {
  state = { ...state, ...change };
  signal.announce();
}

/** `select` must return a part of the state as it is, not a new object. */
export function useLive<Part>(select: (state: LiveState) => Part): Part {
  return useSyncExternalStore(signal.subscribe, () => select(state));
}

function receive(event: ServerEvent): void {
  switch (event.type) {
    case "connected":
      update({ isConnected: true, progress: {}, activities: [] });
      void refresh("runs", "progress", "datasets", "prompts");
      break;
    case "runs-changed":
      void refresh("runs", "progress");
      break;
    case "run-progress":
      update({ progress: { ...state.progress, [event.runId]: event } });
      void refresh("progress");
      break;
    case "activity": {
      const others = state.activities.filter(({ id }) => id !== event.id);
      update({ activities: event.isOver ? others : [...others, event] });
      break;
    }
    case "keys-changed":
      void refresh("prompts");
      break;
    case "dataset-changed":
      void refresh("datasets");
  }
}

/** A hidden tab lets go of its stream, since a browser allows only six connections to a server. */
export function followServerEvents(): void {
  let stream: EventSource | undefined;
  function connectIfVisible(): void {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(api.events.$url());
    stream.onmessage = ({ data }) => receive(JSON.parse(data));
    stream.onerror = () => update({ isConnected: false, activities: [] });
  }
  document.addEventListener("visibilitychange", connectIfVisible);
  connectIfVisible();
}
