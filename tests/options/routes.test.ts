import { existsSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import sharp from "sharp";
import { expect, test } from "vitest";
import { pushRuns } from "../../src/langfuse/runs/push-runs.ts";
import { planRuns } from "../../src/runner/run-plan.ts";
import { startRuns } from "../../src/runner/start-runs.ts";
import { serveWorkspace } from "../support/server.ts";
import { startLangfuse } from "../support/stand-ins/langfuse.ts";
import { cases } from "../support/toy-workspace.ts";
import { BOTH, FIRST, SECOND, scoredWorkspace } from "../web/scored-workspace.ts";

const BOARD = "eval=recognition&dataset=datasets/d";
const MISREAD = [{ ...FIRST, value: "9,9", unit: "g/l" }, SECOND];

test("each field of a report's query has its effect", async () => {
  const { call, score } = await scoredWorkspace(cases(51, () => BOTH));
  const experiment = { id: "x", execution: "x1", label: "one", repeat: 1, varied: {} };
  const right = await score(
    "right",
    cases(51, () => BOTH),
    { experiment },
  );
  const flawed = await score("flawed", { ...cases(51, () => BOTH), c7: MISREAD, c8: [FIRST] });
  const get = async (path: string) => (await call("GET", `/reports${path}`)).body;
  const list = `/runs/${flawed}/cases`;
  const only = (caseId: string) => ({ cases: [{ caseId }] });
  const warned = (text: string) => ({ warnings: [expect.stringContaining(text)] });
  const { truthHash } = (await get(`${list}/c7`)).scored;
  const { key } = (await get(`${list}/c7`)).scored.verdicts.find(
    ({ label }: any) => label === "Kalium",
  );

  for (const [path, expected] of [
    [`/leaderboard?${BOARD}&runs=${flawed}`, { runs: [{ id: flawed }], warnings: [] }],
    [`/leaderboard?${BOARD}&runs=${flawed},gone`, warned("The run gone is left out")],
    [`/leaderboard?${BOARD}&experiment=x1`, { runs: [{ id: right }], warnings: [] }],
    [`/leaderboard?${BOARD}&experiment=x1&runs=${flawed}`, warned("runs has no effect")],
    [`/leaderboard?${BOARD}&experiment=x2`, warned("x2 has no finished run")],
    [
      `/comparison?a=${right}&b=${flawed}&score=recall`,
      { a: { id: right }, b: { id: flawed, mean: expect.closeTo(50.5 / 51, 6) } },
    ],
    [`${list}?kind=missed`, only("c8")],
    [`${list}?search=C49`, only("c49")],
    [`${list}?page=2`, only("c51")],
    [`${list}?case=c51`, only("c51")],
    [`${list}/c7?repeat=1`, { error: expect.stringContaining("with repeat 1") }],
    [
      `${list}/c7/fix?${new URLSearchParams({ key, truthHash, field: "unit" })}`,
      { fixed: { expectedOutput: { parameters: [{ value: "5,3", unit: "g/l" }, SECOND] } } },
    ],
    [
      `${list}/c7/fix?${new URLSearchParams({ key, truthHash: "older" })}`,
      { error: expect.stringContaining("have just changed") },
    ],
  ] as const) {
    expect.soft(await get(path), path).toMatchObject(expected);
  }

  for (const path of [
    `/leaderboard?${BOARD}`,
    `/history?${BOARD}`,
    `/comparison?a=${right}&b=${flawed}`,
    `${list}?search=c7`,
    `${list}/c7?repeat=0`,
  ]) {
    expect.soft(await get(`${path}&switch.unitWeight=1`), path).not.toEqual(await get(path));
    expect.soft((await get(`${path}&comparator=nope`)).error, path).toContain("no comparator");
  }
  expect((await get(`/suspects?${BOARD}&comparator=nope`)).error).toContain("no comparator");
});

test("old runs are reached by page and by keep", async () => {
  const { call, score, read, write } = await scoredWorkspace({ a: BOTH });
  const oldest = await score("oldest", { a: BOTH }, { createdAt: "2020-01-01T00:00:00.000Z" });
  const metadata = JSON.parse(read(`results/${oldest}/metadata.json`));
  for (const id of Object.keys(cases(200, () => 0))) {
    write({ [`results/${id}/metadata.json`]: { ...metadata, id, createdAt: new Date() } });
  }
  const get = async (path: string) => (await call("GET", `/reports${path}&${BOARD}`)).body;
  expect((await get("/history?page=5")).entries).toMatchObject([[{ id: oldest }]]);
  expect(await get("/choices?")).toHaveLength(200);
  expect((await get(`/choices?keep=${oldest}`)).at(-1).id).toBe(oldest);
});

test("each field of a request about a case has its effect", async () => {
  const { call, url, directory, score } = await scoredWorkspace({ a: BOTH });
  const image = await fetch(`${url}/api/datasets/d/cases/a/pages/1?edge=100`);
  expect(await sharp(await image.arrayBuffer()).metadata()).toMatchObject({ height: 100 });

  await call("POST", "/datasets", { name: "e" });
  await call("POST", "/datasets/d/cases/a/copy", { dataset: "e" });
  expect(existsSync(join(directory, "datasets/e/a.pdf"))).toBe(true);

  const save = { label: { expectedOutput: { parameters: BOTH } }, baseRevision: null };
  const label = "/datasets/e/cases/a/label";
  expect((await call("PUT", label, { ...save, eval: "loinc" })).status).toBe(400);
  expect((await call("PUT", label, { ...save, eval: "end-to-end" })).status).toBe(200);

  const id = await score("one", { a: BOTH });
  for (const [method, path, body] of [
    ["DELETE", `/runs/${id}`],
    ["POST", `/runs/${id}/rename`, { name: "two" }],
    ["DELETE", "/datasets/d"],
    ["POST", "/datasets/d/rename", { name: "f" }],
    ["DELETE", "/datasets/d/cases/a"],
  ] as const) {
    expect.soft((await call(method, `${path}?dryRun=true`, body)).body.done, path).toBe(false);
    expect.soft((await call(method, path, { ...body, dryRun: true })).status, path).toBe(400);
  }
  expect((await call("GET", `/reports/runs/${id}`)).body.name).toBe("one");
  expect(existsSync(join(directory, "datasets/d/a.pdf"))).toBe(true);
});

test("repeat chooses the trace that a case links to", async () => {
  const { environment } = await startLangfuse();
  const line = { id: "a", input: { value: "5", range: "3 - 6" } };
  const { call, workspace } = await serveWorkspace(
    { "datasets/r/cases.jsonl": line },
    { environment },
  );
  const request = { evalId: "range", dataset: "r", strategies: ["local"], repeats: 2 };
  const plans = await planRuns(workspace, { ...request, includeUnlabelled: true });
  const { runIds, finished } = await startRuns(workspace, plans);
  await finished;
  await pushRuns(workspace, runIds);
  const link = async (repeat: number) =>
    (await call("GET", `/langfuse/runs/${runIds[0]}/cases/a?repeat=${repeat}`)).body;
  expect(await link(1)).toContain("/traces/");
  expect(await link(1)).not.toBe(await link(0));
});

test("date chooses the column that is read under a box", async () => {
  const pdf = new PDFDocument({ size: [600, 800] }).fontSize(11);
  for (const [line, cells] of [
    ["Test", "27.02.2010", "23.09.2010", "Unit", "Reference range"],
    ["Sodium", "139", "141", "mmol/l", "135 - 145"],
    ["Potassium", "4.1", "4.4", "mmol/l", "3.5 - 5.1"],
  ].entries()) {
    for (const [column, text] of cells.entries())
      pdf.text(text, 60 + 100 * column, 160 + 40 * line, { lineBreak: false });
  }
  pdf.end();
  const { call } = await serveWorkspace({ "datasets/d/a.pdf": await buffer(pdf) });
  const box = { x: 0.08, y: 0.24, width: 0.85, height: 0.03 };
  const valueOn = async (date: string) =>
    (await call("POST", "/datasets/d/cases/a/pages/1/row", { box, date })).body.row.value;
  expect([await valueOn("2010-02-27"), await valueOn("2010-09-23")]).toEqual(["139", "141"]);
});
