import type { Report } from "../../report/build-report.ts";
import type { ChartData, ChartSeries } from "../../report/chart-data.ts";
import { scoreLabel } from "../../report/eval-description.ts";
import { numberColumn, type Table, tableOf, textColumn } from "../../report/formats/table.ts";
import type { Section } from "../../report/section.ts";
import { tradeOffCharts } from "../../report/trade-off-charts.ts";
import {
  count,
  formatCost,
  formatDifference,
  formatDuration,
  formatScore,
  formatShare,
} from "../../report/wording.ts";
import { thinOut } from "../excerpt.ts";
import type { Cascade, CascadeFigures, CascadePoint } from "./plan-cascade.ts";

const MOST_LINES = 12;

/** A cascade, and how to run it. */
export interface RunnableCascade extends Cascade {
  /** For `--strategy`. Null when every case would go on. */
  readonly spec: string | null;
  readonly command: string | null;
}

function describeCost(own: CascadeFigures, costly: CascadeFigures): string {
  if (own.costUsd === null || costly.costUsd === null) return "Its cost is unknown.";
  const verdict = (mine: number | null, theirs: number | null): string =>
    mine !== null && theirs !== null && mine >= theirs ? ", so it saves nothing" : "";
  if (own.costUsd > 0 || costly.costUsd > 0) {
    return `It costs ${formatCost(own.costUsd)} a case, against ${formatCost(costly.costUsd)}${verdict(own.costUsd, costly.costUsd)}.`;
  }
  return `Both are free. Its median case takes ${formatDuration(own.latencyMs)}, against ${formatDuration(costly.latencyMs)}${verdict(own.latencyMs, costly.latencyMs)}.`;
}

function findings({ cheap, costly, chosen, signal, score, cases }: Cascade): string[] {
  const { threshold, expected } = chosen;
  if (threshold === null) {
    return [
      `Use ${costly.label} alone: by ${signal}, no threshold keeps any case from it at that quality.`,
    ];
  }
  return [
    chosen.sentOn === 0
      ? `Use ${cheap.label} alone: none of these ${cases} cases needs to go on.`
      : `Keep the answer of ${cheap.label} where ${signal} ≥ ${threshold} throughout, and send the other ${formatShare(chosen.sentOn)} of cases on to ${costly.label}.`,
    `Cross-validated on ${count(cases, "case")}, this choice has a ${score} of ${formatScore(expected.score)}. That is ${formatDifference(expected.gap)} from ${costly.label} (95% interval ${formatDifference(expected.low)} to ${formatDifference(expected.high)}).`,
    describeCost(expected, costly),
  ];
}

function figuresTable<Row extends CascadeFigures>(
  title: string,
  score: string,
  rows: readonly Row[],
  nameOf: (row: Row) => string,
  notes: readonly string[] = [],
): Table {
  const columns = [
    textColumn<Row>("", nameOf),
    numberColumn<Row>("Sent on", ({ sentOn }) => formatShare(sentOn)),
    numberColumn<Row>(score, (row) => formatScore(row.score)),
    numberColumn<Row>("Critical", ({ criticalErrors }) => criticalErrors),
    numberColumn<Row>("Cost/case", ({ costUsd }) => formatCost(costUsd)),
    numberColumn<Row>("p50", ({ latencyMs }) =>
      latencyMs === null ? "" : formatDuration(latencyMs),
    ),
  ];
  return tableOf(title, rows, columns, notes);
}

function tables(cascade: Cascade): Table[] {
  const { cheap, costly, chosen, curve, crossValidated, score, signal } = cascade;
  const isChosen = ({ threshold }: CascadePoint): boolean => threshold === chosen.threshold;
  const budgets = crossValidated
    .filter(({ maxShare }) => maxShare >= (curve[0]?.sentOn ?? 0))
    .filter(({ sentOn }, place, all) => sentOn !== (all[place - 1] ?? cheap).sentOn)
    .map((point) => ({ ...point, label: `send on up to ${Math.round(100 * point.maxShare)}%` }));
  const ends = [cheap, costly].map((end) => ({ ...end, label: `${end.label} alone` }));
  return [
    figuresTable(
      "What to expect, cross-validated",
      score,
      [...ends.slice(0, 1), ...budgets, ...ends.slice(1)],
      ({ label }) => label,
    ),
    figuresTable(
      "Each threshold on these cases",
      score,
      thinOut(curve, MOST_LINES, isChosen),
      (point) =>
        (point.threshold === null ? "send on all" : `${signal} ≥ ${point.threshold}`) +
        (isChosen(point) ? " (chosen)" : ""),
      ["The best of these flatters, since it is picked after seeing them."],
    ),
  ];
}

function lineOf(cascade: Cascade, xOf: (point: CascadeFigures) => number | null): ChartSeries {
  return {
    name: "Cascade, cross-validated",
    style: "line",
    points: cascade.crossValidated.flatMap((point) => {
      const x = xOf(point);
      const detail = `${formatShare(point.sentOn)} sent on`;
      return x === null ? [] : { x, y: point.score, detail };
    }),
  };
}

/** The leaderboard's own charts, with the cascade's line among the runs. */
function charts(cascade: Cascade, report: Report): ChartData[] {
  const { leaderboard } = report;
  const caveat =
    leaderboard.sharedCases === cascade.cases
      ? []
      : [
          `The runs are scored on ${leaderboard.sharedCases} cases, and the cascade on ${cascade.cases}.`,
        ];
  const amongRuns = tradeOffCharts(report).flatMap((chart): ChartData[] => {
    if (chart.x.format === "category") return [];
    const line = lineOf(cascade, (point) =>
      chart.x.format === "cost" ? point.costUsd : point.latencyMs,
    );
    const series = [...chart.series, { ...line, colour: report.runs.length }];
    return line.points.length > 0
      ? [{ ...chart, series, notes: [...(chart.notes ?? []), ...caveat] }]
      : [];
  });
  const byShare: ChartData = {
    title: "Quality against the share sent on",
    x: { label: `Cases sent on to ${cascade.costly.label}`, format: "share" },
    y: { label: scoreLabel(report.eval, cascade.score), format: "score" },
    series: [{ ...lineOf(cascade, ({ sentOn }) => sentOn), colour: report.runs.length }],
  };
  return [...amongRuns, byShare];
}

/** It has charts only with a report on the runs to draw it among. */
export function cascadeSection(cascade: RunnableCascade, report?: Report): Section {
  return {
    title: "Cascade",
    sentences: findings(cascade),
    command: cascade.command ?? undefined,
    charts: report && charts(cascade, report),
    tables: tables(cascade),
  };
}
