import { groupBy } from "../core/group-by.ts";
import { isError, type Verdict } from "../core/verdict.ts";
import type { ScoredDocument } from "../report/document-scores.ts";

export interface RowChange {
  readonly caseId: string;
  readonly key: string;
  readonly label: string;
  /** What is wrong on the side that has the error. */
  readonly error: string;
  readonly critical: boolean;
}

/** Such as `value: expected "5,3", got "53"`. */
export function describeError({ outcome, fields, note }: Verdict): string {
  const differences = Object.entries(outcome === "wrong" ? fields : {})
    .filter(([, { agrees }]) => !agrees)
    .map(
      ([name, { expected, actual }]) =>
        `${name}: expected "${expected ?? ""}", got "${actual ?? ""}"`,
    );
  if (outcome === "correct" && note) return note;
  return (differences.join("; ") || outcome) + (note ? ` (${note})` : "");
}

export function toRowChange(caseId: string, verdict: Verdict): RowChange {
  const { key, label = key, critical } = verdict;
  return { caseId, key, label, error: describeError(verdict), critical };
}

type Fault = { readonly key: string; readonly verdict: Verdict };

/** Each wrong field is a fault of its own, so a row that was partly wrong can still break further. */
function faultsOf(verdict: Verdict): Fault[] {
  if (!isError(verdict)) return [];
  const wrongFields = Object.entries(verdict.fields).filter(([, { agrees }]) => !agrees);
  if (verdict.outcome !== "wrong" || wrongFields.length === 0)
    return [{ key: verdict.key, verdict }];
  return wrongFields.map(([field]) => ({ key: `${verdict.key}\0${field}`, verdict }));
}

/** Each fault with the share of the repeats that show it. */
function faultRates(
  document: ScoredDocument,
  pick: (verdict: Verdict) => Fault[],
): Map<string, { verdict: Verdict; rate: number }> {
  const faults = document.flatMap(({ verdicts = [] }) => verdicts.flatMap(pick));
  return new Map(
    [...groupBy(faults, ({ key }) => key)].map(([key, seen]) => [
      key,
      { verdict: seen[0].verdict, rate: seen.length / document.length },
    ]),
  );
}

/** A fault's rate must rise by over a half: one of three repeats against two of three is noise. */
function newFaults(
  before: ReadonlyMap<string, ScoredDocument>,
  after: ReadonlyMap<string, ScoredDocument>,
  pick: (verdict: Verdict) => Fault[],
): RowChange[] {
  return [...after].flatMap(([caseId, document]) => {
    const earlier = before.get(caseId);
    if (!earlier) return [];
    const known = faultRates(earlier, pick);
    const rateBefore = (...keys: string[]): number =>
      Math.max(...keys.map((key) => known.get(key)?.rate ?? 0));
    const added = [...faultRates(document, pick)]
      .filter(([key, { verdict, rate }]) => rate - rateBefore(key, verdict.key) > 0.5)
      .map(([, { verdict }]) => [verdict.key, verdict] as const);
    return [...new Map(added).values()].map((verdict) => toRowChange(caseId, verdict));
  });
}

/** Rows with an error in `after` that they lacked in `before`. Swap the two for the rows fixed. */
export function brokenRows(
  before: ReadonlyMap<string, ScoredDocument>,
  after: ReadonlyMap<string, ScoredDocument>,
): RowChange[] {
  return newFaults(before, after, faultsOf).sort((a, b) => Number(b.critical) - Number(a.critical));
}

export function newSuspectPairs(
  before: ReadonlyMap<string, ScoredDocument>,
  after: ReadonlyMap<string, ScoredDocument>,
): RowChange[] {
  return newFaults(before, after, (verdict) =>
    verdict.suspect ? [{ key: verdict.key, verdict }] : [],
  );
}
