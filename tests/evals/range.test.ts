import { expect, it } from "vitest";
import { rangeScoring } from "../../src/evals/range/scoring/range-scoring.ts";
import { detectRange } from "../../src/evals/range/strategies/detect-range.ts";
import { score } from "./support.ts";

const detect = (input: object) => detectRange(rangeScoring.inputSchema.parse(input));

it.each([
  [
    { range: "2.15-", value: "3.10" },
    { interpretation: "unknown", reason: expect.stringMatching(/cut off/) },
  ],
  [
    { range: "40 -", value: "35" },
    { low: 40, interpretation: "low" },
  ],
  [
    { range: "m: 13,5-17,5 w: 12-16", value: "12,5", sex: "M" },
    { low: 13.5, high: 17.5, interpretation: "low" },
  ],
  [
    { range: "<200", value: 200 },
    { low: null, high: 200, highInclusive: false, interpretation: "high" },
  ],
  [{ range: "4000-10000", value: "5,100", language: "de" }, { interpretation: "normal" }],
  [
    { range: "4.000-10.000", value: "3.100", language: "de" },
    { low: 4000, interpretation: "low" },
  ],
  [
    { range: "m: 13,5-17,5 w: 12-16", value: "12,5" },
    { low: null, interpretation: "unknown", reason: expect.stringMatching(/sex/) },
  ],
  [
    { range: "70-100 mg/dL", value: "5.2", unit: "mmol/L" },
    { interpretation: "unknown", reason: expect.stringMatching(/mg\/dL/) },
  ],
  [
    { range: "1.004 -1.031", value: "1,023", language: "de" },
    { low: null, interpretation: "unknown", reason: expect.any(String) },
  ],
  [{ range: "1.500-8.000", value: "10", language: "de" }, { interpretation: "low" }],
])("the local strategy reads %j", (input, expected) => {
  expect(detect(input)).toMatchObject(expected);
});

const truth = { low: null, high: 5, highInclusive: false, interpretation: "high" };

it.each([
  [{}, "correct", false],
  [{ low: 0 }, "wrong", false],
  [{ highInclusive: true }, "wrong", false],
  [{ interpretation: "normal" }, "wrong", true],
  [{ high: null, interpretation: "unknown" }, "abstained", true],
])("calls %j %s", (change, outcome, isMissed) => {
  const { verdicts, scores } = score(rangeScoring, { ...truth, ...change }, truth);
  expect(verdicts[0]).toMatchObject({ outcome, critical: isMissed });
  expect(scores.missed_abnormal).toBe(Number(isMissed));
});

it("counts missed abnormals among abnormal results alone", () => {
  const normal = { interpretation: "normal" };
  expect(score(rangeScoring, normal, normal).scores).not.toHaveProperty("missed_abnormal");
});
