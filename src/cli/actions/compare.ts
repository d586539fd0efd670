import { comparisonSentences, comparisonTables } from "../../decide/comparison-text.ts";
import {
  type ExplainedComparison,
  optionChangesTable,
  patternChangeTables,
  promptChangeTitle,
} from "../../decide/explain-comparison.ts";
import { loadComparison } from "../../project/load-analyses.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import { heldOutLines } from "../../report/held-out.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";

const MOST_PROMPT_LINES = 40;

interface CompareFlags extends ScoringFlags {
  readonly score?: string;
}

function toText(comparison: ExplainedComparison): string {
  const { patterns, changes } = comparison;
  const [sides, ...rows] = comparisonTables(comparison);
  const prompts = changes.prompts.map((change) => {
    const hidden = change.lines.length - MOST_PROMPT_LINES;
    const rest = hidden > 0 ? [`${hidden} more lines are in the output of --json.`] : [];
    const shown = change.lines.slice(0, MOST_PROMPT_LINES);
    return `${[promptChangeTitle(change), ...shown, ...rest].join("\n")}\n`;
  });
  return [
    `${[...comparisonSentences(comparison), ...heldOutLines(comparison.heldOut)].join("\n")}\n`,
    renderPlainTables([sides, optionChangesTable(changes)]),
    ...prompts,
    renderPlainTables([...patternChangeTables(patterns), ...rows]),
  ]
    .filter((part) => part.trim() !== "")
    .join("\n");
}

export const compare: Action<CompareFlags> = async (session, flags, references) => {
  const options = { ...(await readReportOptions(session, flags)), score: flags.score };
  const runIds = (await readRuns(session, references)) as [string, string];
  const workspace = await session.workspace();
  const { warnings, ...comparison } = await loadComparison(workspace, runIds, options);
  session.warn(...warnings);
  session.result(comparison, () => toText(comparison));
  return EXIT.done;
};
