import { type ReactNode, useState } from "react";
import { isError, type Verdict } from "../../../core/verdict.ts";
import type { EvalDescription } from "../../../report/eval-description.ts";
import { explainReuse, reuseHeading } from "../../../report/reuse-counts.ts";
import { count, formatCost, formatDuration, formatScore } from "../../../report/wording.ts";
import type { CaseOutput } from "../../../server/case-output.ts";
import type { RunDetail } from "../../../server/run-detail.ts";
import { ErrorNotice } from "../../components/states.tsx";
import { Figures } from "../../report/case-summary.tsx";
import { ClosedCase } from "../../report/held-out-notice.tsx";
import { RunAdvice } from "./run-advice.tsx";
import { RunChanges } from "./run-changes.tsx";
import { RunActivity, RunBadge, RunControls } from "./run-progress.tsx";
import { SeededCaseWarning } from "./seeded-warning.tsx";

/** One run on one case. */
export interface Outcome {
  readonly detail: RunDetail;
  /** What tells this run from those shown beside it. */
  readonly label: string;
  readonly description: EvalDescription;
  readonly caseId: string;
  /** Nothing until the case has run. */
  readonly result: CaseOutput | null | undefined;
  readonly error: unknown;
}

const OUTCOME_WORDS: Readonly<Record<string, string>> = {
  wrong: "Wrong",
  missed: "Missed",
  invented: "Invented",
  abstained: "Abstained",
  "out-of-scope": "Out of scope",
};

function describeFields({ outcome, fields }: Verdict): string {
  const entries = Object.entries(fields);
  if (outcome === "missed" || outcome === "invented") {
    const [, first] = entries.find(([name]) => name !== "name") ?? [];
    return first?.expected ?? first?.actual ?? "";
  }
  return entries
    .filter(([, { agrees }]) => !agrees)
    .map(
      ([name, { expected, actual }]) =>
        `${name} ${actual || "nothing"}, expected ${expected || "nothing"}`,
    )
    .join("; ");
}

interface SummaryProps {
  readonly outcome: Outcome;
  readonly heading: ReactNode;
  readonly note?: string | undefined;
  readonly onSelectRow?: (index: number) => void;
}

function Differences({
  verdicts,
  onSelectRow,
}: Pick<SummaryProps, "onSelectRow"> & { readonly verdicts: readonly Verdict[] }): ReactNode {
  const errors = verdicts.filter(isError);
  if (errors.length === 0) return <p className="muted">No differences from the ground truth.</p>;
  return (
    <details open className="differences">
      <summary>{count(errors.length, "difference")} from the ground truth</summary>
      <ul>
        {errors.map((verdict) => {
          const { key, label = key, outcome, critical, actual } = verdict;
          return (
            <li key={key}>
              <span className={`badge ${critical ? "bad" : "warn"}`}>
                {OUTCOME_WORDS[outcome]}
                {critical && ", critical"}
              </span>{" "}
              {actual && onSelectRow ? (
                <button type="button" onClick={() => onSelectRow(actual.index)}>
                  {label}
                </button>
              ) : (
                <strong>{label}</strong>
              )}{" "}
              <span className="muted">{describeFields(verdict) || verdict.note}</span>
            </li>
          );
        })}
      </ul>
    </details>
  );
}

/** Status, stages, scores and differences. The scores are the strategy's, before any correction. */
export function OutputSummary({ outcome, heading, note, onSelectRow }: SummaryProps): ReactNode {
  const { detail, description, caseId, error } = outcome;
  const job = detail.cases.find(({ id }) => id === caseId)?.job;
  // While a resume tries the case again, its stored failure is not its outcome.
  const result = outcome.result?.error && !job ? undefined : outcome.result;
  const judgement = result?.judgement;
  const [openedCase, setOpenedCase] = useState<string>();
  const figures = Object.entries(description.scores).map(([name, { label }]) => [
    label,
    formatScore(judgement?.scores[name]),
  ]);
  return (
    <div className="stack output-summary">
      <div className="cluster">
        {heading}
        <span className="spacer" />
        {job?.reuse && (
          <span className="badge" title={explainReuse(job.reuse)}>
            {reuseHeading(job.reuse)}
          </span>
        )}
        {result?.error && detail.run.status !== "running" ? (
          <span className="badge bad">Failed</span>
        ) : (
          <RunBadge {...detail} />
        )}
        <RunControls detail={detail} />
        {/* A run of several cases has these on its overview. */}
        {detail.cases.length === 1 && <RunChanges run={detail.run} label={outcome.label} />}
      </div>
      {note && <p className="muted small">{note}</p>}
      <p className="muted small">
        {result?.stages
          .map(
            ({ name, durationMs, costUsd, cached, shared }) =>
              `${name} ${formatDuration(durationMs)}, ${formatCost(costUsd)}${shared ? ", shared" : cached ? ", cached" : ""}`,
          )
          .join(" · ")}
      </p>
      <RunActivity detail={detail} caseId={caseId} />
      <ErrorNotice error={error ?? result?.error?.message} />
      {(!result || result.error) && <RunAdvice detail={detail} shown={result?.error?.message} />}
      {[...new Set(result?.warnings)].map((warning) => (
        <p key={warning} className="notice warn">
          {warning}
        </p>
      ))}
      {judgement && (
        <>
          <Figures figures={Object.fromEntries(figures)} />
          <SeededCaseWarning run={detail.run} judgement={judgement} />
          {judgement.side === "held-out" && openedCase !== caseId ? (
            <ClosedCase onOpen={() => setOpenedCase(caseId)} />
          ) : (
            <Differences verdicts={judgement.verdicts} onSelectRow={onSelectRow} />
          )}
        </>
      )}
    </div>
  );
}
