import { isSameJson } from "../../core/canonical-json.ts";
import type { Comparator } from "../../core/comparator.ts";
import type { ScoredRun } from "../score-case.ts";
import type { ReportData } from "./report-data.ts";

/**
 * The file lacks the config's code. Its extra scores are those that were written, and hold only
 * under the comparator that paired their rows.
 */
export function extraScoresUnder(
  data: ReportData,
  comparator: Comparator,
): Record<"shown" | "hidden", string[]> {
  const names = Object.keys(data.eval.scores).filter((name) => data.eval.scores[name]?.isExtra);
  const rulesOf = ({ switches, nameMapping }: Comparator): unknown => ({ switches, nameMapping });
  return isSameJson(rulesOf(comparator), rulesOf(data.comparator))
    ? { shown: names, hidden: [] }
    : { shown: [], hidden: names };
}

/** `rescored` has the cases of `written`, in their order. */
export function withWrittenScores(
  rescored: ScoredRun,
  written: ScoredRun,
  names: readonly string[],
): ScoredRun {
  if (names.length === 0) return rescored;
  const cases = rescored.cases.map((scored, index) => {
    const all = Object.entries(written.cases[index]?.scores ?? {});
    const kept = Object.fromEntries(all.filter(([name]) => names.includes(name)));
    return { ...scored, scores: { ...scored.scores, ...kept } };
  });
  return { ...rescored, cases };
}
