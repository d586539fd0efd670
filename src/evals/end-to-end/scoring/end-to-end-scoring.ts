import { type DocumentReference, documentSchema } from "../../../core/document.ts";
import type { Diagnostic, EvalScoring, Metrics } from "../../../core/eval.ts";
import { type BundleJudgement, judgeBundle } from "../../fhir/scoring/judge-bundle.ts";
import { recognitionScoring } from "../../recognition/scoring/recognition-scoring.ts";
import { higherIsBetter, sharesOf } from "../../shared/judge-answer.ts";
import {
  type ChainOutput,
  type ChainTruth,
  chainOutputSchema,
  chainTruthSchema,
  STEPS,
  type Step,
  stepsUpTo,
  toCodedResult,
} from "../schema.ts";
import { refineChainFaults } from "./chain-faults.ts";
import { followRow, type Journey, lostAtRecognition } from "./follow-row.ts";
import { endToEndComparators, scoredSteps } from "./switches.ts";

const scores = {
  throughout: higherIsBetter("Right throughout"),
  recognition: higherIsBetter("Recognition"),
  normalization: higherIsBetter("Normalization"),
  loinc: higherIsBetter("LOINC"),
  range: higherIsBetter("Range"),
  fhir: higherIsBetter("FHIR"),
  composite: higherIsBetter("Recognition composite"),
};

function countJourneys(journeys: readonly Journey[], steps: readonly Step[]): Metrics {
  const count = (test: (journey: Journey) => boolean): number => journeys.filter(test).length;
  const ofSteps = STEPS.flatMap((step) => [
    [`${step}_of`, count(({ judged }) => judged.includes(step))],
    [step, count(({ judged, lostAt }) => judged.includes(step) && lostAt !== step)],
  ]);
  return {
    ...Object.fromEntries(ofSteps),
    throughout: count(({ lostAt }) => lostAt === undefined),
    throughout_of: journeys.length,
    partly_labelled: count(
      ({ judged, lostAt }) => lostAt === undefined && judged.length < steps.length,
    ),
  };
}

function lossesByStep(metrics: Metrics): Record<string, Diagnostic> {
  const losses = STEPS.map((step): [string, Diagnostic] => {
    const judged = metrics[`${step}_of`] ?? 0;
    const value = judged === 0 ? null : judged - (metrics[step] ?? 0);
    return [`lost_at_${step}`, { label: `Rows lost at ${step}`, value, format: "count" }];
  });
  const partlyLabelled: Diagnostic = {
    label: "Rows counted right with a step unlabelled",
    value: metrics.partly_labelled ?? 0,
    format: "count",
  };
  return { ...Object.fromEntries(losses), partly_labelled: partlyLabelled };
}

export const endToEndScoring: EvalScoring<DocumentReference, ChainOutput, ChainTruth> = {
  evalId: "end-to-end",
  version: `2+${recognitionScoring.version}`,
  description: "A document to recognised, normalised, coded and interpreted rows, and their bundle",
  inputKind: "document",
  inputSchema: documentSchema,
  outputSchema: chainOutputSchema,
  truthSchema: chainTruthSchema,
  scores,
  primaryScore: "throughout",
  comparators: endToEndComparators,
  emptyOutput: { parameters: [] },
  evaluate(output, truth, options) {
    const recognition = recognitionScoring.evaluate(output, truth, options);
    const steps = scoredSteps(options.switches);
    const stepsRun = stepsUpTo(output.stoppedAfter);
    let judgement: BundleJudgement | undefined;
    const bundle = (): BundleJudgement => {
      judgement ??= judgeBundle(output.bundle ?? {}, output.parameters.map(toCodedResult));
      return judgement;
    };
    const inScope = recognition.verdicts.filter(({ outcome }) => outcome !== "out-of-scope");
    const journeys = inScope.map((verdict) => {
      const index = verdict.actual?.index ?? -1;
      const predicted = output.parameters[index];
      const expected = truth.parameters[verdict.expected?.index ?? -1];
      if (verdict.outcome !== "correct" || !predicted || !expected)
        return lostAtRecognition(verdict);
      return followRow(verdict, { predicted, index, truth: expected }, { steps, stepsRun, bundle });
    });
    const inventedInBundle = (output.bundle && steps.includes("fhir") ? bundle().invented : []).map(
      (verdict): Journey => ({
        verdict: { ...verdict, errorKinds: ["lost-at-fhir", "invented"] },
        judged: ["fhir"],
        lostAt: "fhir",
      }),
    );
    journeys.push(...inventedInBundle);
    return {
      metrics: { ...recognition.metrics, ...countJourneys(journeys, steps) },
      verdicts: [
        ...journeys.map(({ verdict }) => verdict),
        ...recognition.verdicts.filter(({ outcome }) => outcome === "out-of-scope"),
      ],
    };
  },
  metricsToScores(metrics, comparator) {
    const { composite = 0 } = recognitionScoring.metricsToScores(metrics, comparator);
    // A document with no results, from which none were read, has lost nothing.
    return { throughout: 1, recognition: 1, ...sharesOf(metrics, scores), composite };
  },
  metricsToDiagnostics: lossesByStep,
  refineFaults: refineChainFaults,
  scoreVerdicts(verdicts) {
    const rows = verdicts.filter(({ outcome }) => outcome !== "out-of-scope");
    const right = rows.filter(({ outcome }) => outcome === "correct");
    return rows.length > 0 ? right.length / rows.length : 1;
  },
  outputToTruth: ({ parameters }) => ({
    parameters: parameters.map(({ reasons: _, confidence: __, ...row }) => row),
  }),
};
