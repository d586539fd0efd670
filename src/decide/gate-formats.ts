import { renderMarkdown } from "../report/formats/markdown.ts";
import { oneLine, renderPlainTables } from "../report/formats/plain-text.ts";
import { type Table, tableOf, textColumn } from "../report/formats/table.ts";
import type { GateCheck, GateResult } from "./check-gate.ts";
import { rowChangesTable } from "./comparison-text.ts";
import type { RowChange } from "./row-changes.ts";

const HEADINGS: Record<GateResult["verdict"], string> = {
  pass: "Gate passed",
  regression: "Gate failed: regression",
  incomplete: "Gate failed: the run is incomplete",
};

function gateTables({
  checks,
  newCritical,
  newSuspect,
  broken,
  fixed,
  newCases,
}: GateResult): Table[] {
  return [
    tableOf("Checks", checks, [
      textColumn("Result", ({ passed }) => (passed ? "pass" : "FAIL")),
      textColumn("Check", ({ name }) => name),
      textColumn("Detail", ({ detail }) => detail),
    ]),
    rowChangesTable("New critical errors", newCritical),
    rowChangesTable("Rows that broke", broken),
    rowChangesTable(
      "New suspect pairs, which a stricter --comparator would count as errors",
      newSuspect,
    ),
    rowChangesTable("Rows that were fixed", fixed),
    tableOf("New cases, not compared", newCases, [textColumn("Case", String)]),
  ];
}

export function renderGateText(result: GateResult): string {
  return `${HEADINGS[result.verdict]}\n\n${renderPlainTables(gateTables(result))}`;
}

export function renderGateMarkdown(result: GateResult, warnings: readonly string[]): string {
  return renderMarkdown(
    HEADINGS[result.verdict],
    [`Run ${result.runId}`, ...warnings],
    gateTables(result),
  );
}

function escapeXml(text: string): string {
  return oneLine(text)
    .replace(/[\ufffe\uffff]/g, "")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function renderGateJunit({ runId, checks, broken }: GateResult): string {
  const describe = ({ caseId, label, error }: RowChange): string =>
    escapeXml(`${caseId}: ${label}: ${error}`);
  const testCase = ({ name, passed, detail }: GateCheck): string => {
    const body = passed
      ? `<system-out>${escapeXml(detail)}</system-out>`
      : `<failure message="${escapeXml(detail)}">${broken.map(describe).join("\n")}</failure>`;
    return `    <testcase classname="recbench.gate" name="${escapeXml(name)}">${body}</testcase>`;
  };
  const totals = `tests="${checks.length}" failures="${checks.filter(({ passed }) => !passed).length}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${escapeXml(`recbench gate ${runId}`)}" ${totals}>`,
    ...checks.map(testCase),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
