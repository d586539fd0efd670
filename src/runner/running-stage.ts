import type { StageDefinition, StageRecord } from "../core/stage.ts";
import type { StageActivity, StageWait } from "../core/stage-activity.ts";
import { CUT_OFF, isOutageLength } from "../core/time-out.ts";

export interface ActivityOptions {
  readonly timeoutMs: number;
  readonly onActivity?: ((activity: StageActivity) => void) | undefined;
}

let lastId = 0;

/** A stage of one case from its start to its end, whether the case does the work or shares it. */
export class RunningStage {
  readonly #id = ++lastId;
  readonly #startedAt = Date.now();
  readonly #name: string;
  readonly #definition: StageDefinition;
  readonly #options: ActivityOptions;
  #wait: StageWait | undefined;
  #waitingSince: number | undefined;
  #isOver = false;

  constructor(name: string, definition: StageDefinition, options: ActivityOptions) {
    this.#name = name;
    this.#definition = definition;
    this.#options = options;
    this.#report();
  }

  /** The wait, if a time-out now would be the service's fault rather than the pipeline's. */
  get outage(): StageWait | undefined {
    const waitedMs = Date.now() - (this.#waitingSince ?? Number.POSITIVE_INFINITY);
    const isDown = this.#wait?.fault?.isOutage || isOutageLength(waitedMs, this.#options.timeoutMs);
    return isDown ? this.#wait : undefined;
  }

  get asCutOff(): StageRecord {
    return {
      name: this.#name,
      startedAt: this.#startedAt,
      durationMs: Date.now() - this.#startedAt,
      costUsd: this.#definition.free ? 0 : null,
      cached: false,
      attempts: (this.#wait?.attempt ?? 1) - (this.#wait?.retryAt === undefined ? 0 : 1),
      error: CUT_OFF,
    };
  }

  setWait(wait: StageWait | undefined): void {
    if (this.#isOver) return;
    this.#wait = wait;
    this.#waitingSince = wait?.service ? (this.#waitingSince ?? Date.now()) : undefined;
    this.#report();
  }

  end(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#report();
  }

  #report(): void {
    this.#options.onActivity?.({
      id: this.#id,
      stage: this.#name,
      startedAt: this.#startedAt,
      timeoutMs: this.#options.timeoutMs,
      wait: this.#wait,
      isOver: this.#isOver,
    });
  }
}
