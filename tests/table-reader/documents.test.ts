import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { detectRange } from "../../src/evals/range/strategies/detect-range.ts";
import { localStrategies } from "../../src/evals/recognition/strategies/local/local-strategies.ts";
import { storedSignals } from "../../src/evals/shared/read-signals.ts";
import { saveDocument } from "../support/documents.ts";
import { runStrategy } from "../support/run-strategy.ts";

async function readFixture(name: string) {
  const bytes = readFileSync(new URL(`../fixtures/documents/${name}`, import.meta.url));
  const options = { strategies: localStrategies };
  return (await runStrategy("local", saveDocument(bytes), options)).output;
}

test("calcium above a wrapped range is high", async () => {
  const calcium = (await readFixture("wrapped-range.pdf")).parameters[2];
  expect(calcium).toMatchObject({ name: "Calcium", value: "3.10", range: "2.15-2.55" });
  expect(detectRange(calcium).interpretation).toBe("high");
});

test("a flag in brackets is read, and every row has a confidence for triage", async () => {
  const output = await readFixture("bracketed-flag.pdf");
  expect(output.parameters.map(({ flag }: any) => flag)).toEqual([null, null, "Low", null]);
  expect(storedSignals(output, "confidence", 1).rows?.filter(Boolean)).toHaveLength(4);
});
