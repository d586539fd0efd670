import type { DuelRows, Evaluation } from "../../../core/eval.ts";
import type { Row } from "../../../core/paired-rows.ts";
import type { Verdict } from "../../../core/verdict.ts";
import type { ResultRow } from "../../../lab/result-row.ts";
import { lacksNeededDate } from "./recognition-metrics.ts";
import { recognitionScoring } from "./recognition-scoring.ts";

/** Every key is there, so that a pipeline cannot be told by those that it leaves out. */
export function printedFields(row: Row): Row {
  const { name, value, unit = null, range = null, flag = null, date = null, specimen = null } = row;
  return { name, value, unit, range, flag, date, specimen };
}

/** As under "Rows right": a row's page does not count, and its date does where there are several. */
export function judgeRightRows<Truth extends ResultRow>(
  truth: readonly Truth[],
  evaluate: (truth: { parameters: Truth[] }) => Evaluation,
): readonly Verdict[] {
  const parameters = truth.map(
    (row): Truth => ({ ...row, unscored: [...(row.unscored ?? []), "page"] }),
  );
  const { verdicts } = evaluate({ parameters });
  const isUndated = lacksNeededDate(verdicts);
  return verdicts.map((verdict) =>
    verdict.outcome === "correct" && isUndated(verdict)
      ? { ...verdict, outcome: "wrong", errorKinds: ["wrong-date"] }
      : verdict,
  );
}

export const recognitionDuelRows: DuelRows = {
  readingOf: printedFields,
  judge: (rows, truth, comparator) =>
    judgeRightRows(truth as readonly ResultRow[], (label) =>
      recognitionScoring.evaluate({ parameters: rows as ResultRow[] }, label, comparator),
    ),
};
