import { REUSE_WORDING, type Reuse } from "../core/stage-reuse.ts";

/** `replayed` and `shared` are parts of `cached`, and the rest of it is partly cached. */
export interface ReuseTotals {
  readonly cached: number;
  readonly replayed: number;
  readonly shared: number;
}

export const REUSES = Object.keys(REUSE_WORDING) as Reuse[];

export function reuseCount({ cached, replayed, shared }: ReuseTotals, reuse: Reuse): number {
  return { replayed, shared, partly: cached - replayed - shared }[reuse];
}

/** Such as "3 partly cached", for each kind that there is. */
export function describeReuse(totals: ReuseTotals): { text: string; meaning: string }[] {
  return REUSES.filter((reuse) => reuseCount(totals, reuse) > 0).map((reuse) => ({
    text: `${reuseCount(totals, reuse)} ${REUSE_WORDING[reuse].label}`,
    meaning: explainReuse(reuse),
  }));
}

export function reuseHeading(reuse: Reuse): string {
  return REUSE_WORDING[reuse].label.replace(/^./, (first) => first.toUpperCase());
}

export function explainReuse(reuse: Reuse): string {
  return `${reuseHeading(reuse)}: ${REUSE_WORDING[reuse].meaning}.`;
}
