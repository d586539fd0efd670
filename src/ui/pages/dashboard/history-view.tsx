import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { groupBy } from "../../../core/group-by.ts";
import type { ChartData, ChartPoint } from "../../../report/chart-data.ts";
import { type EvalDescription, scoreLabel } from "../../../report/eval-description.ts";
import { count } from "../../../report/wording.ts";
import type { PastRun, RunHistory } from "../../../server/reports/run-history.ts";
import { api } from "../../api/client.ts";
import { useScores } from "../../api/reports.ts";
import { DeleteDialog, useChanges } from "../../components/change-dialog.tsx";
import { Pager } from "../../components/pager.tsx";
import { Loaded } from "../../components/states.tsx";
import { Chart } from "../../report/chart.tsx";
import { Panel, SERIES_COLOURS } from "../../report/panel.tsx";
import { ExperimentRows, RunRow, type Ticks } from "./history-rows.tsx";
import type { BoardAddress } from "./use-board-address.ts";

interface HistoryViewProps {
  readonly definition: EvalDescription;
  readonly address: BoardAddress;
  readonly query: UseQueryResult<RunHistory>;
}

function pointOf(run: PastRun, series: readonly PastRun[], address: BoardAddress): ChartPoint[] {
  const { score, totals, version } = run;
  if (!score) return [];
  const hasVersions = series.some((other) => other.version !== version);
  const details = [
    run.model,
    count(run.caseCount, "case"),
    totals?.failed && `${totals.failed} failed`,
    totals?.notRun && `${totals.notRun} not run`,
  ];
  return [
    {
      x: Date.parse(run.createdAt),
      y: score.mean,
      low: score.low,
      high: score.high,
      name: run.label,
      label: run.experiment
        ? undefined
        : (run.name ?? (version && hasVersions ? `version ${version}` : undefined)),
      link: address.reviewUrl(run.id),
      detail: details.filter(Boolean).join(", "),
    },
  ];
}

function scoresOverTime(runs: readonly PastRun[], label: string, address: BoardAddress): ChartData {
  const strategies = [
    ...groupBy(
      runs.filter(({ score }) => score),
      ({ series }) => series,
    ),
  ];
  return {
    title: "Scores over time",
    x: { label: "Started", format: "time" },
    y: { label, format: "score" },
    series: strategies.slice(0, SERIES_COLOURS).map(([name, ofStrategy]) => ({
      name,
      style: "line",
      points: ofStrategy.flatMap((run) => pointOf(run, ofStrategy, address)),
    })),
    notes: [
      "The runs listed below, each on its own cases and against today's labels, with 95% intervals. A point opens its run.",
      ...(strategies.length > SERIES_COLOURS
        ? [`The latest ${SERIES_COLOURS} of ${strategies.length} strategies are drawn.`]
        : []),
    ],
  };
}

function action(text: string, isEnabled: boolean, onClick: () => void): ReactNode {
  return (
    <button type="button" disabled={!isEnabled} onClick={onClick}>
      {text}
    </button>
  );
}

export function useHistory({ scope, view }: BoardAddress): UseQueryResult<RunHistory> {
  return useScores(
    api.reports.history,
    { query: { ...scope, page: view.page } },
    view.tab === "history",
  );
}

export function HistoryView({ definition, address, query }: HistoryViewProps): ReactNode {
  const [everTicked, setTicked] = useState<readonly string[]>(address.view.runs?.split(",") ?? []);
  // Another tab may delete a run that is ticked here, or that the dialog is asking about.
  const exists = (id: string): boolean => query.data?.runIds.includes(id) ?? false;
  const ticked = everTicked.filter(exists);
  const ticks: Ticks = {
    has: (id) => ticked.includes(id),
    toggle: (id) =>
      setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]),
  };
  const { rename, dialog } = useChanges();
  const [chosen, onDelete] = useState<readonly string[]>([]);
  const doomed = chosen.filter(exists);
  const rowProps = { address, ticks, rename, onDelete };
  const [a, b] = ticked.toSorted();
  const label = scoreLabel(definition, definition.primaryScore);
  return (
    <Loaded query={query}>
      {({ entries, page, pages }) => (
        <div className="stack board-content" aria-busy={query.isPlaceholderData}>
          <Chart data={scoresOverTime(entries.flat(), label, address)} />
          <Panel
            title="Runs"
            lead="Newest first. Tick runs to rank, compare or delete them."
            actions={
              <>
                {action("Rank ticked", ticked.length > 0, () =>
                  address.go({ tab: undefined, experiment: undefined, runs: ticked.join() }),
                )}
                {action("Compare two", ticked.length === 2, () =>
                  address.go({ tab: "compare", a, b }),
                )}
                {action("Delete ticked", ticked.length > 0, () => onDelete(ticked))}
                <Pager page={page} pages={pages} onChange={(next) => address.go({ page: next })} />
              </>
            }
          >
            <table className="history named-rows">
              <thead>
                <tr>
                  <th>Run</th>
                  <th>Model</th>
                  <th>Started</th>
                  <th>Status</th>
                  <th className="number">{label}</th>
                  <th className="number">95% interval</th>
                  <th className="number">Cases</th>
                  <th className="number">Cost/case</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {entries.map((runs) => {
                  const [run] = runs;
                  if (!run) return null;
                  return run.experiment ? (
                    <ExperimentRows
                      key={run.experiment.execution}
                      experiment={run.experiment}
                      runs={runs}
                      {...rowProps}
                    />
                  ) : (
                    <RunRow key={run.id} run={run} {...rowProps} />
                  );
                })}
              </tbody>
            </table>
          </Panel>
          {dialog}
          {doomed.length > 0 && (
            <DeleteDialog
              subject={{ runIds: doomed }}
              onClose={() => onDelete([])}
              onDone={() => {
                setTicked(ticked.filter((id) => !doomed.includes(id)));
                onDelete([]);
              }}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
