// biome-ignore-all lint/suspicious/noArrayIndexKey: cells have no state, and refill quicker than they move.
import "./leaderboard.css";
import type { CSSProperties, ReactNode } from "react";
import type { Report } from "../../report/build-report.ts";
import { directionOf, scoreLabel } from "../../report/eval-description.ts";
import { modelsOf } from "../../report/run-labels.ts";
import { formatScore } from "../../report/wording.ts";
import { Anchor } from "./anchor.tsx";
import { Panel, RunName } from "./panel.tsx";
import { useShown } from "./use-shown.tsx";

const ROWS_AT_FIRST = 20;

interface HeatMapProps {
  readonly report: Report;
  readonly linkTo: (runId: string, caseId: string) => string;
}

export function HeatMap({ report, linkTo }: HeatMapProps): ReactNode {
  const { primaryScore } = report.eval;
  const runs = report.leaderboard.rows;
  const [documents, more] = useShown(report.documents, ROWS_AT_FIRST);
  if (documents.length === 0) return null;
  const best = directionOf(report.eval, primaryScore) > 0 ? 1 : 0;
  const { length } = report.documents;
  const closed = report.heldOut?.isOpen === false ? report.heldOut.cases : 0;
  const allCases = report.leaderboard.allCases - closed;
  const order = length < allCases ? `the worst ${length} of ${allCases} cases` : "worst case first";
  // The square root keeps one wrong row in twenty visible.
  const shade = (score: number): CSSProperties =>
    ({ "--loss": `${Math.round(100 * Math.sqrt(Math.abs(best - score)))}%` }) as CSSProperties;
  return (
    <Panel
      title="Cases by run"
      lead={`${scoreLabel(report.eval, primaryScore)}, ${order}. A cell opens its diff.`}
      actions={more}
    >
      <table className="heat-map" style={{ "--runs": runs.length } as CSSProperties}>
        <thead>
          <tr>
            <th>Case</th>
            {runs.map(({ run, label }) => (
              <th key={run.id}>
                <RunName label={label} model={modelsOf(run)} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {documents.map(({ caseId, runs: scores }, line) => (
            <tr key={line}>
              <th scope="row" className="truncate" title={caseId}>
                {caseId}
              </th>
              {runs.map(({ run: { id } }, column) => (
                <td key={column}>
                  {scores[id] === undefined ? (
                    <span className="muted">–</span>
                  ) : (
                    <Anchor to={linkTo(id, caseId)} style={shade(scores[id])}>
                      {formatScore(scores[id])}
                    </Anchor>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
