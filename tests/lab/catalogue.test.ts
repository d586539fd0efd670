import { expect, it } from "vitest";
import { isValidUcum } from "../../src/evals/shared/ucum.ts";
import { ANALYTES } from "../../src/lab/analytes/catalogue.ts";
import { LOINC_NAMES } from "../../src/lab/analytes/loinc-names.ts";
import { convertUnit } from "../../src/lab/convert-unit.ts";
import { analytesNamed, printedNamesOf } from "../../src/lab/find-analyte.ts";
import { identifyAnalyte } from "../../src/lab/identify-analyte.ts";
import { isWellFormedLoinc } from "../../src/lab/loinc-code.ts";

it("has 150 or more analytes, each with its own id", () => {
  expect(new Set(ANALYTES.map(({ id }) => id)).size).toBe(ANALYTES.length);
  expect(ANALYTES.length).toBeGreaterThanOrEqual(150);
});

it("has only well-formed codes and valid units", () => {
  expect(Object.keys(LOINC_NAMES).filter((code) => !isWellFormedLoinc(code))).toEqual([]);
  const units = ANALYTES.flatMap(({ systems }) => systems.map(({ unit }) => unit));
  expect(units.filter((unit) => unit !== "" && !isValidUcum(unit))).toEqual([]);
});

it("finds each analyte by each of its names, given its unit", () => {
  const lost = ANALYTES.flatMap((analyte) =>
    printedNamesOf(analyte).filter(
      (name) =>
        !analytesNamed(name).includes(analyte) ||
        identifyAnalyte({ name, unit: analyte.systems[0]!.unit }).analyte !== analyte,
    ),
  );
  expect(lost).toEqual([]);
});

it("gives the same bounds in every unit, which checks the molar masses", () => {
  const disagreeing = ANALYTES.filter((analyte) => {
    const [first, ...others] = analyte.systems;
    return others.some(({ unit, high }) => {
      const converted = convertUnit(first!.high ?? 0, first!.unit, unit, analyte);
      return converted && high && Math.abs(converted / high - 1) > 0.02;
    });
  });
  expect(disagreeing.map(({ id }) => id)).toEqual([]);
});

it.each([
  [{ name: "Monocytes", unit: "%" }, "monocytes-percent"],
  [{ name: "Monocytes", unit: "G/l" }, "monocytes"],
  [{ name: "Monocytes" }, undefined],
  [{ name: "PCT", unit: "ng/ml" }, "procalcitonin"],
  [{ name: "Glükóz", specimen: "vizelet" }, "urine-glucose"],
  [{ name: "Glucose", specimen: "CSF" }, undefined],
  [{ name: "Thyroxine (T4), free, by ECLIA" }, "free-t4"],
  [{ name: "Cholesterin/HDL-Quotient (Chol/HDL)" }, "cholesterol-hdl-ratio"],
  [{ name: "Triglycerldes" }, "triglycerides"],
  [{ name: "Globulin/Albumin ratio" }, undefined],
  [{ name: "AST/ALT" }, undefined],
  [{ name: "Bilirubin, neonatal" }, undefined],
  [{ name: "Calcitriol" }, undefined],
  [{ name: "Albumin", unit: "%" }, undefined],
])("identifies %j as %s", (row, id) => {
  expect(identifyAnalyte(row).analyte?.id).toBe(id);
});
