import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { CaseFailure } from "../../core/failure.ts";
import { reportWait } from "../../core/report-wait.ts";
import { RateLimited } from "./reply-failure.ts";
import type { Service } from "./service.ts";

const MINUTE_MS = 60_000;

/** Shares of a minute's limit. Together they stay under it, in whichever minute is counted. */
const AT_ONCE = 0.2;
const SPREAD = 0.75;

/** Keeps requests under a limit a minute. They are spread out, so that no poll comes very late. */
export class Pace {
  readonly #gapMs: number;
  readonly #leadMs: number;
  readonly #line = new PQueue({ concurrency: 1 });
  #bookedUntil = 0;
  #pausedUntil = 0;

  constructor(perMinute: number) {
    this.#gapMs = MINUTE_MS / (perMinute * SPREAD);
    this.#leadMs = this.#gapMs * Math.max(0, perMinute * AT_ONCE - 1);
  }

  /** Books a request and gives 0, or else gives the time until one may go. */
  book(now: number): number {
    const waitMs = Math.max(this.#pausedUntil, this.#bookedUntil - this.#leadMs) - now;
    if (waitMs > 0) return waitMs;
    this.#bookedUntil = Math.max(this.#bookedUntil, now) + this.#gapMs;
    return 0;
  }

  pauseUntil(time: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, time);
  }

  turn(signal: AbortSignal): Promise<void> {
    const wait = async (): Promise<void> => {
      for (let ms = this.book(performance.now()); ms > 0; ms = this.book(performance.now())) {
        await sleep(ms, undefined, { signal });
      }
    };
    return this.#line.add(wait, { signal }).catch(() => signal.throwIfAborted());
  }
}

/** Shared by every strategy and run of the process, as the service's limit is. */
const paces = new Map<string, Pace>();

export function paceOf(address: string, perMinute: number): Pace {
  const key = `${address} ${perMinute}`;
  const pace = paces.get(key) ?? new Pace(perMinute);
  paces.set(key, pace);
  return pace;
}

/** The service, with each request waiting for its turn. After a 429, all of them wait a minute. */
export function paced(
  service: Service,
  pace: Pace,
  onWait: (milliseconds: number) => void,
): Service {
  return {
    ...service,
    async send(request, token) {
      await pace.turn(request.signal).finally(reportWait(onWait));
      return service.send(request, token).catch((error: unknown) => {
        if (!(error instanceof RateLimited)) throw error;
        const { retryAfterMs = MINUTE_MS, message } = error;
        pace.pauseUntil(performance.now() + Math.min(retryAfterMs, MINUTE_MS));
        // The next try waits here, where that is not counted as latency.
        throw retryAfterMs > MINUTE_MS
          ? error
          : new CaseFailure("transport", message, { retryAfterMs: 0 });
      });
    },
  };
}
