import { meanInterval } from "../../stats/mean-interval.ts";
import type { Interval } from "../../stats/sequential-interval.ts";
import { sum } from "../../stats/summary.ts";
import { outcomeOfLabel } from "./document-outcome.ts";
import type { Judgement } from "./duel-verdict.ts";
import type { DuelDocument, Pair } from "./find-differences.ts";
import { type Evidence, inRandomOrder } from "./lineup.ts";
import type { Referee } from "./referee.ts";

export interface Audit {
  /** Drawn from all documents, those on which the runs agree included. */
  readonly cases: readonly { readonly caseId: string; readonly isLabelled: boolean }[];
  /** The share of a document's rows that both runs have wrong alike. Null until all are labelled. */
  readonly sharedErrors: Interval | null;
  /** The share that each has right. Null, too, while none of their differences is ruled. */
  readonly accuracy: Pair<Interval> | null;
}

interface AuditPlan {
  readonly seed: number;
  /** How many documents. */
  readonly audit: number;
}

function toShare(value: number): number {
  return Math.min(1, Math.max(0, value));
}

export function drawForAudit(
  documents: readonly DuelDocument[],
  { seed, audit }: AuditPlan,
): DuelDocument[] {
  if (audit === 0) return [];
  return inRandomOrder(documents, seed, "audit")
    .slice(0, audit)
    .map(([document]) => document);
}

/** Whole documents show the errors that both make, and the rulings show each side's own. */
export function auditDuel(
  referee: Referee,
  audited: readonly DuelDocument[],
  evidence: Evidence,
  { ownErrors, differing, countedDocuments }: Judgement,
): Audit {
  const drawn = audited.map((document) => ({ document, label: evidence.labelOf(document) }));
  const cases = drawn.map(({ document: { caseId }, label }) => ({
    caseId,
    isLabelled: label !== undefined,
  }));
  // Whoever labels some of them labels the easy ones.
  if (!cases.every(({ isLabelled }) => isLabelled)) {
    return { cases, sharedErrors: null, accuracy: null };
  }
  const shares = drawn.map(({ document, label }) => {
    const rows = Math.max(1, document.rows, referee.rowsOfLabel(label).length);
    const { shared } = outcomeOfLabel(referee, document, label);
    return { shared: toShare(shared / rows), seen: document.rows / rows };
  });
  const { mean, low, high } = meanInterval(shares.map(({ shared }) => shared));
  // A side's own errors are a share of the rows that either found, and both may have missed some.
  const seen = sum(shares.map((share) => share.seen)) / shares.length;
  const accuracyOf = (own: Interval): Interval => ({
    estimate: toShare(1 - mean - seen * own.estimate),
    low: toShare(1 - high - own.high),
    high: toShare(1 - low - seen * Math.max(0, own.low)),
  });
  const isRuled = differing === 0 || countedDocuments > 0;
  return {
    cases,
    sharedErrors: { estimate: mean, low, high },
    accuracy: isRuled ? [accuracyOf(ownErrors[0]), accuracyOf(ownErrors[1])] : null,
  };
}
