import { compareRuns } from "../../decide/compare-runs.ts";
import { comparisonSentences, comparisonTables } from "../../decide/comparison-text.ts";
import { renderPlainTables } from "../../report/formats/plain-text.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { loadRuns } from "../../results/load-report.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { ScoringFlags } from "../flags.ts";
import { readReportOptions } from "../read-flags.ts";
import { readRuns } from "../read-runs.ts";

interface CompareFlags extends ScoringFlags {
  readonly score?: string;
}

export const compare: Action<CompareFlags> = async (session, flags, references) => {
  const options = { ...(await readReportOptions(session, flags)), secondOpinion: false };
  const runIds = await readRuns(session, references);
  const {
    definition,
    runs,
    warnings = [],
  } = await loadRuns(await session.workspace(), runIds, options);
  const [first, second] = runs as [ScoredRun, ScoredRun];
  const comparison = compareRuns(definition, first, second, flags);
  session.warn(
    ...warnings,
    ...first.warnings.map((text) => `A: ${text}`),
    ...second.warnings.map((text) => `B: ${text}`),
  );
  session.result(
    comparison,
    () =>
      `${comparisonSentences(comparison).join("\n")}\n\n${renderPlainTables(comparisonTables(comparison))}`,
  );
  return EXIT.done;
};
