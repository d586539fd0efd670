import type { ReactNode } from "react";
import { locatedKey, pictureKey, type ReportData } from "../../report/html/report-data.ts";
import { modelsOf } from "../../report/run-labels.ts";
import { formatScore } from "../../report/wording.ts";
import { Select } from "../components/fields.tsx";
import { CaseDiff } from "../report/case-diff.tsx";
import { RepeatChoice } from "../report/case-summary.tsx";
import type { Scored } from "./use-report.ts";
import { goTo, type View } from "./use-view.ts";

interface CasesTabProps extends Scored {
  readonly pictures: ReportData["pictures"];
  readonly located: ReportData["located"];
  readonly view: View;
}

export function CasesTab({ report, runs, pictures, located, view }: CasesTabProps): ReactNode {
  const { documents, leaderboard } = report;
  const place = Math.max(
    0,
    documents.findIndex(({ caseId }) => caseId === view.case),
  );
  const document = documents[place];
  if (!document)
    return (
      <p className="notice">
        No {report.heldOut?.isOpen === false && "open "}case has labels to be scored against.
      </p>
    );
  const { caseId } = document;
  const rows = leaderboard.rows.filter(({ run }) => run.id in document.runs);
  const runId = (rows.find(({ run }) => run.id === view.run) ?? rows[0])?.run.id;
  const repeats =
    runs.find(({ run }) => run.id === runId)?.cases.filter((one) => one.caseId === caseId) ?? [];
  const scored = repeats.find(({ repeat }) => String(repeat) === view.repeat) ?? repeats[0];
  const show = (change: View): void => goTo({ tab: "cases", case: caseId, run: runId, ...change });
  const step = (label: string, by: number): ReactNode => (
    <button
      type="button"
      disabled={!documents[place + by]}
      onClick={() => show({ case: documents[place + by]?.caseId })}
    >
      {label}
    </button>
  );
  return (
    <>
      <div className="cluster">
        <Select
          aria-label="Case, worst first"
          options={documents.map((one) => [
            one.caseId,
            `${one.caseId} · mean ${formatScore(one.mean)}`,
          ])}
          value={caseId}
          onChange={(id) => show({ case: id })}
        />
        {step("← Worse", -1)}
        {step("Better →", 1)}
        <span className="spacer" />
        {rows.map(({ run, label }) => (
          <button
            key={run.id}
            type="button"
            aria-pressed={run.id === runId}
            onClick={() => show({ run: run.id })}
          >
            {label}{" "}
            <span className="muted">
              {[modelsOf(run), formatScore(document.runs[run.id])].filter(Boolean).join(" · ")}
            </span>
          </button>
        ))}
        <RepeatChoice
          count={repeats.length}
          value={scored?.repeat ?? 0}
          onChange={(repeat) => show({ repeat: String(repeat) })}
        />
      </div>
      {scored && (
        <CaseDiff
          key={`${caseId}:${view.row}`}
          definition={report.eval}
          scored={scored}
          pictures={pictures?.[pictureKey(scored)]}
          located={located?.[locatedKey(runId ?? "", scored)]}
          initialRow={view.row}
        />
      )}
    </>
  );
}
