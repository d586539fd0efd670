import type { Analyte } from "./analytes/analyte.ts";
import { measureUnit, type UnitMeasure, withPlainUnits } from "./measure-unit.ts";
import { annotationsAgree } from "./unit-annotations.ts";

/** The master equation between HbA1c in NGSP percent and in IFCC mmol/mol. */
const HBA1C = { slope: 0.09148, intercept: 2.152 };

/** Haematocrit is given in % or in L/L, which are one dimension once the litres cancel. */
function measure(ucum: string): UnitMeasure {
  const { factor, dimension } = measureUnit(withPlainUnits(ucum));
  return { factor, dimension: dimension === "m3/m3" ? "/" : dimension };
}

/** Restates grams and equivalents as moles, where the analyte's mass or charge is known. */
function inMoles(ucum: string, analyte: Analyte | undefined): UnitMeasure {
  // An MCHC in percent is grams of haemoglobin in 100 mL of cells.
  const { factor, dimension } = measure(analyte?.id === "mchc" && ucum === "%" ? "g/dL" : ucum);
  const [top, bottom] = dimension.split("/");
  const perMole = top === "g" ? analyte?.molarMass : top === "eq" ? analyte?.charge : undefined;
  return perMole ? { factor: factor / perMole, dimension: `mol/${bottom}` } : { factor, dimension };
}

/** Converts between UCUM units. Undefined where that needs a fact that the catalogue lacks. */
export function convertUnit(
  value: number,
  from: string,
  to: string,
  analyte?: Analyte,
): number | undefined {
  const [source, target] = [inMoles(from, analyte), inMoles(to, analyte)];
  if (analyte?.id === "hba1c" && from === "%" && to === "mmol/mol")
    return (value - HBA1C.intercept) / HBA1C.slope;
  if (analyte?.id === "hba1c" && from === "mmol/mol" && to === "%")
    return value * HBA1C.slope + HBA1C.intercept;
  if (source.dimension !== target.dimension || !annotationsAgree(from, to)) return undefined;
  return Number(((value * source.factor) / target.factor).toPrecision(12));
}

/** Whether a result of this analyte can be in this UCUM unit at all. */
export function fitsUnit(analyte: Analyte, ucum: string): boolean {
  return analyte.systems.some(({ unit }) => convertUnit(1, ucum, unit, analyte) !== undefined);
}
