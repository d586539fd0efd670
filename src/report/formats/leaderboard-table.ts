import type { Scores } from "../../core/eval.ts";
import type { Report } from "../build-report.ts";
import { scoreLabel } from "../eval-description.ts";
import type { LeaderboardRow } from "../leaderboard.ts";
import { explainReuse, REUSES, reuseCount, reuseHeading } from "../reuse-counts.ts";
import { modelsOf } from "../run-labels.ts";
import {
  count,
  formatCost,
  formatDifference,
  formatDuration,
  formatInterval,
  formatScore,
} from "../wording.ts";
import { formatGapInterval, gapNotes, standingMark } from "./gap-wording.ts";
import { tuningNotes } from "./sides-table.ts";
import {
  type ColumnOf,
  nameColumn,
  numberColumn,
  type Table,
  tableOf,
  textColumn,
} from "./table.ts";

/** A high mean can hide that few rows, and fewer documents, are wholly right. */
const HEADLINE_SCORES = ["rows_right", "flawless"];

/**
 * The scores other than the primary one: those that stand beside it, and the rest. The config's own
 * lead the rest, since a narrow window cuts off the last.
 */
export function otherScores({ eval: definition }: Report): Record<"beside" | "rest", string[]> {
  const names = Object.keys(definition.scores).filter((name) => name !== definition.primaryScore);
  const isBuiltIn = (name: string): number => Number(!definition.scores[name]?.isExtra);
  return {
    beside: names.filter((name) => HEADLINE_SCORES.includes(name)),
    rest: names
      .filter((name) => !HEADLINE_SCORES.includes(name))
      .toSorted((one, other) => isBuiltIn(one) - isBuiltIn(other)),
  };
}

function asDetail(column: ColumnOf<LeaderboardRow>): ColumnOf<LeaderboardRow> {
  return { ...column, part: "detail" };
}

export function scoreColumns(report: Report): ColumnOf<LeaderboardRow>[] {
  const { primaryScore } = report.eval;
  const { beside, rest } = otherScores(report);
  const scoreColumn = (name: string): ColumnOf<LeaderboardRow> =>
    numberColumn(scoreLabel(report.eval, name), (row) =>
      name in row.scores ? formatScore(row.scores[name]) : "",
    );
  return [
    scoreColumn(primaryScore),
    numberColumn(
      "95% interval",
      ({ intervals }) => intervals[primaryScore] && formatInterval(intervals[primaryScore]),
    ),
    numberColumn(
      "Repeat SD",
      ({ spread }) => spread && `±${formatScore(spread.standardDeviation)}`,
    ),
    ...beside.map(scoreColumn),
    numberColumn("Gap to best", ({ gap }) => gap && formatDifference(gap.difference)),
    numberColumn("Gap's interval", ({ gap }) => gap && formatGapInterval(gap)),
    asDetail(numberColumn("Micro", ({ micro }) => micro && formatScore(micro[primaryScore]))),
    ...rest.map(scoreColumn).map(asDetail),
    numberColumn("Failed", (row) => `${row.failed}/${row.cases}`),
    numberColumn("Not run", ({ notRun }) => notRun || ""),
  ];
}

export const reuseColumns: ColumnOf<LeaderboardRow>[] = REUSES.map((reuse) =>
  numberColumn(reuseHeading(reuse), (row) => reuseCount(row, reuse) || ""),
);

export function reuseNotes(rows: readonly LeaderboardRow[]): string[] {
  const shown = REUSES.filter((reuse) => rows.some((row) => reuseCount(row, reuse) > 0));
  if (shown.length === 0) return [];
  return [
    ...shown.map(explainReuse),
    "A reused stage counts with its cost, and with the latency of its first call.",
  ];
}

/** A run without labels has no known errors, which must not read as having none. */
export function hasScores(scores: Scores): boolean {
  return Object.keys(scores).length > 0;
}

/** What the numbers do and do not show, in words that every format shares. */
export function leaderboardNotes(report: Report): string[] {
  const { leaderboard, secondOpinion, comparator, eval: definition } = report;
  const { rows } = leaderboard;
  const notes = gapNotes(report);
  const preset = definition.comparators.secondOpinion;
  if (preset && preset !== comparator.preset && rows.some(({ scores }) => hasScores(scores))) {
    const suspects = rows.reduce((total, { suspectPairs }) => total + suspectPairs, 0);
    notes.push(
      `${count(Math.ceil(suspects), "suspect pair")} that the ${preset} comparator would refuse.`,
    );
  }
  if (secondOpinion && rows.length > 1) {
    const order = secondOpinion.ranking.map((id) => {
      const label = rows.find(({ run }) => run.id === id)?.label;
      return `${label} ${formatScore(secondOpinion.scores[id])}`;
    });
    const finding = secondOpinion.changesRanking ? "changes" : "does not change";
    notes.push(`The ranking ${finding} under ${secondOpinion.comparator}: ${order.join(", ")}.`);
  }
  return [...notes, ...reuseNotes(rows), ...tuningNotes(report)];
}

export function reportHeading({ eval: definition, runs, comparator, leaderboard }: Report): string {
  const datasets = [...new Set(runs.map(({ dataset }) => dataset))].join(", ");
  const cases = count(leaderboard.sharedCases || leaderboard.allCases, "scored case");
  return `${definition.evalId} on ${datasets}: ${cases}, ${comparator.label} comparator`;
}

export function leaderboardTable(report: Report): Table {
  const { rows, allCases, sharedCases } = report.leaderboard;
  return tableOf(
    reportHeading(report),
    rows,
    [
      textColumn("#", (row) =>
        rows.length > 1 && row.rank ? `${row.rank}${standingMark(report, row)}` : "",
      ),
      nameColumn("Run", ({ label }) => label),
      textColumn("Model", ({ run }) => modelsOf(run)),
      ...scoreColumns(report),
      numberColumn("Coverage", ({ ownCases }) =>
        sharedCases < allCases ? `${ownCases}/${allCases}` : "",
      ),
      numberColumn("Critical", ({ criticalErrors, scores }) =>
        hasScores(scores) ? criticalErrors : "",
      ),
      asDetail(
        numberColumn("Cost/case", ({ cost }) => formatCost(cost.perCaseUsd, cost.knownPerCaseUsd)),
      ),
      asDetail(numberColumn("p50", ({ latencyMs }) => latencyMs && formatDuration(latencyMs.p50))),
      ...reuseColumns.map(asDetail),
    ],
    leaderboardNotes(report),
  );
}
