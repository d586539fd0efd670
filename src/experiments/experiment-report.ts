import type { Report } from "../report/build-report.ts";
import type { ChartData } from "../report/chart-data.ts";
import type { Table } from "../report/formats/table.ts";
import { totalsOf } from "../report/run-totals.ts";
import { type LoadedRuns, loadRuns, reportOn } from "../results/load-report.ts";
import type { Workspace } from "../store/workspace.ts";
import { breakDown, breakdownCharts, breakdownTable } from "./breakdowns.ts";
import type { Experiment } from "./experiment-file.ts";
import type { ExperimentPlan } from "./plan-experiment.ts";
import { poolRuns } from "./pool-runs.ts";
import { type ExperimentVerdict, judgeExperiment } from "./verdict.ts";

export interface ExperimentReport {
  /** Each stored run by itself. */
  readonly runs: Report["runs"];
  /** A run for each configuration, with the data that an HTML report needs. */
  readonly pooled: LoadedRuns;
  readonly report: Report;
  readonly verdict: ExperimentVerdict;
  readonly charts: readonly ChartData[];
  readonly tables: readonly Table[];
}

export async function reportOnExperiment(
  workspace: Workspace,
  experiment: Experiment,
  { compared, caveats, plans }: ExperimentPlan,
): Promise<ExperimentReport> {
  const loaded = await loadRuns(
    workspace,
    plans.map(({ metadata }) => metadata.id),
    { comparator: { preset: experiment.comparator }, detail: "data" },
  );
  const labels = new Set<string | undefined>(compared.map(({ label }) => label));
  const distinct = loaded.runs.filter(({ run }) => labels.has(run.experiment?.label));
  const pooled = { ...loaded, runs: poolRuns(distinct) };
  const report = reportOn(pooled);
  const { definition } = loaded;
  const scores = [...new Set([definition.primaryScore, ...experiment.plot])];
  const breakdowns = breakDown(compared, pooled.runs, (cases) =>
    totalsOf(definition, loaded.comparator, cases),
  );
  const isComplete = loaded.runs.every(({ run }) => run.status === "complete");
  const verdict = judgeExperiment(report, isComplete);
  return {
    runs: loaded.runs.flatMap((run) => reportOn({ ...loaded, runs: [run] }).runs),
    pooled,
    report,
    verdict: { ...verdict, sentences: [...caveats, ...verdict.sentences] },
    charts: breakdowns.flatMap((breakdown) => breakdownCharts(breakdown, definition, scores)),
    tables: breakdowns.map((breakdown) => breakdownTable(breakdown, definition, scores)),
  };
}
