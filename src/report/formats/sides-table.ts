import type { Report } from "../build-report.ts";
import { directionOf, scoreLabel } from "../eval-description.ts";
import type { LeaderboardRow } from "../leaderboard.ts";
import type { SideScore } from "../side-scores.ts";
import { count, formatInterval, formatScore } from "../wording.ts";
import { type ColumnOf, nameColumn, numberColumn, type Table, tableOf } from "./table.ts";

/** From here on, the best of them is likely to owe some of its lead to these very cases. */
const MANY_CONFIGURATIONS = 5;

function tried({ configurationsTried: amount }: Report): string {
  return `${count(amount, "configuration")} ${amount === 1 ? "has" : "have"} been tried on this dataset`;
}

/** For the leaderboard of a dataset that is not split. */
export function tuningNotes(report: Report): string[] {
  if (report.split || report.configurationsTried < MANY_CONFIGURATIONS) return [];
  return [
    `${tried(report)}, so the best score is likely to flatter. Hold cases out with "recbench dataset split".`,
  ];
}

export function sidesTable(report: Report): Table {
  const { split, leaderboard } = report;
  const columnsOf = (
    header: string,
    side: "development" | "heldOut",
  ): ColumnOf<LeaderboardRow>[] => {
    const column = (
      name: string,
      cell: (score: SideScore) => string | number,
    ): ColumnOf<LeaderboardRow> =>
      numberColumn(name, ({ run }) => {
        const score = split?.runs[run.id]?.[side];
        return score ? cell(score) : name === header ? "–" : "";
      });
    return [
      column(header, (score) => `${formatScore(score.mean)} (${formatInterval(score)})`),
      column("Cases", ({ cases }) => cases),
      column("Critical", ({ criticalErrors }) => criticalErrors),
    ];
  };
  const earlier = Object.values(split?.runs ?? {}).filter(
    ({ predatesSplit, heldOut }) => predatesSplit && heldOut,
  ).length;
  // In the leaderboard's order, the held-out cases would have a say in the choice.
  const quality = ({ run }: LeaderboardRow): number => {
    const score = split?.runs[run.id]?.development;
    return score ? directionOf(report.eval, report.eval.primaryScore) * score.mean : -2;
  };
  const unassigned = split?.unassigned ?? 0;
  return tableOf(
    `${scoreLabel(report.eval, report.eval.primaryScore)} on development and held-out cases, with 95% intervals`,
    split ? leaderboard.rows.toSorted((one, other) => quality(other) - quality(one)) : [],
    [
      nameColumn("Run", ({ label }) => label),
      ...columnsOf("Development", "development"),
      ...columnsOf("Held-out", "heldOut"),
    ],
    [
      `${tried(report)}. Choose by the development score, and quote the held-out one.`,
      earlier > 0 &&
        `${count(earlier, "run")} came before the split, so the held-out cases may already have been seen.`,
      unassigned > 0 &&
        `Neither score has the ${count(unassigned, "case")} with no side. Run "recbench dataset split" again.`,
    ],
  );
}
