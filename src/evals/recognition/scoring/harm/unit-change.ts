import type { Analyte } from "../../../../lab/analytes/analyte.ts";
import { convertUnit } from "../../../../lab/convert-unit.ts";
import { analytesNamed } from "../../../../lab/find-analyte.ts";
import { equivalentUnits, withPlainUnits } from "../../../../lab/measure-unit.ts";
import { nearlyEqual } from "../../../../lab/read-number.ts";
import { unitReadings } from "../../../../lab/read-unit.ts";
import type { LabValue } from "../../../../lab/read-value.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { sameUnit } from "../../../../lab/same-meaning.ts";
import { scoredText } from "./read-result.ts";

/** A pipeline that lower-cases everything writes `g/l` for `G/l`. */
function readingsOf(unit: string): readonly string[] {
  const own = unitReadings(unit);
  return own.length > 0 && unit === unit.toLowerCase()
    ? [...own, ...unitReadings(unit.toUpperCase())]
    : own;
}

/** As `mm` is of `mm/h`: the rest was lost, and nothing was put in its place. */
function isStartOf(part: string, whole: string): boolean {
  return whole.startsWith(part) && /^[/( ]/.test(whole.slice(part.length));
}

const ANNOTATION = /\{[^{}]*\}/g;

function isSameScale(from: string, to: string, analyte: Analyte | undefined): boolean {
  // FEU is not DDU, but either may be lost.
  const isOneBare = !from.includes("{") || !to.includes("{");
  // Most ions that are given in equivalents have one charge.
  const moles = (analyte?.charge ?? 1) === 1 ? /eq|osm/ : /osm/;
  const plain = (ucum: string): string =>
    withPlainUnits((isOneBare ? ucum.replace(ANNOTATION, "") : ucum).replace(moles, "mol"));
  return (
    equivalentUnits(plain(from), plain(to)) ||
    nearlyEqual(convertUnit(1, from, to, analyte) ?? 0, 1)
  );
}

/** Both units can be read, and under no reading does a number mean the same in them. */
export function haveOtherUnits(truth: ResultRow, predicted: ResultRow): boolean {
  if (truth.unit === predicted.unit) return false;
  const [expected, actual] = [scoredText(truth, "unit"), predicted.unit?.trim() ?? ""];
  if (actual === expected.toLowerCase() || actual === expected.toUpperCase()) return false;
  const [from, to] = [unitReadings(expected), readingsOf(actual)];
  if (from.length === 0 || to.length === 0 || sameUnit(expected, actual)) return false;
  const [one, other] = [expected.toLowerCase(), actual.toLowerCase()];
  if (isStartOf(one, other) || isStartOf(other, one)) return false;
  const [analyte] = analytesNamed(truth.name);
  return !from.some((source) => to.some((target) => isSameScale(source, target, analyte)));
}

/** Conversion factors are quoted to about three digits. */
const FACTOR_ERROR = 0.01;
const MOST_ROUNDING = 0.1;

function isRoundedFrom(exact: number, rounded: number): boolean {
  const decimals = String(rounded).split(".")[1]?.length ?? 0;
  const rounding = Math.min(0.5 / 10 ** decimals, MOST_ROUNDING * Math.abs(exact));
  return Math.abs(exact - rounded) <= rounding + FACTOR_ERROR * Math.abs(exact);
}

/** Whether the predicted value is the true one, restated in the predicted unit. */
export function isConverted(
  truth: ResultRow,
  predicted: ResultRow,
  expected: LabValue,
  actual: LabValue,
): boolean {
  if (expected.kind !== "number" || actual.kind !== "number") return false;
  if (expected.comparator !== actual.comparator) return false;
  const [analyte] = analytesNamed(truth.name);
  const conversions = unitReadings(truth.unit ?? "").flatMap((from) =>
    unitReadings(predicted.unit ?? "").flatMap((to) =>
      expected.readings.flatMap((reading) => convertUnit(reading, from, to, analyte) ?? []),
    ),
  );
  return conversions.some((exact) => actual.readings.some((one) => isRoundedFrom(exact, one)));
}
