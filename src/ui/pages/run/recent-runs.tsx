import type { ReactNode } from "react";
import { Link } from "react-router";
import { groupBy } from "../../../core/group-by.ts";
import { labelRuns } from "../../../report/run-labels.ts";
import { api } from "../../api/client.ts";
import { useApi } from "../../api/query-client.ts";
import { runAddress } from "./run-address.ts";
import { RunBadge } from "./run-progress.tsx";

export function RecentRuns(): ReactNode {
  const runs = useApi(api.runs, {}, ["runs", "progress"]).data ?? [];
  if (runs.length === 0) return null;
  // The dataset has a column of its own.
  const byDataset = [...groupBy(runs, ({ dataset }) => dataset).values()];
  const labels = new Map(byDataset.flatMap((alike) => [...labelRuns(alike)]));
  return (
    <section className="card stack" aria-label="Recent runs">
      <h2>Recent runs</h2>
      <ul className="recent-runs">
        {runs.map((run) => (
          <li key={run.id} className="strip">
            <Link className="truncate" title={labels.get(run.id)} to={runAddress([run.id])}>
              {labels.get(run.id)}
            </Link>
            <span className="spacer truncate muted">{run.dataset}</span>
            <RunBadge run={run} progress={run.progress} />
          </li>
        ))}
      </ul>
    </section>
  );
}
