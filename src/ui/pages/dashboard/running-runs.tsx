import type { ReactNode } from "react";
import { Link } from "react-router";
import { labelRuns, modelsOf } from "../../../report/run-labels.ts";
import { formatCost } from "../../../report/wording.ts";
import type { RunSummary } from "../../../store/run-format.ts";
import { useLive } from "../../api/live.ts";
import { reviewUrl } from "../../api/reports.ts";
import { Panel, RunName } from "../../report/panel.tsx";
import { useShown } from "../../report/use-shown.tsx";

const ROWS_AT_FIRST = 5;

function RunningRun({
  run,
  label,
}: {
  readonly run: RunSummary;
  readonly label: string;
}): ReactNode {
  const progress = useLive((live) => live.progress[run.id]);
  const { done = 0, failed = 0, costUsd = 0, hasUnknownCost = false } = progress ?? {};
  const total = run.caseCount * run.repeats;
  return (
    <tr>
      <th scope="row">
        <RunName label={<Link to={reviewUrl(run.id, {})}>{label}</Link>} model={modelsOf(run)} />
      </th>
      <td className="muted">{`${run.eval} on ${run.dataset}`}</td>
      <td className="number">{failed > 0 && <span className="badge bad">{failed} failed</span>}</td>
      <td className="number">
        {done > 0 && `${formatCost(hasUnknownCost ? null : costUsd, costUsd)} so far`}
      </td>
      <td className="number">
        {`${done} of ${total} `}
        <progress aria-label={`Progress of ${label}`} value={done} max={total} />
      </td>
    </tr>
  );
}

/** Whichever process runs them. */
export function RunningRuns({ runs }: { readonly runs: readonly RunSummary[] }): ReactNode {
  const [shown, more] = useShown(runs, ROWS_AT_FIRST);
  if (runs.length === 0) return null;
  const labels = labelRuns(runs);
  return (
    <Panel title="Running now" lead="A run is ranked once it has ended." actions={more}>
      <table>
        <tbody>
          {shown.map((run) => (
            <RunningRun key={run.id} run={run} label={labels.get(run.id) ?? run.id} />
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
