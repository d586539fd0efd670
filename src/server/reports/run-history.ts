import { groupBy } from "../../core/group-by.ts";
import { formatStrategySpec, parseStrategySpec } from "../../core/strategy-spec.ts";
import { labelRuns, modelsOf } from "../../report/run-labels.ts";
import { type Totals, totalsOf } from "../../report/run-totals.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import type { Scoring } from "../../results/open-run.ts";
import type { MeanInterval } from "../../stats/mean-interval.ts";
import type { RunSummary } from "../../store/run-format.ts";
import type { BoardQuery, ReportRequest } from "./report-request.ts";

const ENTRIES_A_PAGE = 50;

export interface PastRun
  extends Pick<
    RunSummary,
    "id" | "name" | "strategy" | "status" | "createdAt" | "caseCount" | "experiment"
  > {
  readonly label: string;
  /** What its earlier and later runs have in common: the strategy, less its `version`. */
  readonly series: string;
  readonly version: string | undefined;
  readonly model: string;
  /** The primary score on the run's own cases. Null while it runs, and without labels. */
  readonly score: MeanInterval | null;
  readonly failed: number | null;
  readonly totals: Pick<
    Totals,
    "cases" | "failed" | "notRun" | "cached" | "replayed" | "shared" | "removed" | "cost"
  > | null;
  readonly problem: string | undefined;
}

export interface RunHistory {
  /** Newest first. An entry is one run, or the runs of one execution of an experiment. */
  readonly entries: readonly (readonly PastRun[])[];
  /** Of every page. */
  readonly runIds: readonly string[];
  readonly page: number;
  readonly pages: number;
}

function figuresOf(
  scored: ScoredRun | undefined,
  { definition, comparator }: Scoring,
): Pick<PastRun, "score" | "failed" | "totals"> {
  if (!scored) return { score: null, failed: null, totals: null };
  const { intervals, cases, failed, notRun, cached, replayed, shared, removed, cost } = totalsOf(
    definition,
    comparator,
    scored.cases,
    scored.unlabelled,
  );
  return {
    score: intervals[definition.primaryScore] ?? null,
    failed,
    totals: { cases, failed, notRun, cached, replayed, shared, removed, cost },
  };
}

function seriesOf({ experiment, strategy }: RunSummary): string {
  if (experiment) return experiment.label;
  try {
    const {
      id,
      options: { version: _, ...options },
    } = parseStrategySpec(strategy);
    return formatStrategySpec({ id, options });
  } catch {
    // Imported predictions have any text for a strategy.
    return strategy;
  }
}

export async function runHistory(
  request: ReportRequest,
  query: BoardQuery,
  askedPage: number,
): Promise<RunHistory> {
  const board = request.board(query);
  const all = [
    ...groupBy(board.toReversed(), ({ id, experiment }) => experiment?.execution ?? id).values(),
  ];
  const pages = Math.ceil(all.length / ENTRIES_A_PAGE);
  const page = Math.min(pages, askedPage);
  const shown = all.slice((page - 1) * ENTRIES_A_PAGE, page * ENTRIES_A_PAGE);
  const scoring = await request.scoring(board[0].eval);
  const finished = shown.flat().filter(({ status }) => status !== "running");
  const { runs, problems } = await request.score(finished, scoring);
  const scored = new Map(runs.map((one) => [one.run.id, one]));
  const labels = labelRuns(board);

  function toPastRun(run: RunSummary): PastRun {
    const { id, name, strategy, status, createdAt, caseCount, experiment } = run;
    return {
      ...{ id, name, strategy, status, createdAt, caseCount, experiment },
      label: labels.get(id) ?? id,
      series: seriesOf(run),
      version: run.optionValues?.version ?? run.strategyVersion,
      model: modelsOf(run),
      ...figuresOf(scored.get(id), scoring),
      problem: problems.get(id),
    };
  }
  const runIds = board.map(({ id }) => id);
  return { entries: shown.map((entry) => entry.map(toPastRun)), runIds, page, pages };
}
