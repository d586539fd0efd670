import { heldOutIn, openPart } from "../report/held-out.ts";
import type { ScoredRun } from "../report/score-case.ts";
import type { GateOutcome, GateResult } from "./check-gate.ts";
import type { RowChange } from "./row-changes.ts";

/**
 * The checks have counted every case, and a build's log is read by whoever tunes. A critical error
 * of a closed case keeps its entry, so that the list is as long as the check says, but only its case.
 */
export function closeHeldOut(
  outcome: GateOutcome,
  run: ScoredRun,
): GateOutcome & Pick<GateResult, "heldOut"> {
  const open = new Set(openPart(run).cases.map(({ caseId }) => caseId));
  const isOpen = ({ caseId }: RowChange): boolean => open.has(caseId);
  const closed = (change: RowChange): RowChange =>
    isOpen(change) ? change : { ...change, key: "", label: "(held out)", error: "(closed)" };
  return {
    ...outcome,
    newCritical: outcome.newCritical.map(closed),
    unsteadyCritical: outcome.unsteadyCritical.map(closed),
    newSuspect: outcome.newSuspect.filter(isOpen),
    broken: outcome.broken.filter(isOpen),
    fixed: outcome.fixed.filter(isOpen),
    heldOut: heldOutIn([run]),
  };
}
