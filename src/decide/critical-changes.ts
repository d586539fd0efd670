import { groupBy } from "../core/group-by.ts";
import type { Verdict } from "../core/verdict.ts";
import { documentsOf } from "../report/document-scores.ts";
import type { ScoredCase } from "../report/score-case.ts";
import type { GateException } from "./gate-policy.ts";
import { type Shift, shiftOf } from "./repeat-noise.ts";
import { type RowChange, toRowChange } from "./row-changes.ts";

/** A row that is critical, or critical for one reason, and how many repeats show that. */
export interface CriticalFault {
  readonly caseId: string;
  readonly verdict: Verdict;
  /** Undefined for the row as a whole. */
  readonly reason: string | undefined;
  readonly seen: number;
  readonly repeats: number;
}

export interface AcceptedError extends RowChange {
  readonly reason: string;
}

export interface CriticalChanges {
  readonly newCritical: readonly RowChange[];
  readonly accepted: readonly AcceptedError[];
  readonly unusedExceptions: readonly GateException[];
  /** The count of the other critical errors, which are there in some repeats and not in others. */
  readonly unsteady: Shift;
  /** Those of them that the baseline never had. */
  readonly unsteadyRows: readonly RowChange[];
}

/**
 * A repeat that failed misses every row. That must neither pass a later miss off as known nor hide
 * an error that every answer has, so it counts only for a document that was never answered.
 */
export function tellingCases(cases: readonly ScoredCase[]): ScoredCase[] {
  return [...documentsOf(cases).values()].flatMap((document) => {
    const answered = document.filter(({ status }) => status === "ok");
    return answered.length > 0 ? answered : document;
  });
}

function criticalVerdicts({ verdicts = [] }: ScoredCase): Verdict[] {
  return verdicts.filter(({ critical }) => critical);
}

function faultKey(caseId: string, { key }: Pick<Verdict, "key">, reason?: string): string {
  return JSON.stringify([caseId, key, reason]);
}

/** Each reason is a fault of its own, so that an old error in a row cannot mask a new one. */
export function criticalFaults(cases: readonly ScoredCase[]): Map<string, CriticalFault> {
  const faults = new Map<string, CriticalFault>();
  for (const [caseId, document] of documentsOf(cases)) {
    for (const verdict of document.flatMap(criticalVerdicts)) {
      for (const reason of [undefined, ...new Set(verdict.note?.split("; "))]) {
        const key = faultKey(caseId, verdict, reason);
        const seen = (faults.get(key)?.seen ?? 0) + 1;
        faults.set(key, { caseId, verdict, reason, seen, repeats: document.length });
      }
    }
  }
  return faults;
}

export function isSteady({ seen, repeats }: CriticalFault): boolean {
  return seen === repeats;
}

function covers(exception: GateException, caseId: string, verdict: Verdict): boolean {
  const { label = verdict.key, errorKinds = [] } = verdict;
  return (
    exception.case === caseId &&
    exception.row.toLowerCase() === label.toLowerCase() &&
    (exception.kind === undefined || errorKinds.includes(exception.kind))
  );
}

function oneForEachRow(faults: readonly CriticalFault[]): CriticalFault[] {
  const rows = groupBy(faults, ({ caseId, verdict }) => faultKey(caseId, verdict));
  return [...rows.values()].map(([first]) => first);
}

/**
 * An error is new when no repeat of the baseline has it and every repeat of the run does. Most of
 * them are enough where the baseline's own errors never come and go.
 */
export function criticalChanges(
  baseline: readonly ScoredCase[],
  run: readonly ScoredCase[],
  exceptions: readonly GateException[] = [],
): CriticalChanges {
  const [before, after] = [tellingCases(baseline), tellingCases(run)];
  const [known, found] = [criticalFaults(before), criticalFaults(after)];
  const isBaselineSteady = [...known.values()].every(isSteady);
  const isNew = (fault: CriticalFault): boolean =>
    isBaselineSteady ? fault.seen > fault.repeats / 2 : isSteady(fault);
  const exceptionFor = ({
    caseId,
    verdict,
  }: Pick<CriticalFault, "caseId" | "verdict">): GateException | undefined =>
    exceptions.find((exception) => covers(exception, caseId, verdict));

  const unknown = [...found].flatMap(([key, fault]) => (known.has(key) ? [] : fault));
  const unexcused = unknown.filter((fault) => !exceptionFor(fault));
  const added = oneForEachRow(unexcused.filter(isNew));
  const settled = new Set([
    ...[...known].flatMap(([key, fault]) => (isSteady(fault) ? key : [])),
    ...added.map(({ caseId, verdict }) => faultKey(caseId, verdict)),
  ]);
  const isUnsteady = (caseId: string, verdict: Verdict): boolean =>
    !settled.has(faultKey(caseId, verdict)) && !exceptionFor({ caseId, verdict });
  const used = new Set([...found.values()].map(exceptionFor));
  return {
    newCritical: added.map(({ caseId, verdict }) => toRowChange(caseId, verdict)),
    accepted: oneForEachRow(unknown.filter(exceptionFor)).map((fault) => ({
      ...toRowChange(fault.caseId, fault.verdict),
      reason: exceptionFor(fault)?.reason ?? "",
    })),
    unusedExceptions: exceptions.filter(
      (exception) => documentsOf(run).has(exception.case) && !used.has(exception),
    ),
    unsteady: shiftOf(
      before,
      after,
      (scored) => criticalVerdicts(scored).filter((one) => isUnsteady(scored.caseId, one)).length,
    ),
    unsteadyRows: oneForEachRow(unexcused)
      .filter(({ caseId, verdict }) => isUnsteady(caseId, verdict))
      .map(({ caseId, verdict }) => toRowChange(caseId, verdict)),
  };
}
