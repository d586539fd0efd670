import type { Comparator } from "../../core/comparator.ts";
import type { Fault } from "../../core/fault.ts";
import { groupBy } from "../../core/group-by.ts";
import type { FieldVerdict, Verdict } from "../../core/verdict.ts";
import { documentsOf, meanScore, scoreValues } from "../../report/document-scores.ts";
import { directionOf, type ReportedEval } from "../../report/eval-description.ts";
import type { ScoredCase } from "../../report/score-case.ts";
import type { CaseFault } from "./group-faults.ts";

export interface Gain {
  /** How much better the run's primary score would be. */
  readonly gain: number;
  /** The eval cannot score a case that is mended in part, so such cases add nothing here. */
  readonly isGainAtLeast: boolean;
}

/** Without `isWhole`, the verdict has other faults that stay. */
function mend(verdict: Verdict, faults: readonly Fault[], isWhole: boolean): Verdict | undefined {
  if (verdict.outcome === "out-of-scope") return verdict;
  if (verdict.outcome === "invented") return undefined;
  const fields: Record<string, FieldVerdict> = { ...verdict.fields };
  for (const [name, field] of Object.entries(fields)) {
    if (field.agrees) continue;
    if (isWhole || faults.some((fault) => fault.field === name)) {
      fields[name] = { expected: field.expected, actual: field.expected, agrees: true };
    }
  }
  return isWhole
    ? { ...verdict, fields, outcome: "correct", critical: false }
    : { ...verdict, fields };
}

/** Tells what a run would gain if some of its faults were mended and all else stayed. */
export function gainOfMending(
  definition: ReportedEval,
  comparator: Comparator,
  faultsByCase: ReadonlyMap<ScoredCase, readonly Fault[]>,
): (mended: readonly CaseFault[]) => Gain {
  const { primaryScore } = definition;
  const direction = directionOf(definition, primaryScore);
  const best = direction > 0 ? 1 : 0;
  const cases = [...faultsByCase.keys()];
  const documents = documentsOf(cases);
  const scoredDocuments = scoreValues(documents.values(), primaryScore).length;
  // A case that no longer fails would do as the others do, and not perfectly.
  const answered = cases.filter(({ status }) => status === "ok");
  const usual = meanScore(answered, primaryScore) ?? best;

  function scoreWithout(scored: ScoredCase, faults: readonly Fault[]): number | undefined {
    const all = faultsByCase.get(scored) ?? [];
    if (scored.status !== "ok") return usual;
    if (!definition.scoreVerdicts) return faults.length === all.length ? best : undefined;
    const byVerdict = groupBy(faults, ({ verdict }) => verdict);
    const verdicts: Verdict[] = [];
    for (const verdict of scored.verdicts ?? []) {
      const own = byVerdict.get(verdict);
      const isWhole =
        own?.length === (own ? all.filter((one) => one.verdict === verdict).length : 0);
      const after = own ? mend(verdict, own, isWhole) : verdict;
      if (after) verdicts.push(after);
    }
    return definition.scoreVerdicts(verdicts, comparator);
  }

  return (mended) => {
    let [total, isGainAtLeast] = [0, false];
    for (const [scored, members] of groupBy(mended, (member) => member.scored)) {
      const before = scored.scores[primaryScore];
      if (before === undefined) continue;
      const after = scoreWithout(
        scored,
        members.map(({ fault }) => fault),
      );
      if (after === undefined) isGainAtLeast = true;
      else total += (after - before) / (documents.get(scored.caseId)?.length ?? 1);
    }
    return { gain: scoredDocuments > 0 ? (direction * total) / scoredDocuments : 0, isGainAtLeast };
  };
}
