import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Report } from "../../src/report/build-report.ts";
import { fitsLabel, labelRuns } from "../../src/report/run-labels.ts";
import { tradeOffCharts } from "../../src/report/trade-off-charts.ts";
import type { RunSummary } from "../../src/store/run-format.ts";
import { cases, toyWorkspace } from "../support/toy-workspace.ts";

const RUN = {
  eval: "recognition",
  strategy: "vision",
  dataset: "d",
  createdAt: "2026-03-01T10:00:00.000Z",
  caseCount: 5,
  modelsRequested: ["acme/one"],
  modelsAnswered: [],
  promptVersions: [{ name: "mine", version: "aaaaaaaaaaaa" }],
  optionValues: { dpi: "150" },
};
const EDITED = { promptVersions: [{ name: "mine", version: "bbbbbbbbbbbb" }] };

test.each([
  [{ strategy: "local" }, "vision", "local"],
  [EDITED, "vision (prompt mine@aaaaaa)", "vision (prompt mine@bbbbbb)"],
  [
    { ...EDITED, strategy: "vision:dpi=300" },
    "vision (prompt mine@aaaaaa)",
    "vision:dpi=300 (prompt mine@bbbbbb)",
  ],
  [
    { modelsRequested: ["acme/two"], optionValues: { dpi: "300" } },
    "vision (acme/one, dpi=150)",
    "vision (acme/two, dpi=300)",
  ],
  [{ strategyVersion: "2" }, "vision (000000)", "vision (version 2)"],
  [{ dataset: "a, b" }, "vision (on d)", "vision (on a, b)"],
  [{ caseCount: 1 }, "vision (5 cases)", "vision (1 case)"],
  [
    { createdAt: "2026-03-02T09:30:00.000Z" },
    "vision (2026-03-01 10:00 UTC)",
    "vision (2026-03-02 09:30 UTC)",
  ],
  [{}, "vision (000000)", "vision (000001)"],
])("runs that differ in %j are %s and %s, and each label fits its run alone", (change, ...want) => {
  const runs = [RUN, { ...RUN, ...change }].map(
    (run, index) => ({ ...run, id: `run-00000${index}` }) as unknown as RunSummary,
  );
  expect([...labelRuns(runs).values()]).toEqual(want);
  expect(want.map((label) => runs.filter((run) => fitsLabel(run, label)))).toEqual(
    runs.map((run) => [run]),
  );
});

test("trials and stopped runs stay off the board, and its names can be typed", async () => {
  const { cwd, cli, json } = toyWorkspace(cases(3, () => ({})));
  const [full] = (await json("run --dataset d --strategy echo")).runs;
  const [trial] = (await json("run --dataset d --strategy echo --strategy cached --limit 1")).runs;
  await json("run --dataset d --strategy priced --max-cost 0.005 --concurrency 1", 3);

  const board = await json("report --dataset d");
  expect(board.leaderboard).toMatchObject({ sharedCases: 3, rows: [{ run: { id: full.id } }] });
  expect(board.warnings).toEqual([
    "Left out of the ranking: priced is incomplete; cached has 1 of 3 cases; echo (1 case) has 1 of 3 cases. Name a run to rank it too.",
  ]);
  const typed = await cli("report echo --json");
  expect(JSON.parse(typed.stdout).runs[0].id).toBe(full.id);
  expect(typed.stderr).toContain(`"echo" fits 2 runs. Taking ${full.id}`);
  expect((await cli("gate echo --min composite=0.5")).stdout).toContain(`run ${trial.id}`);

  // Once the other cases are gone, the later run is as full as any.
  for (const id of ["c2", "c3"]) rmSync(join(cwd, `datasets/d/${id}.truth.json`));
  expect((await json("report --dataset d")).runs).toMatchObject([{ id: trial.id }, {}]);
});

test("weights that are all 0 are refused in a flag and in the config", async () => {
  const { cli, write } = toyWorkspace({ a: {} });
  await cli("run --dataset d --strategy echo");
  const flagged = await cli("report latest --weights value=0,unit=0,range=0,page=0");
  expect([flagged.code, flagged.stderr]).toEqual([2, expect.stringContaining("all 0")]);
  write({
    "recbench.config.ts": "export default { weights: { value: 0, unit: 0, range: 0, page: 0 } };",
  });
  expect((await cli("report latest")).stderr).toContain('recbench.config.ts, "weights": all are 0');
});

test("a cost chart where every run is free gives way to the parts of the score", () => {
  const row = (perCaseUsd: number) => ({
    run: RUN,
    label: "one",
    scores: { f1: 0.5 },
    intervals: {},
    cost: { perCaseUsd },
  });
  const scores = { composite: { label: "Composite" }, f1: { label: "F1" } };
  const chartOf = (...costs: number[]) =>
    tradeOffCharts({
      eval: { primaryScore: "composite", scores },
      runs: [],
      leaderboard: { rows: costs.map(row) },
    } as unknown as Report)[0];
  expect(chartOf(0, 0.01)?.title).toBe("Quality against cost");
  expect(chartOf(0, 0)).toMatchObject({
    x: { categories: ["F1"] },
    series: [{ points: [{ y: 0.5 }] }, {}],
  });
});
