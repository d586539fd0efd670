import "./leaderboard.css";
import type { ReactNode } from "react";
import type { Report } from "../../report/build-report.ts";
import { scoreLabel } from "../../report/eval-description.ts";
import { describeLosses, formatGapInterval, isUneven } from "../../report/formats/gap-wording.ts";
import {
  hasScores,
  leaderboardNotes,
  otherScores,
} from "../../report/formats/leaderboard-table.ts";
import { reportWarnings } from "../../report/formats/render-report.ts";
import type { LeaderboardRow } from "../../report/leaderboard.ts";
import { modelsOf } from "../../report/run-labels.ts";
import { colourOfRun } from "../../report/trade-off-charts.ts";
import {
  count,
  formatCost,
  formatDifference,
  formatDuration,
  formatInterval,
  formatP,
  formatScore,
} from "../../report/wording.ts";
import type { MeanInterval } from "../../stats/mean-interval.ts";
import { Anchor } from "./anchor.tsx";
import { Panel, RunName, seriesColour } from "./panel.tsx";
import { percent } from "./place-on-page.ts";
import { CostCaveats, ScoreCaveats } from "./run-caveats.tsx";
import { Warnings } from "./warnings.tsx";

interface LeaderboardProps {
  readonly report: Report;
  /** Makes a link of a run's name. */
  readonly linkTo?: (runId: string) => string;
}

/** Every bar spans 0 to 1, so that a small difference looks small. */
function IntervalBar({
  interval,
  colour,
}: {
  readonly interval: MeanInterval;
  readonly colour: number;
}): ReactNode {
  const [low, mean, high] = [interval.low, interval.mean, interval.high].map(percent);
  return (
    <svg className="interval-bar" style={{ color: seriesColour(colour) }} aria-hidden="true">
      <line className="track" x1="0" x2="100%" y1="50%" y2="50%" />
      <line x1={low} x2={high} y1="50%" y2="50%" />
      <circle cx={mean} cy="50%" r="4" />
    </svg>
  );
}

function Standing({
  report,
  row,
}: {
  readonly report: Report;
  readonly row: LeaderboardRow;
}): ReactNode {
  const { standing, p, gap, failed, notRun } = row;
  if (standing === "best")
    return <span className={failed + notRun > 0 ? "badge" : "badge good"}>best</span>;
  if (standing !== "tied") return null;
  if (gap && isUneven(report, row))
    return <span className="badge warn">* {describeLosses(report, gap)}</span>;
  return (
    <span className="badge info" title={`These cases cannot rule out chance (${formatP(p ?? 1)})`}>
      ? gap unclear
    </span>
  );
}

export function Leaderboard({ report, linkTo }: LeaderboardProps): ReactNode {
  const { primaryScore, scores } = report.eval;
  const { rows, sharedCases, allCases } = report.leaderboard;
  const { beside, rest } = otherScores(report);
  const hasGaps = rows.some(({ gap }) => gap);
  const applied = (names: readonly string[]): string[] =>
    names.filter((name) => rows.some((row) => name in row.scores));
  const heading = (name: string): string =>
    scoreLabel(report.eval, name) + (scores[name]?.direction === "lower" ? " ↓" : "");
  const headings = (names: readonly string[]): ReactNode =>
    applied(names).map((name) => (
      <th key={name} className="number">
        {heading(name)}
      </th>
    ));
  const cells = (row: LeaderboardRow, names: readonly string[]): ReactNode =>
    applied(names).map((name) => (
      <td
        key={name}
        className="number"
        title={`95% interval ${formatInterval(row.intervals[name])}`}
      >
        {formatScore(row.scores[name])}
      </td>
    ));
  const notes = leaderboardNotes(report);
  if (Object.values(scores).some(({ direction }) => direction === "lower"))
    notes.push("↓ Lower is better.");
  return (
    <>
      <Panel
        title="Leaderboard"
        lead={`Means over ${count(sharedCases || allCases, "case")}, failures included, under the ${report.comparator.label} comparator`}
        notes={notes}
      >
        <table className="leaderboard">
          <thead>
            <tr>
              <th>#</th>
              <th>Run and model</th>
              <th className="number">{heading(primaryScore)}</th>
              <th>95% interval</th>
              {headings(beside)}
              {hasGaps && <th className="number">Gap to best</th>}
              <th className="number">Failed</th>
              <th className="number">Critical</th>
              <th className="number">Cost/case</th>
              <th className="number">p50</th>
              {headings(rest)}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => {
              const { run, label, cost, spread, gap } = row;
              const interval = row.intervals[primaryScore];
              return (
                <tr key={run.id}>
                  <td className="muted">{row.rank ?? "–"}</td>
                  <th scope="row">
                    <span className="cluster">
                      <RunName
                        label={linkTo ? <Anchor to={linkTo(run.id)}>{label}</Anchor> : label}
                        model={modelsOf(run)}
                        title={label}
                      />
                      {rows.length > 1 && <Standing report={report} row={row} />}
                      {run.status !== "complete" && (
                        <span className="badge warn">{run.status}</span>
                      )}
                      {row.ownCases < allCases && (
                        <span className="badge warn">{`has ${row.ownCases}/${allCases} cases`}</span>
                      )}
                    </span>
                  </th>
                  <td className="number">
                    <strong>{formatScore(interval?.mean)}</strong>
                    <ScoreCaveats {...row} />
                    {spread && (
                      <div className="muted small">
                        ±{formatScore(spread.standardDeviation)} over repeats
                      </div>
                    )}
                  </td>
                  <td className="bar-cell">
                    {interval && (
                      <IntervalBar interval={interval} colour={colourOfRun(report, run.id)} />
                    )}
                    <div className="muted small">{formatInterval(interval)}</div>
                  </td>
                  {cells(row, beside)}
                  {hasGaps && (
                    <td className="number">
                      {gap && formatDifference(gap.difference)}
                      {gap && <div className="muted small">{formatGapInterval(gap)}</div>}
                    </td>
                  )}
                  <td
                    className={row.failed > 0 ? "number alarming" : "number"}
                  >{`${row.failed}/${row.cases}`}</td>
                  <td className={row.criticalErrors > 0 ? "number alarming" : "number"}>
                    {hasScores(row.scores) && row.criticalErrors}
                  </td>
                  <td className="number">
                    {formatCost(cost.perCaseUsd, cost.knownPerCaseUsd)}
                    <CostCaveats {...row} />
                  </td>
                  <td className="number">{formatDuration(row.latencyMs?.p50)}</td>
                  {cells(row, rest)}
                </tr>
              );
            })}
          </tbody>
        </table>
      </Panel>
      <Warnings warnings={reportWarnings(report)} />
    </>
  );
}
