import { describe, expect, it } from "vitest";
import { normalizationScoring as scoring } from "../../src/evals/normalization/scoring/normalization-scoring.ts";
import { normalize } from "../../src/evals/normalization/strategies/normalize.ts";
import { score } from "./support.ts";

describe("the local strategy", () => {
  it.each([
    [{ name: "Kálium", value: "5,3", unit: "mmol/l" }, ["potassium", 5.3, null, "mmol/L"]],
    [{ name: "СРБ", value: "менее 0,5", unit: "мг/л" }, ["crp", 0.5, "<", "mg/L"]],
    [{ name: "Leukocytes", value: "4,500", unit: "/µl" }, ["leukocytes", 4500, null, "/uL"]],
    [{ name: "Erythrozyten", value: "4,500", unit: "T/l" }, ["erythrocytes", 4.5, null, "10*12/L"]],
    [
      { name: "Specific gravity", value: "1,020", language: "en" },
      ["urine-specific-gravity", 1.02, null, null],
    ],
    [{ name: "PLAQUETTES", value: "250", unit: "G/L" }, ["platelets", 250, null, "10*9/L"]],
    [
      { name: "Hematíes", value: "4500", unit: "mil/mm3", language: "es" },
      ["erythrocytes", 4500, null, "10*3/uL"],
    ],
    [{ name: "RBC", value: "4.5", unit: "mil/mm3" }, ["erythrocytes", 4.5, null, "10*6/uL"]],
    [{ name: "ALBUMIN", value: "42", unit: "G/L" }, ["albumin", 42, null, "g/L"]],
    [{ name: "ALT", value: "31 H", unit: "IU/L" }, ["alt", 31, null, "U/L"]],
    [{ name: "ANA", value: "<1:80" }, ["ana", "1:80", "<", null]],
    [{ name: "HBsAg", value: "negatív" }, ["hbsag", "negative", null, null]],
  ])("normalises %j", (input, [analyte, value, comparator, unit]) => {
    expect(normalize(input)).toEqual({ analyte, value, comparator, unit });
  });

  it.each([
    ["Glucose", "100", "mg/dL", "mmol/L", 5.55],
    ["Kreatinin", "88,4", "µmol/l", "mg/dL", 1],
    ["BUN", "28", "mg/dL", "mmol/L", 10],
    ["Calcium", "5", "mEq/L", "mmol/L", 2.5],
    ["HbA1c", "6.5", "%", "mmol/mol", 47.53],
    ["HbA1c", "53", "mmol/mol", "%", 7],
    ["Hematocrit", "42", "%", "L/L", 0.42],
    ["ALT", "60", "U/L", "ukat/L", 1],
    ["TSH", "2", "mIU/L", "u[IU]/mL", 2],
    ["MCHC", "33.5", "%", "g/dL", 33.5],
    ["CCMH", "33,5", "%", "g/L", 335],
    ["Temperature", "98.6", "°F", "Cel", 37],
  ])("converts %s %s %s to %s", (name, value, unit, targetUnit, expected) => {
    expect(normalize({ name, value, unit, targetUnit })).toMatchObject({
      value: expect.closeTo(expected, 1),
      unit: targetUnit,
    });
  });

  it.each([
    [{ name: "Unobtainium", value: "5" }, "analyte", /not in the catalogue/],
    [{ name: "Lymphocytes", value: "5" }, "analyte", /lymphocytes or lymphocytes-percent/],
    [{ name: "Glucose", value: "negative" }, "analyte", /does not fit/],
    [{ name: "Hemoglobin", value: "90", unit: "%", targetUnit: "g/dL" }, "value", /converted/],
    [{ value: "1.234" }, "value", /ambiguous/],
    [{ value: "5.O" }, "value", /unreadable/],
    [{ unit: "G/L" }, "unit", /ambiguous/],
    [
      { name: "D-dimer", value: "1", unit: "ng/mL FEU", targetUnit: "ng/mL{DDU}" },
      "value",
      /cannot be converted/,
    ],
    [
      { name: "Lp(a)", value: "30", unit: "mg/dL", targetUnit: "nmol/L" },
      "value",
      /cannot be converted/,
    ],
  ])("abstains on %j", (input, field, reason) => {
    expect(normalize(input)).toMatchObject({
      [field]: null,
      reason: expect.stringMatching(reason),
    });
  });
});

describe("scoring", () => {
  const truth = { analyte: "leukocytes", value: 5, comparator: null, unit: "10*9/L" };

  it.each([
    [{ unit: "/nL" }, "correct"],
    [{ analyte: "White blood cells", value: "5.0" }, "correct"],
    [{ analyte: "Leukozyten" }, "wrong"],
    [{ unit: "G/l" }, "wrong"],
    [{ comparator: "<" }, "wrong"],
    [{ value: 5.01 }, "wrong"],
    [{ unit: null }, "abstained"],
    [{ unit: null, value: 50 }, "wrong"],
  ])("calls %j %s", (change, outcome) => {
    const { verdicts, scores } = score(scoring, { ...truth, ...change }, truth, { unit: "G/l" });
    expect(verdicts[0]?.outcome).toBe(outcome);
    expect(scores).toMatchObject({
      accuracy: Number(outcome === "correct"),
      wrong: Number(outcome === "wrong"),
      abstained: Number(outcome === "abstained"),
    });
  });

  it("allows a converted value its rounding, and no more", () => {
    const accuracy = (value: number) =>
      score(scoring, { value }, { value: 48 }, { targetUnit: "mmol/mol" }).scores.accuracy;
    expect([47.53, 47, 65].map(accuracy)).toEqual([1, 0, 0]);
  });

  it("scores only the fields that the truth has, and refuses a truth with none", () => {
    expect(score(scoring, truth, { unit: "/nL" }).scores).toEqual({
      accuracy: 1,
      unit_accuracy: 1,
      wrong: 0,
      abstained: 0,
    });
    expect(() => score(scoring, truth, { units: "/nL" })).toThrow(/at least one of/);
  });

  it("does not take a failed case for an abstention", () => {
    const { verdicts, metrics } = score(scoring, undefined, { analyte: null });
    expect(verdicts[0]?.outcome).toBe("missed");
    expect(metrics).toMatchObject({ accuracy: 0, analyte_accuracy: 0, abstained: 0 });
  });
});
