import type { Comparator } from "../../core/comparator.ts";
import { describeComparator } from "../../core/comparator.ts";
import type { EvalScoring, Scores } from "../../core/eval.ts";
import { groupBy } from "../../core/group-by.ts";
import { totalsOf } from "../../report/run-totals.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { count } from "../../report/wording.ts";
import { hashJson } from "../../store/hash.ts";
import { jobKey } from "../../store/run-format.ts";
import type { Ledger } from "./ledger.ts";
import type { Score } from "./send-scores.ts";
import { rootSpanId } from "./spans.ts";

/** A trace cannot be edited, so its scores say why they do not fit the expected output it shows. */
const LABEL_FIXED =
  "Scored against labels that changed after this trace was sent: see its dataset item.";

/** Each case's scores on its trace, and each repeat's means on its experiment. */
export function scoresOfRun(
  scoring: EvalScoring,
  comparator: Comparator,
  { run, cases }: ScoredRun,
  ledger: Ledger,
): Score[] {
  const rules = `${describeComparator(comparator, scoring.comparators)} comparator`;
  const toScores = (
    scores: Scores,
    target: Pick<Score, "traceId" | "observationId" | "datasetRunId">,
    time: string | number,
    comment: string,
  ): Score[] =>
    Object.entries(scores).map(([name, value]) => ({
      id: hashJson([target, name]).slice(0, 32),
      name,
      value,
      dataType: "NUMERIC",
      timestamp: new Date(time).toISOString(),
      comment,
      ...target,
    }));

  return [...groupBy(cases, ({ repeat }) => repeat)].flatMap(([repeat, ofRepeat]) => {
    const totals = totalsOf(scoring, comparator, ofRepeat);
    const ofTraces = ofRepeat.flatMap(({ caseId, scores, status, truthHash }) => {
      const trace = ledger.traces[jobKey(caseId, repeat)];
      if (!trace) return [];
      const target = { traceId: trace.traceId, observationId: rootSpanId(trace.traceId) };
      const applied = Object.entries(scores).filter(([name]) => name in totals.scores);
      const basis = trace.truthHash === (truthHash ?? "") ? rules : `${rules}. ${LABEL_FIXED}`;
      const comment = status === "ok" ? basis : "The case failed.";
      return toScores(Object.fromEntries(applied), target, trace.startedAt, comment);
    });
    const basis = `Mean of ${count(totals.cases, "case")}, with ${totals.failed} failed and ${totals.notRun} not run counted in; ${rules}`;
    const datasetRunId = ledger.experiments[repeat]?.id;
    const hasTraces = ofTraces.length > 0 && datasetRunId !== undefined;
    return hasTraces
      ? [...ofTraces, ...toScores(totals.scores, { datasetRunId }, run.createdAt, basis)]
      : [];
  });
}
