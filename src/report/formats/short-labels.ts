import { groupBy } from "../../core/group-by.ts";
import type { Report } from "../build-report.ts";

const LONGEST_LABEL = 18;
/** A number after a label would run into the score beside it. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** Leaves room for a letter. */
const LONGEST_STEM = LONGEST_LABEL - 3;

/** A name stays. Of a strategy, the options and whatever tells it from its namesakes go. */
function stemOf(label: string): string {
  if (label.length <= LONGEST_LABEL) return label;
  const [head = label] = label.split(/:| \(/);
  return head.length <= LONGEST_STEM ? head : `${head.slice(0, LONGEST_STEM - 1)}…`;
}

/** By run id. Runs are lettered in the order in which they were made, so no score moves a label. */
function shortLabelsOf({ runs }: Report): Map<string, string> {
  const labels = new Map<string, string>();
  const taken = new Set(runs.map(({ label }) => label));
  const byAge = runs.toSorted((first, second) => first.createdAt.localeCompare(second.createdAt));
  for (const [stem, alike] of groupBy(byAge, ({ label }) => stemOf(label))) {
    let number = 0;
    for (const { id, label } of alike) {
      let short = stem;
      while (label !== short && (taken.has(short) || (short === stem && alike.length > 1))) {
        short = `${stem} ${LETTERS[number++] ?? number}`;
      }
      labels.set(id, short);
    }
  }
  return labels;
}

/**
 * The report as a paper calls its runs, and a sentence for each label that was shortened. A strategy
 * that a table spells out gets none, since a caption of long strategies would run off the page.
 */
export function withShortLabels(
  report: Report,
  showsStrategies: boolean,
): { report: Report; key: string[] } {
  const labels = shortLabelsOf(report);
  const runs = report.runs.map((run) => ({ ...run, label: labels.get(run.id) ?? run.label }));
  const rows = report.leaderboard.rows.map((row) => ({
    ...row,
    label: labels.get(row.run.id) ?? row.label,
  }));
  const key = report.runs
    .filter(({ id, label }) => labels.get(id) !== label)
    .filter(({ label, strategy }) => !(showsStrategies && label === strategy))
    .map(({ id, label }) => `${labels.get(id)} is ${label}.`);
  return { report: { ...report, runs, leaderboard: { ...report.leaderboard, rows } }, key };
}
