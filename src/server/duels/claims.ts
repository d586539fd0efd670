import { groupBy } from "../../core/group-by.ts";
import type { DuelQuestion } from "../../decide/duel/put-questions.ts";

/** The one that is on the screen, and those whose pages are loading behind it. */
const DOCUMENTS_AHEAD = 4;
/** A tab that is in view asks again well within this. */
const CLAIM_MS = 45_000;

interface Claim {
  readonly caseIds: readonly string[];
  readonly until: number;
}

/** Hands each tab documents of its own, so that people who rule at once do not do the same work. */
export class Claims {
  readonly #byDuel = new Map<string, Map<string, Claim>>();

  /** The documents that the tab has come first, so that the question on its screen stays. */
  take(duelId: string, tab: string, open: readonly DuelQuestion[]): DuelQuestion[] {
    const claims = this.#byDuel.get(duelId) ?? new Map<string, Claim>();
    this.#byDuel.set(duelId, claims);
    const own = claims.get(tab)?.caseIds ?? [];
    for (const [holder, { until }] of claims) {
      if (holder === tab || until < Date.now()) claims.delete(holder);
    }
    const taken = new Set([...claims.values()].flatMap(({ caseIds }) => caseIds));
    const byCase = groupBy(open, ({ caseId }) => caseId);
    const caseIds = [...new Set([...own, ...byCase.keys()])]
      .filter((caseId) => byCase.has(caseId) && !taken.has(caseId))
      .slice(0, DOCUMENTS_AHEAD);
    claims.set(tab, { caseIds, until: Date.now() + CLAIM_MS });
    return caseIds.flatMap((caseId) => byCase.get(caseId) ?? []);
  }

  release(duelId: string, tab: string): void {
    this.#byDuel.get(duelId)?.delete(tab);
  }
}
