import type { ScoreKeeper } from "../results/score-keeper.ts";
import type { Workspace } from "../store/workspace.ts";
import type { EventHub } from "./event-hub.ts";

/** What every group of routes is made from. */
export interface ServerContext {
  readonly workspace: Workspace;
  readonly events: EventHub;
  readonly keeper: ScoreKeeper;
  /** Makes JSON fit to leave the server; see `outgoingJson`. */
  outgoing(json: string): string;
  /** Fires when the server stops. Work in the background must then end, resumably. */
  readonly signal: AbortSignal;
  /** Makes the server wait for this work before it stops. */
  track(work: Promise<unknown>): void;
}
