import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { renderReport } from "../../src/report/formats/render-report.ts";
import { loadReport } from "../../src/results/load-report.ts";
import { planRuns } from "../../src/runner/run-plan.ts";
import { startRuns } from "../../src/runner/start-runs.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { samplePdf, sampleRows } from "../support/stand-ins/sample-report.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const LUNA = "openai/gpt-6-luna";

async function standInWorkspace() {
  const services = await startEveryStandIn();
  const directory = temporaryDirectory({
    "datasets/d/a.pdf": await samplePdf(2),
    "datasets/d/a.truth.json": { parameters: sampleRows(1) },
  });
  async function run(strategies: string[], models: object = {}, repeats = 1) {
    const workspace = {
      ...(await openWorkspace(directory)),
      environment: services.environment,
      settings: { models },
    };
    const plans = await planRuns(workspace, { dataset: "d", strategies, repeats });
    const { runIds, finished } = await startRuns(workspace, plans);
    const { spentUsd } = await finished;
    const report = await loadReport(workspace, runIds);
    return { report, spentUsd, ...report.runs[0]! };
  }
  return { services, run };
}

test.each([
  ["mistral", "mistral/mistral-ocr-4-0", 1],
  ["nanonets", "nanonets/hosted", 1],
  ["datalab", "datalab/balanced", 0.02],
])("a replay of %s and a model is at today's prices", async (ocr, id, ocrUsd) => {
  const { services, run } = await standInWorkspace();
  const strategies = [`ocr-ids:ocr=${ocr}`];
  const first = await run(strategies);
  const prices = { [id]: { pagePrice: 0.5 }, [LUNA]: { price: { input: 1000, output: 10_000 } } };
  const replay = await run(strategies, prices);
  expect(services.openai.requests).toHaveLength(1);
  expect(replay).toMatchObject({ spentUsd: 0, replayed: 1, latencyMs: first.latencyMs });
  expect(replay.cost.totalUsd).toBeCloseTo(ocrUsd + 1 + 3, 9);
});

test("a service's price is taken from the options, unless the service said what it cost", async () => {
  const { run } = await standInWorkspace();
  const service = await startLoopback(() => ({ body: { parameters: [], usd: 0.3 } }));
  const spec = `http:url=${service},version=1`;
  expect((await run([spec])).cost.totalUsd).toBeNull();
  expect(await run([`${spec},costUsd=2`])).toMatchObject({ replayed: 1, cost: { totalUsd: 2 } });
  await run([`${spec},costPath=usd`]);
  expect(await run([`${spec},costPath=usd,costUsd=2`])).toMatchObject({
    replayed: 1,
    cost: { totalUsd: 0.3 },
  });
});

test("a replayed case is told from one that was called in part, or once for two strategies", async () => {
  const { run } = await standInWorkspace();
  const together = await run(["ocr-ids:ocr=mistral", "mistral-luna"]);
  const reuse = together.report.runs.map(({ cached, shared, replayed }) => [
    cached,
    shared,
    replayed,
  ]);
  expect(reuse).toContainEqual([1, 1, 0]);
  expect(renderReport(together.report, "table", ["leaderboard"])).toContain(
    "Shared: called afresh",
  );

  const partly = await run(["mistral-claude"]);
  expect(partly).toMatchObject({ cached: 1, shared: 0, replayed: 0 });
  expect(renderReport(partly.report, "csv", ["leaderboard"])).toMatch(/p50,Partly cached\n/);
  const wholly = await run(["mistral-claude"]);
  expect(wholly).toMatchObject({ cached: 1, replayed: 1, items: [{ replayed: true }] });
  expect(renderReport(wholly.report, "csv", ["leaderboard"])).toMatch(/p50,Cached\n/);
  expect(await run(["mistral-claude"], {}, 2)).toMatchObject({ cached: 1, replayed: 0 });
});
