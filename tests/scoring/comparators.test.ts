import { expect, test } from "vitest";
import { recognitionScoring } from "../../src/evals/recognition/scoring/recognition-scoring.ts";
import { evaluate } from "./evaluate.ts";

const row = (fields: object) => ({
  name: "Leukocytes",
  value: "5",
  unit: "G/l",
  range: "4-10",
  ...fields,
});

function agreesUnder(truth: object, predicted: object) {
  return ["strict", "standard", "clinical"].filter(
    (preset) => evaluate([row(truth)], [row(predicted)], { preset }).scores.composite === 1,
  );
}

test.each([
  [{ name: " Hb " }, { name: "Hb" }, ["strict", "standard", "clinical"]],
  [{ name: "hb" }, { name: "Hb" }, ["standard", "clinical"]],
  [{ name: "Hemoglobin" }, { name: "Hb" }, ["clinical"]],
  [{ name: "LDL cholesterol" }, { name: "HDL cholesterol" }, ["standard"]],
  [{ date: "2024-01-01" }, { date: "2023-01-01" }, ["strict", "standard"]],
  [{ value: "5,10" }, { value: "5.1" }, ["standard", "clinical"]],
  [{ value: "5,100", range: "4000-11000" }, { value: "5100", range: "4000-11000" }, ["clinical"]],
  [{ value: "5,100", range: "4000-11000" }, { value: "5.1", range: "4000-11000" }, ["standard"]],
  [{ value: "4 700 000" }, { value: "4700000" }, ["standard", "clinical"]],
  [{ value: "<5" }, { value: "5" }, []],
  [{ unit: "G/l" }, { unit: "10^3/µl" }, ["clinical"]],
  [{ unit: "G/l" }, { unit: "g/l" }, []],
  [{ range: "3,9 - 10,0" }, { range: "(3.9–10)" }, ["clinical"]],
  [{ range: "<5" }, { range: ">5" }, []],
  [
    { range: "3.9 - 10", rangeFromBounds: true },
    { range: "3,9 bis 10,0" },
    ["strict", "standard", "clinical"],
  ],
  [{ range: "<= 5", rangeFromBounds: true }, { range: "< 5" }, ["strict", "standard", "clinical"]],
  [{ range: "3.9 - 10", rangeFromBounds: true }, { range: "3,9 - 11" }, []],
])("%j against %j agrees under %j", (truth, predicted, presets) => {
  expect(agreesUnder(truth, predicted)).toEqual(presets);
});

test("single switches, weights and a name mapping each change the score", () => {
  const composite = (predicted: object, choice: object) =>
    evaluate([row({})], [row(predicted)], choice).scores.composite;
  expect(composite({ value: "5.0" }, { switches: { valueAsNumber: "off" } })).toBeCloseTo(0.6);
  expect(composite({ name: "Leukozytes" }, { switches: { nameThreshold: 0.95 } })).toBe(0);
  expect(composite({ unit: "x" }, { switches: { unitWeight: 0 } })).toBe(1);
  expect(composite({ name: "WBC" }, { nameMapping: { wbc: "Leukocytes" } })).toBe(1);
  expect(() => composite({}, { switches: { nameThreshold: 2 } })).toThrow("from 0 to 1");
});

test.each([
  [{ value: "11" }, { value: "7" }, "crosses-range"],
  [{ value: "5.5", range: null }, { value: "55", range: null }, "power-of-ten"],
  [{ value: "<5" }, { value: "5" }, "comparator"],
  [{ value: "11" }, { value: "" }, "missed-abnormal"],
])("%j read as %j is critical: %s", (truth, predicted, kind) => {
  const [verdict] = evaluate([row(truth)], [row(predicted)]).verdicts;
  expect(verdict).toMatchObject({ critical: true, errorKinds: expect.arrayContaining([kind]) });
});

test("each error has its kind, and only a missed abnormal result is critical", () => {
  const truth = [
    row({ name: "Alpha", value: "5" }),
    row({ name: "Beta", value: "6" }),
    row({ name: "Gamma", value: "7.25" }),
    row({ name: "Delta", value: "8", page: 2 }),
    row({ name: "Epsilon", value: "12" }),
    row({ name: "Omega", value: "9" }),
  ];
  const predicted = [
    truth[0]!,
    truth[0]!,
    row({ name: "Beta", value: "5" }),
    row({ name: "Gamma", value: "7.26", unit: "g" }),
    row({ name: "Delta", value: "8", range: "4-9" }),
    row({ name: "Phone", value: "555", range: null }),
  ];
  const { errorKinds, criticalErrors } = evaluate(truth, predicted);
  expect(errorKinds).toEqual({
    "neighbour-row": 1,
    "wrong-digit": 1,
    "wrong-unit": 1,
    "wrong-range": 1,
    "wrong-page": 1,
    missed: 2,
    "missed-abnormal": 1,
    duplicate: 1,
    invented: 1,
  });
  expect(criticalErrors).toBe(1);
});

test("a pair that clinical would refuse is suspect under standard", () => {
  expect(evaluate([row({ name: "Free T3" })], [row({ name: "Free T4" })]).suspectPairs).toBe(1);
  expect(evaluate([row({ name: "Hemoglobin" })], [row({ name: "Haemoglobin" })]).suspectPairs).toBe(
    0,
  );
});

test("rows outside the scope are counted apart, on either side", () => {
  const latest = row({ date: "2024-03-01" });
  const earlier = row({ date: "2023-01-01" });
  const urine = row({ name: "Ketones", specimen: "urine" });
  const switches = { bloodOnly: true, latestDateOnly: true };
  for (const [truth, predicted] of [
    [[earlier, latest, urine], [row({})]],
    [[latest], [earlier, latest, urine]],
  ]) {
    expect(evaluate(truth!, predicted!).scores.composite).toBeLessThan(1);
    expect(evaluate(truth!, predicted!, { switches })).toMatchObject({
      scores: { composite: 1 },
      outcomes: { correct: 1, "out-of-scope": 2 },
    });
  }
});

test("boxes, flags and dates are measured and stay out of the composite", () => {
  const bbox = { x: 0, y: 0, width: 0.5, height: 0.5 };
  const { scores, metrics } = evaluate(
    [row({ bbox, flag: "H", date: "2024-03-01" })],
    [row({ bbox: { ...bbox, x: 0.25 }, date: "2024-03-01" })],
  );
  expect(scores.composite).toBe(1);
  expect(metrics).toMatchObject({ boxes: 1, goodBoxes: 0, flags: 0, flagsJudged: 1, dates: 1 });
  expect(metrics.boxOverlap).toBeCloseTo(1 / 3);
});

test("with no row outside the scope, the count is 0 and not unknown", () => {
  const { metrics } = evaluate([row({})], [row({})]);
  expect(recognitionScoring.metricsToDiagnostics?.(metrics).out_of_scope?.value).toBe(0);
});

test("a scope gives no free score", () => {
  const switches = { bloodOnly: true, latestDateOnly: true };
  const truth = [row({ date: "2024-03-01" }), row({ name: "Other", date: "28.01.2023" })];
  expect(evaluate(truth, [truth[1]!], { switches }).scores.recall).toBe(0.5);
  expect(evaluate([row({ specimen: "urine" })], [], { switches }).scores).toEqual({});
});
