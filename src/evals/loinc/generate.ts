import { resultsOf } from "../../generator/content/report.ts";
import { methodlessCodes } from "../../lab/loinc-code.ts";
import { defineGenerator } from "../shared/generate-cases.ts";

export const generate = defineGenerator(({ parts, language }, random) => {
  const { name, unit, specimen, loinc } = random.pick(resultsOf(parts));
  return {
    input: { name, unit, specimen, language },
    expectedOutput: { code: loinc, accept: methodlessCodes(loinc ?? "") },
  };
});
