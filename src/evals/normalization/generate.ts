import { resultsOf } from "../../generator/content/report.ts";
import { analyteById } from "../../lab/analytes/catalogue.ts";
import { convertUnit } from "../../lab/convert-unit.ts";
import { defineGenerator, meantValue } from "../shared/generate-cases.ts";

const SHARE_CONVERTED = 0.4;

export const generate = defineGenerator(({ parts, language }, random) => {
  const result = random.pick(resultsOf(parts));
  const { name, value, unit, range, specimen, number, ucum } = result;
  const input = { name, value, unit, range, specimen, language };
  const expectedOutput = { analyte: result.analyte, ...meantValue(result), unit: ucum };
  const analyte = analyteById(result.analyte);
  const targetUnit = analyte?.systems.find((system) => system.unit !== ucum)?.unit;
  const converted =
    number !== null && ucum && targetUnit
      ? convertUnit(number, ucum, targetUnit, analyte)
      : undefined;
  if (converted === undefined || !random.chance(SHARE_CONVERTED)) return { input, expectedOutput };
  return {
    input: { ...input, targetUnit },
    expectedOutput: {
      ...expectedOutput,
      value: Number(converted.toPrecision(4)),
      unit: targetUnit,
    },
    tags: ["conversion"],
  };
});
