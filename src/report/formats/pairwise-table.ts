import { gapsOfAllPairs } from "../../stats/gaps-to-best.ts";
import { SIGNIFICANCE } from "../../stats/paired-test.ts";
import type { Report } from "../build-report.ts";
import { scoreLabel } from "../eval-description.ts";
import { count, formatDifference, formatP } from "../wording.ts";
import { formatGapInterval } from "./gap-wording.ts";
import { nameColumn, numberColumn, type Table, tableOf, textColumn } from "./table.ts";

/** Worked out only when it is asked for, since the pairs grow with the square of the runs. */
export function pairwiseTable(report: Report): Table {
  const { rows, sharedCases } = report.leaderboard;
  const documents = report.documents
    .filter(({ isShared }) => isShared)
    .sort((first, second) => (first.caseId < second.caseId ? -1 : 1));
  const scores = rows.map(({ run }) => documents.map(({ runs }) => runs[run.id]));
  const pairs = sharedCases > 0 ? gapsOfAllPairs(scores, report.seed) : [];
  const correction = pairs.length > 1 ? `, corrected for all ${pairs.length} pairs` : "";
  return tableOf(
    `Pairwise tests of ${scoreLabel(report.eval, report.eval.primaryScore)}`,
    pairs,
    [
      nameColumn("Run", ({ second }) => rows[second]?.label),
      nameColumn("Against", ({ first }) => rows[first]?.label),
      numberColumn("Difference", ({ gap }) => formatDifference(gap.difference)),
      numberColumn("95% interval", ({ gap }) => formatGapInterval(gap)),
      numberColumn("p", ({ gap }) => formatP(gap.p).replace(/^p (= )?/, "")),
      textColumn("Verdict", ({ gap }) => (gap.p <= SIGNIFICANCE ? "worse" : "unclear")),
    ],
    [`Paired sign-flip tests on ${count(sharedCases, "case")}${correction}.`],
  );
}
