import type { Report } from "./build-report.ts";
import type { ChartAxis, ChartData, ChartPoint, ChartSeries } from "./chart-data.ts";
import { scoreLabel } from "./eval-description.ts";
import type { LeaderboardRow } from "./leaderboard.ts";
import { modelsOf } from "./run-labels.ts";
import { listSome } from "./wording.ts";

interface Price {
  readonly name: string;
  readonly axis: ChartAxis;
  of(row: LeaderboardRow): number | null | undefined;
  isOnFront(row: LeaderboardRow): boolean;
}

const COST: Price = {
  name: "cost",
  axis: { label: "Cost a case", format: "cost" },
  of: ({ cost }) => cost.perCaseUsd,
  isOnFront: ({ onCostFront }) => onCostFront,
};

const LATENCY: Price = {
  name: "latency",
  axis: { label: "Median latency a case", format: "duration" },
  of: ({ latencyMs }) => latencyMs?.p50,
  isOnFront: ({ onLatencyFront }) => onLatencyFront,
};

/** A run keeps its colour when a switch changes the ranking. */
export function colourOfRun({ runs }: Pick<Report, "runs">, runId: string): number {
  return runs.findIndex(({ id }) => id === runId);
}

function chartOf(report: Report, price: Price): ChartData {
  const { primaryScore } = report.eval;
  const rows = report.leaderboard.rows.filter(({ scores }) => primaryScore in scores);
  const placed = rows.flatMap((row) => {
    const [x, interval] = [price.of(row), row.intervals[primaryScore]];
    if (typeof x !== "number" || !interval) return [];
    const { mean: y, low, high } = interval;
    const point: ChartPoint = { x, y, low, high, label: row.label, detail: modelsOf(row.run) };
    return [{ row, point }];
  });
  const front = placed.filter(({ row }) => price.isOnFront(row));
  const unknown = rows.filter((row) => typeof price.of(row) !== "number");
  const names = (some: readonly LeaderboardRow[]): string =>
    listSome(some.map(({ label }) => label));
  const series = placed.map(
    ({ row, point }): ChartSeries => ({
      name: row.label,
      colour: colourOfRun(report, row.run.id),
      points: [point],
    }),
  );
  return {
    title: `Quality against ${price.name}`,
    x: price.axis,
    y: { label: scoreLabel(report.eval, primaryScore), format: "score" },
    series: [
      { name: "Pareto front", style: "front", points: front.map(({ point }) => point) },
      ...series,
    ],
    notes: [
      front.length > 0 &&
        `Pareto front (dashed), which no run beats on both counts: ${names(front.map(({ row }) => row))}.`,
      unknown.length > 0 && `Not drawn, as the ${price.name} is unknown: ${names(unknown)}.`,
    ].filter((note) => note !== false),
  };
}

/** Shows where each run loses, which is what is left to choose by when none costs anything. */
function partsChart(report: Report): ChartData[] {
  const { primaryScore, scores } = report.eval;
  const { rows } = report.leaderboard;
  const parts = Object.keys(scores).filter(
    (name) =>
      name !== primaryScore &&
      scores[name]?.direction !== "lower" &&
      rows.some((row) => name in row.scores),
  );
  if (parts.length === 0) return [];
  const unknown = rows.filter(({ cost }) => cost.perCaseUsd === null).map(({ label }) => label);
  return [
    {
      title: "Where the runs differ",
      x: {
        label: "",
        format: "category",
        categories: parts.map((name) => scoreLabel(report.eval, name)),
      },
      y: { label: "Score", format: "score" },
      series: rows.map((row) => ({
        name: row.label,
        colour: colourOfRun(report, row.run.id),
        style: "line",
        points: parts.flatMap((name, x) => {
          const y = row.scores[name];
          return y === undefined ? [] : { x, y };
        }),
      })),
      notes: [
        unknown.length > 0
          ? `Cost is not drawn: it is unknown for ${listSome(unknown)}, and the others are free.`
          : "Cost is not drawn, as every run is free.",
      ],
    },
  ];
}

export function tradeOffCharts(report: Report): ChartData[] {
  const costs = report.leaderboard.rows.flatMap(({ cost }) => cost.perCaseUsd ?? []);
  const isFree = costs.length > 0 && costs.every((cost) => cost === 0);
  return [...(isFree ? partsChart(report) : [chartOf(report, COST)]), chartOf(report, LATENCY)];
}
