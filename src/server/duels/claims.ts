import { z } from "zod";
import { groupBy } from "../../core/group-by.ts";
import type { DuelQuestion } from "../../decide/duel/put-questions.ts";

/** The one that is on the screen, and those whose pages are loading behind it. */
const DOCUMENTS_AHEAD = 4;
/** A tab that is in view asks again well within this. */
const CLAIM_MS = 45_000;

export const claimantSchema = z.strictObject({
  tab: z.string().max(100),
  /** By the tab's own clock. Its last claim may arrive after its release, and must not undo that. */
  sentAt: z.number().optional(),
});

type Claimant = z.infer<typeof claimantSchema>;

interface Claim extends Pick<Claimant, "sentAt"> {
  readonly caseIds: readonly string[];
  readonly until: number;
}

/** Hands each tab documents of its own, so that people who rule at once do not do the same work. */
export class Claims {
  readonly #byDuel = new Map<string, Map<string, Claim>>();

  #claimsOn(duelId: string): Map<string, Claim> {
    const claims = this.#byDuel.get(duelId) ?? new Map<string, Claim>();
    this.#byDuel.set(duelId, claims);
    return claims;
  }

  #hold(duelId: string, { tab, sentAt }: Claimant, caseIds: readonly string[]): void {
    const claims = this.#claimsOn(duelId);
    if ((sentAt ?? Infinity) < (claims.get(tab)?.sentAt ?? 0)) return;
    claims.set(tab, { caseIds, sentAt, until: Date.now() + CLAIM_MS });
  }

  /** The documents that the tab has come first, so that the question on its screen stays. */
  take(duelId: string, claimant: Claimant, open: readonly DuelQuestion[]): DuelQuestion[] {
    const claims = this.#claimsOn(duelId);
    const own = claims.get(claimant.tab)?.caseIds ?? [];
    for (const [holder, { until }] of claims) if (until < Date.now()) claims.delete(holder);
    const taken = new Set(
      [...claims].flatMap(([holder, { caseIds }]) => (holder === claimant.tab ? [] : caseIds)),
    );
    const byCase = groupBy(open, ({ caseId }) => caseId);
    const caseIds = [...new Set([...own, ...byCase.keys()])]
      .filter((caseId) => byCase.has(caseId) && !taken.has(caseId))
      .slice(0, DOCUMENTS_AHEAD);
    this.#hold(duelId, claimant, caseIds);
    return caseIds.flatMap((caseId) => byCase.get(caseId) ?? []);
  }

  release(duelId: string, claimant: Claimant): void {
    this.#hold(duelId, claimant, []);
  }
}
