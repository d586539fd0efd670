import type { Comparator } from "../../../core/comparator.ts";
import { type DocumentReference, documentSchema } from "../../../core/document.ts";
import type { EvalScoring } from "../../../core/eval.ts";
import { type ResultList, resultListSchema } from "../../../lab/result-row.ts";
import { higherIsBetter } from "../../shared/judge-answer.ts";
import { FieldRules } from "./field-rules.ts";
import { judgeRows } from "./judge-rows.ts";
import { countVerdicts, recognitionDiagnostics, recognitionScores } from "./recognition-metrics.ts";
import { refineRowFaults } from "./row-faults.ts";
import { readSwitches, recognitionComparators } from "./switches.ts";

let last: (Pick<Comparator, "switches" | "nameMapping"> & { rules: FieldRules })[] = [];

/** A report scores thousands of cases under one or two comparators, so their rules are kept. */
function rulesOf({ switches, nameMapping }: Comparator): FieldRules {
  for (const known of last) {
    if (known.switches === switches && known.nameMapping === nameMapping) return known.rules;
  }
  const rules = new FieldRules(readSwitches(switches), nameMapping);
  last = [{ switches, nameMapping, rules }, ...last.slice(0, 1)];
  return rules;
}

export const recognitionScoring: EvalScoring<DocumentReference, ResultList> = {
  evalId: "recognition",
  version: "2",
  description: "Reads the results off a blood-test report",
  inputKind: "document",
  inputSchema: documentSchema,
  outputSchema: resultListSchema,
  truthSchema: resultListSchema,
  emptyOutput: { parameters: [] },
  primaryScore: "composite",
  scores: {
    composite: higherIsBetter("Composite"),
    f1: higherIsBetter("F1"),
    recall: higherIsBetter("Recall"),
    precision: higherIsBetter("Precision"),
    value_accuracy: higherIsBetter("Value"),
    unit_accuracy: higherIsBetter("Unit"),
    range_accuracy: higherIsBetter("Range"),
    page_accuracy: higherIsBetter("Page"),
    rows_right: higherIsBetter("Rows right"),
    flawless: higherIsBetter("Flawless"),
  },
  comparators: recognitionComparators,
  evaluate(output, truth, comparator) {
    const verdicts = judgeRows(truth.parameters, output.parameters, rulesOf(comparator));
    return { verdicts, metrics: countVerdicts(verdicts) };
  },
  metricsToScores: (metrics, comparator) =>
    recognitionScores(metrics, rulesOf(comparator).switches),
  metricsToDiagnostics: recognitionDiagnostics,
  // A pipeline's doubt is no part of a label, and would outlive the correction of its row.
  outputToTruth: (output) => ({
    ...output,
    parameters: output.parameters.map(({ confidence: _, ...row }) => row),
  }),
  refineFaults: refineRowFaults,
  scoreVerdicts: (verdicts, comparator) =>
    recognitionScores(countVerdicts(verdicts), rulesOf(comparator).switches).composite,
};
