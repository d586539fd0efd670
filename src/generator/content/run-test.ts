import type { Analyte, UnitSystem } from "../../lab/analytes/analyte.ts";
import { convertUnit } from "../../lab/convert-unit.ts";
import {
  chooseMethod,
  chooseName,
  chooseSystem,
  chooseUnit,
  type Laboratory,
} from "./laboratory.ts";
import { drawLevel } from "./level.ts";
import { printFlag } from "./notation.ts";
import { drawFinding, drawQuantity, numericReading, type Reading } from "./reading.ts";
import { drawReferenceRange, type ReferenceRange } from "./reference-range.ts";
import type { Result, Sex, Test } from "./report.ts";

export interface TestRequest {
  readonly analyte: Analyte;
  readonly sex: Sex;
  readonly date: string;
  readonly earlierDates: readonly string[];
  readonly secondUnit: boolean;
}

const NO_RANGE: ReferenceRange = {
  bounds: { low: null, high: null, lowInclusive: null, highInclusive: null },
  text: null,
  tiers: [],
};

function secondSystem({ molarMass, systems }: Analyte, first: UnitSystem): UnitSystem | undefined {
  const isMolar = ({ unit }: UnitSystem): boolean => /mol|eq/.test(unit);
  return molarMass ? systems.find((system) => isMolar(system) !== isMolar(first)) : undefined;
}

export function runTest(request: TestRequest, laboratory: Laboratory): Test {
  const { analyte, date } = request;
  const { language, notation, phrases } = laboratory;
  const random = laboratory.random("test", analyte.id, date);
  const name = chooseName(analyte, laboratory);
  const system = chooseSystem(analyte, laboratory);
  const reference = drawReferenceRange(analyte, system, request.sex, laboratory);
  const level = drawLevel(analyte, date, laboratory);

  function read(drift: number): Reading {
    if (analyte.scale !== "quantitative") return drawFinding(analyte, random, laboratory);
    return drawQuantity(analyte, system, reference.bounds, level + drift, random, laboratory);
  }

  function toResult(
    reading: Reading,
    onDate: string,
    inSystem = system,
    against = reference,
  ): Result {
    const { value, number, comparator, interpretation } = reading;
    return {
      name,
      value,
      unit: chooseUnit(inSystem, laboratory),
      range: reading.range ?? against.text,
      flag:
        interpretation && interpretation !== "normal"
          ? printFlag(interpretation, notation.flags, phrases)
          : null,
      date: onDate,
      specimen: analyte.specimen,
      analyte: analyte.id,
      number,
      comparator,
      ucum: inSystem.unit || null,
      loinc: inSystem.loinc.code,
      ...against.bounds,
      interpretation,
    };
  }

  function inSecondUnit({ number, comparator }: Reading): Result[] {
    const other = secondSystem(analyte, system);
    if (!other || number === null || comparator) return [];
    const converted = convertUnit(number, system.unit, other.unit, analyte);
    if (converted === undefined) return [];
    const reading = numericReading(converted, other, NO_RANGE.bounds, laboratory);
    return [toResult(reading, date, other, NO_RANGE)];
  }

  const current = read(0);
  const readEarlier = (): Reading => read(random.normal() * 0.18);
  return {
    results: [
      toResult(current, date),
      ...(request.secondUnit ? inSecondUnit(current) : []),
      ...request.earlierDates.map((earlierDate) => toResult(readEarlier(), earlierDate)),
    ],
    code: laboratory.random("code style").chance(0.4)
      ? system.loinc.code
      : String(laboratory.random("code", analyte.id).integer(1000, 9999)),
    method: chooseMethod(analyte, laboratory),
    secondLanguageName: analyte.names[language === "en" ? "fr" : "en"][0] ?? "",
    tiers: reference.tiers,
    earlierValue: readEarlier().value,
  };
}
