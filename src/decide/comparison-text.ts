import { numberColumn, type Table, tableOf, textColumn } from "../report/formats/table.ts";
import {
  count,
  formatCost,
  formatDifference,
  formatDuration,
  formatP,
  formatScore,
} from "../report/wording.ts";
import { MOST_CASES_TO_SETTLE } from "../stats/cases-to-settle.ts";
import { FEWEST_TELLING_CASES } from "../stats/paired-test.ts";
import type { ComparedRun, Comparison } from "./compare-runs.ts";
import type { RowChange } from "./row-changes.ts";

const MOST_ROWS = 25;

export function rowChangesTable(title: string, changes: readonly RowChange[]): Table {
  const hidden = changes.length - MOST_ROWS;
  return tableOf(
    `${title} (${changes.length})`,
    changes.slice(0, MOST_ROWS),
    [
      textColumn("Case", ({ caseId }) => caseId),
      textColumn("Row", ({ label }) => label),
      textColumn("Critical", ({ critical }) => (critical ? "yes" : "")),
      textColumn("Error", ({ error }) => error),
    ],
    [hidden > 0 && `${hidden} more are in the output of --json.`],
  );
}

function sensitivity({ smallestDetectable, sharedCases }: Comparison): string {
  if (smallestDetectable !== null) {
    return `The smallest difference that ${count(sharedCases, "case")} like these could detect is about ${formatScore(smallestDetectable)}.`;
  }
  return sharedCases < FEWEST_TELLING_CASES
    ? `No difference can be detected on fewer than ${FEWEST_TELLING_CASES} cases.`
    : "Every case differs alike, so the smallest detectable difference cannot be estimated.";
}

/** Up to two significant digits, since the figure rests on a gap that is itself in doubt. */
function roughly(cases: number): string {
  const step = 10 ** Math.max(0, String(cases).length - 2);
  return (Math.ceil(cases / step) * step).toLocaleString("en");
}

function settling({ verdict, casesToSettle, sharedCases }: Comparison): string[] {
  if (verdict !== "unclear" || sharedCases < 2) return [];
  if (casesToSettle === null)
    return ["The scores are equal, so there is no gap for more cases to settle."];
  return [
    casesToSettle < MOST_CASES_TO_SETTLE
      ? `If the gap is as large as it looks, about ${roughly(casesToSettle)} cases in all would settle it, four times in five.`
      : `The gap is too small to settle: it would take over ${roughly(MOST_CASES_TO_SETTLE)} cases. Choose by cost, speed or critical errors.`,
  ];
}

/** The verdict first, then the evidence. */
export function comparisonSentences(comparison: Comparison): string[] {
  const { verdict, a, b, score, difference, low, high, p, fixed, broken, heldOut } = comparison;
  return [
    verdict === "unclear"
      ? `Unclear: ${b.label} cannot be told from ${a.label} on these cases.`
      : `${b.label} is ${verdict} than ${a.label}.`,
    `Difference in ${score}: ${formatDifference(difference)} (95% interval ${formatDifference(low)} to ${formatDifference(high)}, ${formatP(p)}).`,
    sensitivity(comparison),
    ...settling(comparison),
    `${count(fixed.length, "row")} fixed, ${broken.length} broken${heldOut?.isOpen === false ? ", in the open cases" : ""}.`,
  ];
}

export function comparisonTables(comparison: Comparison): [sides: Table, ...rows: Table[]] {
  const { a, b, score, sharedCases, fixed, broken } = comparison;
  const sides = tableOf<ComparedRun>(
    "Runs",
    [a, b],
    [
      textColumn("", (side) => (side === a ? "A" : "B")),
      textColumn("Run", ({ label }) => label),
      textColumn("Model", ({ models }) => models.join(", ")),
      numberColumn(score, ({ mean }) => formatScore(mean)),
      numberColumn(
        "Repeat SD",
        ({ spread }) => spread && `±${formatScore(spread.standardDeviation)}`,
      ),
      numberColumn("Failed", ({ failed }) => failed),
      numberColumn("Critical errors", ({ criticalErrors }) => criticalErrors),
      numberColumn("Suspect pairs", ({ suspectPairs }) => suspectPairs || ""),
      numberColumn("Cost/case", ({ cost }) => formatCost(cost.perCaseUsd, cost.knownPerCaseUsd)),
      numberColumn("Latency p50", ({ latencyMs }) => latencyMs && formatDuration(latencyMs.p50)),
      numberColumn("Latency p95", ({ latencyMs }) => latencyMs && formatDuration(latencyMs.p95)),
      numberColumn("Cases shared", ({ ownCases }) => `${sharedCases}/${ownCases}`),
    ],
  );
  return [sides, rowChangesTable("Broken in B", broken), rowChangesTable("Fixed in B", fixed)];
}
