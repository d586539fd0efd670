import type { Report } from "../report/build-report.ts";
import { scoreLabel } from "../report/eval-description.ts";
import type { LeaderboardRow } from "../report/leaderboard.ts";
import { count, formatCost, formatDuration, formatScore, listSome } from "../report/wording.ts";
import { FEWEST_TELLING_CASES } from "../stats/paired-test.ts";

export interface ExperimentVerdict {
  /** `clear` when one configuration beats every other beyond noise. */
  readonly outcome: "clear" | "unclear" | "incomplete";
  /** The labels of the configurations that cannot be told from the best, best first. */
  readonly leaders: readonly string[];
  readonly sentences: readonly string[];
}

function lowest(
  rows: readonly LeaderboardRow[],
  amountOf: (row: LeaderboardRow) => number | null | undefined,
): { label: string; amount: number } | undefined {
  const known = rows.flatMap((row) => {
    const amount = amountOf(row);
    return typeof amount === "number" ? [{ label: row.label, amount }] : [];
  });
  const [first, second] = known.toSorted((one, other) => one.amount - other.amount);
  // An unknown amount could be the lowest.
  return known.length === rows.length && first?.amount !== second?.amount ? first : undefined;
}

/** When scores do not decide, cost and time may. */
function tieBreakers(leaders: readonly LeaderboardRow[]): string[] {
  const cheapest = lowest(leaders, ({ cost }) => cost.perCaseUsd);
  const quickest = lowest(leaders, ({ latencyMs }) => latencyMs?.p50);
  return [
    cheapest && `Of those, ${cheapest.label} costs least: ${formatCost(cheapest.amount)} a case.`,
    quickest &&
      `Of those, ${quickest.label} has the lowest median latency: ${formatDuration(quickest.amount)}.`,
  ].filter((sentence) => sentence !== undefined);
}

/** It rests on the leaderboard's paired tests, which treat a document's repeats as one sample. */
export function judgeExperiment(pooled: Report, isComplete: boolean): ExperimentVerdict {
  const { rows, sharedCases } = pooled.leaderboard;
  const [best, next] = rows;
  if (!isComplete || !best || rows.every(({ failed, cases }) => failed === cases)) {
    const reason = isComplete
      ? "every case failed"
      : "some runs stopped, and their missing cases score 0";
    return { outcome: "incomplete", leaders: [], sentences: [`No verdict: ${reason}.`] };
  }
  const { primaryScore } = pooled.eval;
  const scoreOf = (row: LeaderboardRow): string => formatScore(row.scores[primaryScore]);
  const result = `${scoreLabel(pooled.eval, primaryScore)} ${scoreOf(best)} on ${count(sharedCases, "case")}`;
  const tied = rows.filter(({ standing }) => standing !== "behind");
  const leaders = tied.map(({ label }) => label);
  if (!next) {
    const sentences = [`${best.label}, the only configuration, has ${result}.`];
    return { outcome: "unclear", leaders, sentences };
  }
  if (tied.length === 1) {
    const sentences = [
      `${best.label} is better than every other configuration: ${result}, against ${scoreOf(next)} for ${next.label}.`,
    ];
    return { outcome: "clear", leaders, sentences };
  }
  const behind = rows.filter((row) => !tied.includes(row)).map(({ label }) => label);
  const sentences = [
    `Unclear: ${best.label} (${result}) cannot be told from ${listSome(leaders.slice(1))}, which is no proof that they are equally good.`,
    ...tieBreakers(tied),
    ...(behind.length > 0 ? [`Worse beyond noise: ${listSome(behind)}.`] : []),
    ...(sharedCases < FEWEST_TELLING_CASES
      ? [
          `No difference can be detected on fewer than ${FEWEST_TELLING_CASES} cases, however often they are repeated.`,
        ]
      : []),
  ];
  return { outcome: "unclear", leaders, sentences };
}
