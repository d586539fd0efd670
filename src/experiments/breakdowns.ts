import { groupBy } from "../core/group-by.ts";
import type { ChartAxis, ChartData, ChartPoint } from "../report/chart-data.ts";
import { type ReportedEval, scoreLabel } from "../report/eval-description.ts";
import { numberColumn, type Table, tableOf, textColumn } from "../report/formats/table.ts";
import type { Totals } from "../report/run-totals.ts";
import type { ScoredCase, ScoredRun } from "../report/score-case.ts";
import { count, formatCost, formatDuration, formatScore, listSome } from "../report/wording.ts";
import { type Configuration, labelOf, toLabel } from "./matrix.ts";

/** The figures of one series at one value of what is varied. */
interface Cell {
  readonly series: string;
  readonly value: string;
  readonly totals: Totals;
}

/** The results against one thing: a varied option, the items' scenario, or the dataset. */
export interface Breakdown {
  readonly name: string;
  /** Whether its values have an order, so that a line may join them. */
  readonly isOrdered: boolean;
  readonly cells: readonly Cell[];
}

interface Measure {
  readonly axis: ChartAxis;
  /** Undefined where it is unknown. */
  read(totals: Totals): Omit<ChartPoint, "x"> | undefined;
}

type Pooled = Configuration & { readonly cases: readonly ScoredCase[] };
type TotalsOf = (cases: readonly ScoredCase[]) => Totals;

function byOption(name: string, pooled: readonly Pooled[], totalsOf: TotalsOf): Breakdown {
  const cells = pooled.flatMap(({ strategyLabel, varied, cases }) => {
    const { [name]: value, ...others } = varied;
    if (value === undefined) return [];
    const series = labelOf(strategyLabel, others);
    return { series, value: toLabel(value), totals: totalsOf(cases) };
  });
  return { name, isOrdered: cells.every(({ value }) => Number.isFinite(Number(value))), cells };
}

function byMetadata(name: string, pooled: readonly Pooled[], totalsOf: TotalsOf): Breakdown {
  const cells = pooled.flatMap(({ label, cases }) =>
    [...groupBy(cases, ({ metadata }) => metadata[name])].flatMap(([value, group]) =>
      typeof value === "string" ? { series: label, value, totals: totalsOf(group) } : [],
    ),
  );
  cells.sort((first, second) => first.value.localeCompare(second.value, "en", { numeric: true }));
  return { name, isOrdered: cells.every(({ value }) => /^\d/.test(value)), cells };
}

export function breakDown(
  configurations: readonly Configuration[],
  runs: readonly ScoredRun[],
  totalsOf: TotalsOf,
): Breakdown[] {
  const pooled = configurations.map((configuration) => {
    const scored = runs.find(({ run }) => run.experiment?.label === configuration.label);
    return { ...configuration, cases: scored?.cases ?? [] };
  });
  const options = [...new Set(pooled.flatMap(({ varied }) => Object.keys(varied)))];
  const cells = pooled.map(({ label, cases }) => ({
    series: label,
    value: label,
    totals: totalsOf(cases),
  }));
  return [
    ...options.map((name) => byOption(name, pooled, totalsOf)),
    ...(options.length === 0 ? [{ name: "strategy", isOrdered: false, cells }] : []),
    ...["scenario", "dataset"].map((name) => byMetadata(name, pooled, totalsOf)),
  ].filter((breakdown) => breakdown.cells.length > 0);
}

function measuresOf(definition: ReportedEval, scores: readonly string[]): Measure[] {
  const point = (y: number | null | undefined): { y: number } | undefined =>
    typeof y === "number" ? { y } : undefined;
  return [
    ...scores.map(
      (score): Measure => ({
        axis: { label: scoreLabel(definition, score), format: "score" },
        read({ intervals, cases }) {
          const { mean, low, high } = intervals[score] ?? {};
          // One document's interval spans everything, and would flatten the plot.
          return mean === undefined ? undefined : { y: mean, ...(cases > 1 && { low, high }) };
        },
      }),
    ),
    { axis: { label: "Cost a case", format: "cost" }, read: ({ cost }) => point(cost.perCaseUsd) },
    {
      axis: { label: "Median latency", format: "duration" },
      read: ({ latencyMs }) => point(latencyMs?.p50),
    },
  ];
}

export function breakdownCharts(
  { name, isOrdered, cells }: Breakdown,
  definition: ReportedEval,
  scores: readonly string[],
): ChartData[] {
  const categories = [...new Set(cells.map(({ value }) => value))];
  return measuresOf(definition, scores).map(({ axis, read }) => {
    const unknown = cells.filter(({ totals }) => !read(totals)).map(({ series }) => series);
    return {
      title: `${axis.label} by ${name}`,
      x: { label: name, format: "category", categories },
      y: axis,
      series: [...groupBy(cells, ({ series }) => series)].map(([series, ofSeries]) => ({
        name: series,
        style: isOrdered ? "line" : "points",
        points: ofSeries.flatMap(({ value, totals }) => {
          const point = read(totals);
          const detail = `${count(totals.cases, "case")}, ${totals.failed} failed`;
          return point ? { ...point, x: categories.indexOf(value), detail } : [];
        }),
      })),
      notes: unknown.length > 0 ? [`Unknown, and so not drawn: ${listSome(unknown)}.`] : [],
    };
  });
}

export function breakdownTable(
  { name, cells }: Breakdown,
  definition: ReportedEval,
  scores: readonly string[],
): Table {
  return tableOf<Cell>(`By ${name}`, cells, [
    textColumn(name, ({ value }) => value),
    textColumn("Configuration", ({ series, value }) => (series === value ? "" : series)),
    ...scores.map((score) =>
      numberColumn<Cell>(scoreLabel(definition, score), ({ totals }) =>
        formatScore(totals.scores[score]),
      ),
    ),
    numberColumn("Failed", ({ totals }) => `${totals.failed}/${totals.cases}`),
    numberColumn("Cost/case", ({ totals: { cost } }) =>
      formatCost(cost.perCaseUsd, cost.knownPerCaseUsd),
    ),
    numberColumn("p50", ({ totals }) => formatDuration(totals.latencyMs?.p50)),
  ]);
}
