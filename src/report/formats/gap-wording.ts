import type { Gap } from "../../stats/gaps-to-best.ts";
import { TOLERANCE } from "../../stats/paired-test.ts";
import type { Report } from "../build-report.ts";
import { directionOf } from "../eval-description.ts";
import type { LeaderboardRow } from "../leaderboard.ts";
import { count, formatDifference } from "../wording.ts";

const SMALLEST_SHOWN = 0.001;

/** An end that only just leaves out zero must not be rounded to it. */
function formatEnd(end: number): string {
  const size = Math.abs(end) < TOLERANCE ? 0 : Math.max(Math.abs(end), SMALLEST_SHOWN);
  return formatDifference(Math.sign(end) * size);
}

export function formatGapInterval({ low, high }: Gap): string {
  return `${formatEnd(low)} to ${formatEnd(high)}`;
}

/**
 * A run whose gap is unproven, though one that scores better is proven behind. Its gap is large, so
 * calling it unclear would not be believed.
 */
export function isUneven({ leaderboard }: Report, { standing, rank }: LeaderboardRow): boolean {
  return (
    standing === "tied" &&
    leaderboard.rows.some((row) => row.standing === "behind" && (row.rank ?? 0) < (rank ?? 0))
  );
}

export function standingMark(report: Report, row: LeaderboardRow): string {
  if (row.standing !== "tied") return "";
  return isUneven(report, row) ? " *" : " ?";
}

/** As in "worse on 6 of 9 cases". */
export function describeLosses({ eval: definition, leaderboard }: Report, gap: Gap): string {
  const isHigherBetter = directionOf(definition, definition.primaryScore) === 1;
  const [worse, better] = isHigherBetter ? [gap.below, gap.above] : [gap.above, gap.below];
  const gains = better > 0 ? `, better on ${better}` : "";
  return `worse on ${worse} of ${count(leaderboard.sharedCases, "case")}${gains}`;
}

export function gapNotes(report: Report): string[] {
  const { rows, sharedCases } = report.leaderboard;
  if (!rows.some(({ gap }) => gap)) return [];
  const allowance =
    rows.length > 2 ? ` Its 95% interval allows for picking the best of ${rows.length}.` : "";
  const isAnyUnclear = rows.some((row) => row.standing === "tied" && !isUneven(report, row));
  return [
    `The gap is taken case by case, so it can be clear where the scores' intervals overlap.${allowance}`,
    isAnyUnclear &&
      `? The gap is unclear on ${count(sharedCases, "case")}, which is no proof that the run is as good as the best.`,
    ...rows.map(
      (row) =>
        row.gap &&
        isUneven(report, row) &&
        `* ${row.label} is uneven against the best: ${describeLosses(report, row.gap)}. Its gap is large, but proof among ${rows.length} runs takes more such cases.`,
    ),
  ].filter((note) => typeof note === "string");
}
