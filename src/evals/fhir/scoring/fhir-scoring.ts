import type { EvalScoring, Metrics } from "../../../core/eval.ts";
import { InputError } from "../../../core/input-error.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { higherIsBetter, sharesOf, tally } from "../../shared/judge-answer.ts";
import {
  type Bundle,
  bundleSchema,
  type FhirInput,
  type FhirTruth,
  fhirInputSchema,
  fhirTruthSchema,
} from "../schema.ts";
import { judgeBundle } from "./judge-bundle.ts";

const MOST_FAULTS_SHOWN = 5;
/** The verdicts on the whole bundle, which come before those on its rows. */
const CHECKS = 2;

const scores = {
  usable: higherIsBetter("Usable results"),
  valid: higherIsBetter("Valid R4"),
  references_resolve: higherIsBetter("References resolve"),
  faithful: higherIsBetter("Faithful"),
  code_accuracy: higherIsBetter("Codes"),
  value_accuracy: higherIsBetter("Values"),
  unit_accuracy: higherIsBetter("Units"),
};

function checkVerdict(key: string, errorKind: string, faults: readonly string[]): Verdict {
  const agrees = faults.length === 0;
  const fields = { faults: { expected: "0", actual: String(faults.length), agrees } };
  if (agrees) return { key, outcome: "correct", fields, critical: false };
  return {
    key,
    outcome: "wrong",
    fields,
    critical: false,
    errorKinds: [errorKind],
    note: faults.slice(0, MOST_FAULTS_SHOWN).join("\n"),
    reasons: faults,
  };
}

/** An empty input is rightly met by a bundle with no Observations. */
function share(score: string, hits: number, rows: number, isSound = true): Metrics {
  return rows === 0
    ? tally(score, isSound)
    : { [score]: isSound ? hits : 0, [`${score}_of`]: rows };
}

function isCorrect({ outcome }: Verdict): boolean {
  return outcome === "correct";
}

function usable(rows: readonly Verdict[], isSound: boolean): Metrics {
  return share("usable", rows.filter(isCorrect).length, rows.length, isSound);
}

export const fhirScoring: EvalScoring<FhirInput, Bundle, FhirTruth> = {
  evalId: "fhir",
  version: "1",
  description: "Coded results to an R4 Bundle with a DiagnosticReport and Observations",
  inputKind: "json",
  inputSchema: fhirInputSchema,
  outputSchema: bundleSchema,
  truthSchema: fhirTruthSchema,
  scores,
  primaryScore: "usable",
  emptyOutput: {},
  evaluate(bundle, truth, { input }) {
    const expected = truth.results ?? input?.results;
    if (!expected)
      throw new InputError(
        "A bundle is scored against its input, which is gone. Restore the dataset.",
      );
    const { faults, brokenLinks, results, invented } = judgeBundle(bundle, expected);
    const rows = [...results, ...invented];
    const faithful = rows.filter(isCorrect).length;
    const agreeing = (field: string): Metrics =>
      share(
        `${field}_accuracy`,
        rows.filter(({ fields }) => fields[field]?.agrees).length,
        rows.length,
      );
    return {
      metrics: {
        ...usable(rows, faults.length + brokenLinks.length === 0),
        ...tally("valid", faults.length === 0),
        ...tally("references_resolve", brokenLinks.length === 0),
        ...share("faithful", faithful, rows.length),
        ...agreeing("code"),
        ...agreeing("value"),
        ...agreeing("unit"),
      },
      verdicts: [
        checkVerdict("R4 structure", "invalid", faults),
        checkVerdict("References", "broken-reference", brokenLinks),
        ...rows,
      ],
    };
  },
  metricsToScores: (metrics) => sharesOf(metrics, scores),
  scoreVerdicts(verdicts) {
    const [checks, rows] = [verdicts.slice(0, CHECKS), verdicts.slice(CHECKS)];
    return sharesOf(usable(rows, checks.every(isCorrect)), scores).usable;
  },
  outputToTruth: () => ({}),
};
