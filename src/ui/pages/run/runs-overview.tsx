import { Fragment, type ReactNode } from "react";
import { Link } from "react-router";
import { REUSE_WORDING } from "../../../core/stage-reuse.ts";
import { UPLOADS } from "../../../core/uploads.ts";
import { type EvalDescription, scoreLabel } from "../../../report/eval-description.ts";
import { describeReuse } from "../../../report/reuse-counts.ts";
import { count, formatCost, formatDuration, formatScore } from "../../../report/wording.ts";
import type { JobState } from "../../../results/open-run.ts";
import type { RunDetail } from "../../../server/run-detail.ts";
import type { RunProgress } from "../../../server/server-events.ts";
import { path } from "../../api/client.ts";
import { ActivityLine } from "../../components/activity-line.tsx";
import { Page } from "../../components/page.tsx";
import { usePaged } from "../../components/use-paged.tsx";
import { runAddress } from "./run-address.ts";
import { RunAdvice } from "./run-advice.tsx";
import { RunChanges } from "./run-changes.tsx";
import { costOf, RunActivity, RunBadge, RunControls } from "./run-progress.tsx";
import { SeededWarning } from "./seeded-warning.tsx";

/** An address must stay short enough for the server to take it on a reload. */
const MOST_FILES_OFFERED = 100;

export interface RunsProps {
  /** The runs share its dataset and cases. */
  readonly first: RunDetail;
  readonly details: readonly RunDetail[];
  readonly description: EvalDescription;
  /** By run id. */
  readonly labels: ReadonlyMap<string, string>;
}

function JobCell({ job }: { readonly job: JobState }): ReactNode {
  if (job.error)
    return (
      <>
        <span className="badge bad">Failed</span> <span className="muted">{job.error.message}</span>
      </>
    );
  return (
    <>
      {count(job.rows, "row")}{" "}
      <span className="muted">
        · {formatDuration(job.latencyMs)}
        {job.reuse && `, ${REUSE_WORDING[job.reuse].label}`}
      </span>
    </>
  );
}

function reuseCaveat(progress: RunProgress): string {
  return describeReuse(progress)
    .map(({ text }) => text)
    .join(", ");
}

function costCaveat(progress: RunProgress): string {
  const { done, total, cached, costUsd, cachedUsd } = progress;
  const paid =
    cachedUsd > 0
      ? `, ${formatCost(Math.max(0, Number((costUsd - cachedUsd).toFixed(8))))} paid now`
      : "";
  return [done < total && `for ${done} of ${total}`, cached > 0 && reuseCaveat(progress) + paid]
    .filter(Boolean)
    .join("; ");
}

function scoreCaveat(progress: RunProgress): string {
  const { done, total, failed } = progress;
  const lacking = [done < total && `${total - done} not run`, failed > 0 && `${failed} failed`]
    .filter(Boolean)
    .join(" and ");
  return [lacking && `counting ${lacking}`, reuseCaveat(progress)].filter(Boolean).join("; ");
}

function CaseGrid({ first, details, labels }: RunsProps): ReactNode {
  const [shown, pager] = usePaged(first.cases);
  const runIds = details.map(({ run }) => run.id);
  const columns = details.map(({ run, cases }) => ({
    run,
    jobs: new Map(cases.map(({ id, job }) => [id, job])),
  }));
  return (
    <>
      <div className="card flush">
        <table className="case-grid" aria-label="Cases">
          <thead>
            <tr>
              <th>Case</th>
              {details.map(({ run }) => (
                <th key={run.id}>{labels.get(run.id)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id }) => (
              <tr key={id}>
                <th scope="row">
                  <Link to={runAddress(runIds, id)}>{id}</Link>
                </th>
                {columns.map(({ run, jobs }) => {
                  const job = jobs.get(id);
                  return (
                    <td key={run.id}>
                      {job && job.status !== "interrupted" && <JobCell job={job} />}
                      <ActivityLine of={({ runId, caseId }) => runId === run.id && caseId === id} />
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager}
    </>
  );
}

/** After a run on dropped files it offers those, and not all that were ever dropped. */
function newRunAddress({ run, cases }: RunDetail): string {
  const input =
    run.dataset === UPLOADS
      ? cases.slice(0, MOST_FILES_OFFERED).map(({ id }) => ["file", id])
      : [["dataset", run.dataset]];
  return `/run?${new URLSearchParams([["eval", run.eval], ...input])}`;
}

export function RunsOverview(props: RunsProps): ReactNode {
  const { first, details, description, labels } = props;
  const { dataset, eval: evalId, caseCount } = first.run;
  return (
    <Page
      title={`Run on ${dataset}`}
      lead={`${count(caseCount, "case")} of ${evalId}. A run goes on when this tab is closed.`}
      actions={
        <Link className="button" to={newRunAddress(first)}>
          New run
        </Link>
      }
    >
      <div className="card flush">
        <table aria-label="Runs">
          <thead>
            <tr>
              <th>Strategy</th>
              <th>Status</th>
              <th>Progress</th>
              <th className="number">Failed</th>
              <th className="number">Rows</th>
              <th className="number">Cost</th>
              <th className="number">{scoreLabel(description, description.primaryScore)}</th>
              <th>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {details.map((detail) => {
              const { run, progress, score, seeded } = detail;
              return (
                <Fragment key={run.id}>
                  <tr>
                    <th scope="row" title={run.strategy}>
                      {labels.get(run.id)}
                    </th>
                    <td>
                      <RunBadge {...detail} />
                    </td>
                    <td className="unbroken">
                      <progress
                        aria-label={`Progress of ${labels.get(run.id)}`}
                        value={progress.done}
                        max={progress.total}
                      />{" "}
                      {progress.done} of {progress.total}
                    </td>
                    <td className="number">{progress.failed}</td>
                    <td className="number">{progress.rows}</td>
                    <td className="number">
                      {costOf(progress)}
                      <span className="run-caveat">{costCaveat(progress)}</span>
                    </td>
                    <td className="number">
                      <strong>{run.status !== "running" && formatScore(score)}</strong>
                      {score !== null && (
                        <span className="run-caveat">{scoreCaveat(progress)}</span>
                      )}
                    </td>
                    <td>
                      <div className="cluster run-actions">
                        <RunControls detail={detail} />
                        {score !== null && (
                          <Link className="button" to={path`/review/${run.id}`}>
                            Review
                          </Link>
                        )}
                        <RunChanges run={run} label={labels.get(run.id) ?? run.strategy} />
                      </div>
                    </td>
                  </tr>
                  <tr className="run-notes">
                    <td colSpan={8}>
                      <RunActivity detail={detail} />
                      <RunAdvice detail={detail} />
                      <SeededWarning labels={seeded} />
                      {detail.warnings.length > 0 && (
                        <p className="notice warn">{detail.warnings.join(" ")}</p>
                      )}
                    </td>
                  </tr>
                </Fragment>
              );
            })}
          </tbody>
        </table>
      </div>
      <CaseGrid {...props} />
    </Page>
  );
}
