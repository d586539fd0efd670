import { expect, test } from "vitest";
import { resolveComparator } from "../../src/core/comparator.ts";
import type { EvalScoring } from "../../src/core/eval.ts";
import { rangeScoring } from "../../src/evals/range/scoring/range-scoring.ts";
import { recognitionScoring } from "../../src/evals/recognition/scoring/recognition-scoring.ts";
import { acceptAnswer } from "../../src/report/accept-answer.ts";
import { POTASSIUM, SODIUM } from "../support/toy-workspace.ts";

function dispute(scoring: EvalScoring, label: unknown, output: unknown, input?: unknown) {
  const comparator = resolveComparator(scoring.comparators);
  return { scoring, comparator, label, output: scoring.outputSchema.parse(output), input };
}

function acceptRows(label: object[], output: object[], key: string, part = {}) {
  const rows = dispute(recognitionScoring, { parameters: label }, { parameters: output });
  return (acceptAnswer(rows, key, part) as any)?.parameters;
}

test("takes only the fields that the verdict depends on", () => {
  const label = { ...POTASSIUM, value: "53", unit: "mg/l", flag: "+", date: "2024-03-01" };
  const answer = { ...POTASSIUM, name: "KALIUM", range: "3,5-5,1" };
  expect(acceptRows([label], [answer], "kalium")).toEqual([
    { ...label, value: "5,3", unit: "mmol/l" },
  ]);
  expect(acceptRows([label], [answer], "kalium", { field: "unit" })).toEqual([
    { ...label, unit: "mmol/l" },
  ]);
});

test("a field is taken alone, and what was derived from it goes", () => {
  const label = { ...POTASSIUM, value: "53", number: 53, range: "1 - 2", low: 1, high: 2 };
  const answer = { ...POTASSIUM, name: "Kaliun", date: "2024-03-01" };
  const { number: _, ...withoutNumber } = label;
  expect(acceptRows([label], [answer], "kalium", { field: "value" })).toEqual([
    { ...withoutNumber, value: "5,3" },
  ]);
  expect(acceptRows([label], [answer], "kalium", { field: "range" })).toEqual([
    { ...POTASSIUM, value: "53", number: 53 },
  ]);
  const dated = { ...POTASSIUM, date: "2024-01-03" };
  expect(acceptRows([dated], [answer], "kalium", { field: "date" })).toEqual([
    { ...POTASSIUM, date: "2024-03-01" },
  ]);
  expect(acceptRows([label], [answer], "kalium", { field: "unit" })).toBeUndefined();
});

test("adds a row where the pipeline has it, and removes one that it lacks", () => {
  const iron = { name: "Eisen", value: "80" };
  expect(acceptRows([POTASSIUM, SODIUM], [POTASSIUM, iron, SODIUM], "invented\teisen")).toEqual([
    POTASSIUM,
    iron,
    SODIUM,
  ]);
  expect(acceptRows([POTASSIUM, SODIUM], [SODIUM], "kalium")).toEqual([SODIUM]);
});

test("changes nothing for a verdict that is correct or unknown", () => {
  expect(acceptRows([POTASSIUM], [POTASSIUM], "kalium")).toBeUndefined();
  expect(acceptRows([POTASSIUM], [], "eisen")).toBeUndefined();
});

test("works on a whole answer, but never makes a label of an abstention", () => {
  const label = {
    low: 3.5,
    high: 5,
    lowInclusive: true,
    highInclusive: true,
    interpretation: "normal",
    source: "kept",
  };
  const input = { range: "3.5 - 5.1", value: "4" };
  const { source: _, ...answer } = { ...label, high: 5.1 };
  expect(acceptAnswer(dispute(rangeScoring, label, answer, input), "answer")).toEqual({
    ...label,
    high: 5.1,
  });
  const abstention = { low: null, high: null, interpretation: "unknown", reason: "unreadable" };
  expect(acceptAnswer(dispute(rangeScoring, label, abstention, input), "answer")).toBeUndefined();
});
