import type { Comparator } from "../../core/comparator.ts";
import type { Fault } from "../../core/fault.ts";
import { groupBy } from "../../core/group-by.ts";
import { type FieldVerdict, isError, type Verdict } from "../../core/verdict.ts";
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

/** Its multiples spread evenly between whole numbers, however few are taken. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * A row that is no longer missed would be read as the others are, and not perfectly. This gives the
 * nth such row a wrong one to stand in for it, as often as the rows that were read are wrong.
 */
function wrongStandIns(cases: readonly ScoredCase[]): (nth: number) => Verdict | undefined {
  const wrong: Verdict[] = [];
  let read = 0;
  for (const { verdicts = [] } of cases) {
    for (const verdict of verdicts) {
      if (!verdict.expected || !verdict.actual || verdict.outcome === "out-of-scope") continue;
      read++;
      if (isError(verdict)) wrong.push(verdict);
    }
  }
  return (nth) => wrong[Math.floor(((0.5 + nth * GOLDEN_RATIO) % 1) * read)];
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
  const standInFor = wrongStandIns(answered);

  function scoreWithout(
    scored: ScoredCase,
    faults: readonly Fault[],
    nextStandIn: () => Verdict | undefined,
  ): number | undefined {
    const all = faultsByCase.get(scored) ?? [];
    if (scored.status !== "ok") return usual;
    if (!definition.scoreVerdicts) return faults.length === all.length ? best : undefined;
    const byVerdict = groupBy(faults, ({ verdict }) => verdict);
    const verdicts: Verdict[] = [];
    for (const verdict of scored.verdicts ?? []) {
      const own = byVerdict.get(verdict);
      const isWhole =
        own?.length === (own ? all.filter((one) => one.verdict === verdict).length : 0);
      const standIn = own && verdict.outcome === "missed" ? nextStandIn() : undefined;
      const after = standIn ?? (own ? mend(verdict, own, isWhole) : verdict);
      if (after) verdicts.push(after);
    }
    return definition.scoreVerdicts(verdicts, comparator);
  }

  return (mended) => {
    let [total, isGainAtLeast, found] = [0, false, 0];
    for (const [scored, members] of groupBy(mended, (member) => member.scored)) {
      const before = scored.scores[primaryScore];
      if (before === undefined) continue;
      const after = scoreWithout(
        scored,
        members.map(({ fault }) => fault),
        () => standInFor(found++),
      );
      if (after === undefined) isGainAtLeast = true;
      else total += (after - before) / (documents.get(scored.caseId)?.length ?? 1);
    }
    return { gain: scoredDocuments > 0 ? (direction * total) / scoredDocuments : 0, isGainAtLeast };
  };
}
