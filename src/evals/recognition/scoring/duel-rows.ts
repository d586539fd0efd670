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

/** As under "Rows right", a row needs its date where the results are of several. */
export function withDatesJudged({ verdicts }: Evaluation): readonly Verdict[] {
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
    withDatesJudged(
      recognitionScoring.evaluate(
        { parameters: rows as ResultRow[] },
        { parameters: truth as ResultRow[] },
        comparator,
      ),
    ),
};
