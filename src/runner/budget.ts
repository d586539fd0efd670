import { REMEDIES } from "../core/remedies.ts";

/**
 * Counts real spending against `--max-cost`. A call's cost is known only afterwards, so jobs are
 * let in while the dearest job so far would still fit beside those in flight, and then one at a
 * time. That keeps the overshoot to about one case rather than one for each concurrent job.
 */
export class Budget {
  readonly limitUsd: number;
  #spentUsd = 0;
  #dearestJobUsd: number | undefined;
  #hasUnknownCost = false;
  #inFlight = 0;
  #waiting: (() => void)[] = [];

  constructor(limitUsd = Number.POSITIVE_INFINITY) {
    this.limitUsd = limitUsd;
  }

  get spentUsd(): number {
    return this.#spentUsd;
  }

  /** Why no further paid call may begin. Undefined while one may. */
  get refusal(): string | undefined {
    if (this.limitUsd === Number.POSITIVE_INFINITY) return undefined;
    if (this.#hasUnknownCost) return REMEDIES.unknownCost;
    return this.#spentUsd >= this.limitUsd
      ? `The budget of $${this.limitUsd} is spent.`
      : undefined;
  }

  spend(usd: number | null): void {
    this.#spentUsd += usd ?? 0;
    this.#hasUnknownCost ||= usd === null;
  }

  async enter(): Promise<void> {
    while (!this.#hasRoom()) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.#inFlight++;
  }

  /** `jobCostUsd` includes cached stages, since the next job may have to pay for them. */
  leave(jobCostUsd: number): void {
    this.#inFlight--;
    if (jobCostUsd > 0) this.#dearestJobUsd = Math.max(this.#dearestJobUsd ?? 0, jobCostUsd);
    for (const wake of this.#waiting.splice(0)) wake();
  }

  #hasRoom(): boolean {
    if (this.#inFlight === 0 || this.limitUsd === Number.POSITIVE_INFINITY) return true;
    if (this.#dearestJobUsd === undefined) return false;
    return this.#spentUsd + (this.#inFlight + 1) * this.#dearestJobUsd <= this.limitUsd;
  }
}
