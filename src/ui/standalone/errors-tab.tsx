import { type ReactNode, useMemo } from "react";
import { abridgeErrors } from "../../decide/errors/abridge-errors.ts";
import { analyseErrors } from "../../decide/errors/analyse-errors.ts";
import { changeChoice, type ErrorChoice, ErrorChoices } from "../report/error-choice.tsx";
import { ErrorsView } from "../report/errors-view.tsx";
import { namedRuns } from "../report/run-names.ts";
import type { Scored } from "./use-report.ts";
import { goTo, linkTo, type View } from "./use-view.ts";

interface ErrorsTabProps extends Scored {
  readonly view: View;
}

export function ErrorsTab({ report, runs, definition, view }: ErrorsTabProps): ReactNode {
  const { run: runId = report.leaderboard.rows[0]?.run.id, kind, critical, search, pattern } = view;
  const scored = runs.find(({ run }) => run.id === runId) ?? runs[0];
  const analysis = useMemo(() => {
    const filter = { kinds: kind ? [kind] : [], critical: critical === "true" };
    return scored && analyseErrors(definition, report.comparator, scored, filter);
  }, [definition, report.comparator, scored, kind, critical]);
  if (!analysis) return null;
  const choice = { ...view, run: analysis.runId };
  const change = (changed: ErrorChoice): void =>
    goTo({ tab: "errors", ...changeChoice(choice, changed) });
  return (
    <>
      <ErrorChoices
        runs={namedRuns(report)}
        kinds={analysis.kinds}
        choice={choice}
        onChange={change}
      />
      <ErrorsView
        errors={abridgeErrors(analysis, { pattern, search, page: Number(view.page) || 1 })}
        choice={choice}
        onChange={change}
        linkTo={({ caseId, key, repeat }) =>
          linkTo({
            tab: "cases",
            run: analysis.runId,
            case: caseId,
            row: key ?? undefined,
            repeat: String(repeat),
          })
        }
      />
    </>
  );
}
