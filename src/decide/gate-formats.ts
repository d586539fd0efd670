import { renderMarkdown } from "../report/formats/markdown.ts";
import { oneLine, renderPlainTables } from "../report/formats/plain-text.ts";
import { type Table, tableOf, textColumn } from "../report/formats/table.ts";
import type { GateResult } from "./check-gate.ts";
import { rowChangesTable } from "./comparison-text.ts";
import type { GateCheck } from "./gate-limits.ts";
import { gateHeading, gateSentences } from "./gate-summary.ts";
import type { RowChange } from "./row-changes.ts";

function gateTables(result: GateResult): Table[] {
  return [
    tableOf("Checks", result.checks, [
      textColumn("Result", ({ passed }) => (passed ? "pass" : "FAIL")),
      textColumn("Check", ({ name }) => name),
      textColumn("Detail", ({ detail }) => detail),
    ]),
    rowChangesTable("New critical errors", result.newCritical),
    tableOf("Accepted critical errors", result.accepted, [
      textColumn("Case", ({ caseId }) => caseId),
      textColumn("Row", ({ label }) => label),
      textColumn("Error", ({ error }) => error),
      textColumn("Reason", ({ reason }) => reason),
    ]),
    rowChangesTable("Critical in some repeats, and never in the baseline", result.unsteadyCritical),
    rowChangesTable("Rows that broke", result.broken),
    rowChangesTable(
      "New suspect pairs, which a stricter --comparator would count as errors",
      result.newSuspect,
    ),
    rowChangesTable("Rows that were fixed", result.fixed),
    tableOf("New cases, not compared", result.newCases, [textColumn("Case", String)]),
  ];
}

export function renderGateText(result: GateResult): string {
  const summary = [gateHeading(result), ...gateSentences(result)].map(oneLine).join("\n");
  return `${summary}\n\n${renderPlainTables(gateTables(result))}`;
}

export function renderGateMarkdown(result: GateResult): string {
  const remarks = [...gateSentences(result), ...result.warnings];
  return renderMarkdown(gateHeading(result), remarks, gateTables(result));
}

function escapeXml(text: string): string {
  return oneLine(text)
    .replace(/[\ufffe\uffff]/g, "")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function renderGateJunit(result: GateResult): string {
  const { runId, run, checks, newCritical, broken } = result;
  const describe = ({ caseId, label, error }: RowChange): string =>
    escapeXml(`${caseId}: ${label}: ${error}`);
  const rows = [...new Set([...newCritical, ...broken].map(describe))].join("\n");
  const testCase = ({ name, passed, detail }: GateCheck): string => {
    const body = passed
      ? `<system-out>${escapeXml(detail)}</system-out>`
      : `<failure message="${escapeXml(detail)}">${rows}</failure>`;
    return `    <testcase classname="recbench.gate" name="${escapeXml(name)}">${body}</testcase>`;
  };
  const totals = `tests="${checks.length}" failures="${checks.filter(({ passed }) => !passed).length}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${escapeXml(`recbench gate ${runId}`)}" timestamp="${escapeXml(run.createdAt)}" ${totals}>`,
    ...checks.map(testCase),
    `    <system-out>${[...gateSentences(result), ...result.warnings].map(escapeXml).join("\n")}</system-out>`,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
