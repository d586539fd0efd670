import type { CaseFacts, ScoredRun } from "./score-case.ts";
import { count } from "./wording.ts";

/*
 * Whoever sees what went wrong in a case will mend it, and its score then says nothing of new
 * documents. So a held-out case counts in every score, and is in no list of cases, rows or errors.
 */

export function withHeldOutOpen(runs: readonly ScoredRun[], isOpen = true): ScoredRun[] {
  return runs.map((run) => ({ ...run, isHeldOutOpen: isOpen }));
}

function isOpenCase({ side }: CaseFacts): boolean {
  return side !== "held-out";
}

/** The cases of a run that may be looked into. */
export function openPart(run: ScoredRun): ScoredRun {
  const { cases, unlabelled, isHeldOutOpen } = run;
  if (isHeldOutOpen || (cases.every(isOpenCase) && unlabelled.every(isOpenCase))) return run;
  return { ...run, cases: cases.filter(isOpenCase), unlabelled: unlabelled.filter(isOpenCase) };
}

export interface HeldOutCases {
  readonly cases: number;
  readonly isOpen: boolean;
}

/** Null where the runs have none. */
export function heldOutIn(runs: readonly ScoredRun[]): HeldOutCases | null {
  const held = runs.flatMap(({ cases, unlabelled }) =>
    [...cases, ...unlabelled].filter((one) => !isOpenCase(one)),
  );
  const cases = new Set(held.map(({ caseId }) => caseId)).size;
  return cases > 0 ? { cases, isOpen: runs.every(({ isHeldOutOpen }) => isHeldOutOpen) } : null;
}

export function describeHeldOut({ cases, isOpen }: HeldOutCases): string {
  const subject = `${count(cases, "held-out case")} ${cases === 1 ? "is" : "are"}`;
  return isOpen
    ? `${subject} open. Whatever you mend from them will flatter the held-out score.`
    : `${subject} closed, and in no list of cases, rows or errors.`;
}

/** For a terminal. A page has a button instead. */
export function heldOutLines(heldOut: HeldOutCases | null): string[] {
  if (!heldOut) return [];
  return [describeHeldOut(heldOut) + (heldOut.isOpen ? "" : " To see them, add --held-out.")];
}
