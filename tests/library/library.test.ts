import { join } from "node:path";
import { expect, test } from "vitest";
import {
  CaseFailure,
  compareRuns,
  extract,
  listRuns,
  loadRuns,
  openWorkspace,
  runAndReport,
} from "../../src/index.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const pdf = await smallReport();
const open = () =>
  openWorkspace(
    temporaryDirectory({
      "datasets/d/a.pdf": pdf,
      "datasets/d/a.truth.json": { parameters: SMALL_ROWS },
      "broken.pdf": "%PDF-1.4",
    }),
  );

test("one call runs and reports, and refuses a wrong comparator before it runs", async () => {
  const workspace = await open();
  const request = { dataset: "d", strategies: ["local-text", "local"] };
  await expect(runAndReport(workspace, request, { comparator: { preset: "lax" } })).rejects.toThrow(
    /"lax"/,
  );
  expect(listRuns(workspace).runs).toEqual([]);

  const report = await runAndReport(workspace, request, { comparator: { preset: "clinical" } });
  expect(report).toMatchObject({
    comparator: { preset: "clinical" },
    runs: [{ status: "complete", scores: { composite: 1 } }, { status: "complete" }],
  });
  const { definition, runs } = await loadRuns(workspace, ["local-text", "local"]);
  expect(compareRuns(definition, runs[0]!, runs[1]!)).toMatchObject({ score: "composite" });
});

test("a released program's own queue still gets the jobs", async () => {
  let jobCount = 0;
  async function drain(jobs: Iterable<() => Promise<void>>) {
    for (const job of jobs) await job().then(() => jobCount++);
  }
  await runAndReport(
    await open(),
    { dataset: "d", strategies: ["local-text"] },
    { queue: { drain } },
  );
  expect(jobCount).toBe(1);
});

test("extract reads a document or a JSON input, stores no run, and throws a failure", async () => {
  const workspace = await open();
  const read = (path: string) =>
    extract(workspace, join(workspace.directory, path), { strategy: "local-text" });
  const { output, costUsd } = await read("datasets/d/a.pdf");
  expect([output.parameters.map(({ value }) => value), costUsd]).toEqual([
    SMALL_ROWS.map(({ value }) => value),
    0,
  ]);
  await expect(read("broken.pdf")).rejects.toBeInstanceOf(CaseFailure);

  const input = { name: "Kalium", value: "5,3", unit: "mmol/l" };
  const normalized = await extract(workspace, input, {
    evalId: "normalization",
    strategy: "local",
  });
  expect(normalized.output).toMatchObject({ analyte: "potassium", value: 5.3 });
  expect(listRuns(workspace).runs).toEqual([]);
});
