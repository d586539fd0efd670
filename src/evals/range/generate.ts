import { testsOf } from "../../generator/content/report.ts";
import { defineGenerator, meantInterpretation } from "../shared/generate-cases.ts";

const SHARE_WITH_TIERS = 0.3;

export const generate = defineGenerator(({ parts, language, patient }, random) => {
  const tests = testsOf(parts).filter(({ results }) => results[0].range !== null);
  const tiered = tests.filter(({ tiers }) => tiers.length > 0);
  const showsTiers = tiered.length > 0 && random.chance(SHARE_WITH_TIERS);
  const {
    results: [result],
    tiers,
  } = random.pick(showsTiers ? tiered : tests);
  const { value, unit, low, high, lowInclusive, highInclusive } = result;
  const range = showsTiers
    ? tiers.map((tier) => `${tier.label}: ${tier.range}`).join(random.pick(["; ", "\n", ", "]))
    : result.range;
  return {
    input: { range, value, unit, sex: patient.sex, age: random.integer(18, 90), language },
    expectedOutput: {
      low,
      high,
      lowInclusive,
      highInclusive,
      interpretation: meantInterpretation(result),
    },
    tags: showsTiers ? ["conditional"] : [],
  };
});
