import { resultsOf } from "../../generator/content/report.ts";
import { defineGenerator, meantInterpretation, meantValue } from "../shared/generate-cases.ts";

export const generate = defineGenerator(({ parts }, random) => {
  const results = random
    .shuffle(resultsOf(parts))
    .slice(0, random.integer(3, 15))
    .map((result) => {
      const { name, loinc, ucum, unit, low, high, range, date } = result;
      const interpretation = meantInterpretation(result);
      return {
        name,
        code: loinc,
        ...meantValue(result),
        unit: ucum,
        printedUnit: unit,
        low,
        high,
        range,
        interpretation,
        date,
      };
    });
  return { input: { results }, expectedOutput: {} };
});
