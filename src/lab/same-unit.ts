import { equivalentUnits, measureUnit, withPlainUnits } from "./measure-unit.ts";
import { readUnit } from "./read-unit.ts";
import { annotationsAgree } from "./unit-annotations.ts";

/** Spacing, the micro sign and the case of the litre never change a unit's meaning. */
export function plainSpelling(unit: string): string {
  return unit.replace(/\s/g, "").replace(/[µμ]/g, "u").replace(/L$/, "l");
}

/** A plain number that says what it is a share of, and so cannot stand for g/100 g or mmol/mol. */
function isNamedShare(ucum: string): boolean {
  return measureUnit(ucum).dimension === "/" && /\{|^10\*-/.test(ucum);
}

/** Whether two printed units mean the same. One that is unknown or ambiguous equals only itself. */
export function samePrintedUnit(first: string, second: string): boolean {
  if (first === second || plainSpelling(first) === plainSpelling(second)) return true;
  const [one, other] = [readUnit(first), readUnit(second)];
  if (one === undefined || other === undefined) return false;
  // Pure annotations, such as {INR} and {titer}, all evaluate to 1.
  if (/^\{[^/]*$/.test(one) || /^\{[^/]*$/.test(other)) return one === other;
  if (
    [one, other].some(isNamedShare) &&
    measureUnit(one).dimension !== measureUnit(other).dimension
  )
    return false;
  return (
    annotationsAgree(one, other) && equivalentUnits(withPlainUnits(one), withPlainUnits(other))
  );
}
