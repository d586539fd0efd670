import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { RunLog, resultsPath } from "../../src/store/run-log.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

function line(caseId: string, extractedData: string): string {
  const metadata = { status: "ok", inputHash: null, case: {}, startedAt: 0, stages: [] };
  const unknown = { latencyMs: null, costUsd: null };
  const result = { caseId, repeat: 0, groundTruth: null, extractedData };
  return JSON.stringify({ ...result, metadata: { ...metadata, ...unknown } });
}

const LINES = [line("a", "first"), line("b", "µ"), "damaged", "", line("a", "last"), '{"caseId'];

test.each([1, 2, 3, 4, 5])("a log that grows by any pieces reads the same (seed %i)", (seed) => {
  const workspace = { directory: temporaryDirectory({ "results/r/raw-results.jsonl": "" }) };
  const seen: unknown[] = [];
  const log = new RunLog(workspace, "r", ({ result }) => seen.push(result.extractedData));
  const random = createRandom("run-log", seed);
  for (let rest = Buffer.from(LINES.join("\n")); rest.length > 0; ) {
    const size = seed === 1 ? 1 : random.integer(1, 300);
    appendFileSync(resultsPath(workspace, "r"), rest.subarray(0, size));
    rest = rest.subarray(size);
    log.refresh();
  }
  expect([seen, log.summaries(), log.refresh()]).toEqual([["first", "µ", "last"], [3, 2], false]);
  const latest = log.read("a", 0);
  expect(latest?.result.extractedData).toBe("last");
  expect(latest?.replaced()).toMatchObject([{ extractedData: "first" }]);
  expect([log.damagedLines(true), log.damagedLines(false)]).toEqual([[3], [3, 6]]);
});
