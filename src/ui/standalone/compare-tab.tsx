import { type ReactNode, useMemo } from "react";
import { messageOf } from "../../core/input-error.ts";
import { type AbridgedComparison, abridgeComparison } from "../../decide/abridge-comparison.ts";
import { explainComparison } from "../../decide/explain-comparison.ts";
import { ComparisonChoice, ComparisonView } from "../report/comparison-view.tsx";
import { namedRuns } from "../report/run-names.ts";
import type { Scored } from "./use-report.ts";
import { goTo, linkTo, type View } from "./use-view.ts";

interface CompareTabProps extends Scored {
  readonly seed: number | undefined;
  readonly view: View;
}

export function CompareTab({ definition, report, runs, seed, view }: CompareTabProps): ReactNode {
  const [best = "", second = ""] = report.leaderboard.rows.map(({ run }) => run.id);
  const { a = second, b = best, score: asked = "" } = view;
  // An extra score is gone after a switch of the comparator.
  const score = asked in report.eval.scores ? asked : report.eval.primaryScore;
  const outcome = useMemo((): AbridgedComparison | string => {
    const [first, other] = [a, b].map((id) => runs.find(({ run }) => run.id === id));
    if (!first || !other || a === b) return "Choose two different runs.";
    try {
      return abridgeComparison(explainComparison(definition, first, other, { score, seed }));
    } catch (error) {
      return messageOf(error);
    }
  }, [definition, runs, a, b, score, seed]);
  return (
    <>
      <ComparisonChoice
        definition={report.eval}
        runs={namedRuns(report)}
        value={{ a, b, score }}
        onChange={(choice) => goTo({ tab: "compare", ...choice })}
      />
      {typeof outcome === "string" ? (
        <p className="notice warn">{outcome}</p>
      ) : (
        <ComparisonView
          comparison={outcome}
          linkTo={(run, caseId, row) => linkTo({ tab: "cases", run, case: caseId, row })}
        />
      )}
    </>
  );
}
