import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";

const ROW = { name: "Kalium", value: "5.3", unit: "mmol/l", range: "3.5 - 5.1" };
const RIGHT = { parameters: [ROW] };
const WRONG = { parameters: [{ ...ROW, value: "53" }] };
const record = (caseId: string, extractedData: unknown = RIGHT, metadata = {}) => ({
  caseId,
  groundTruth: { data: RIGHT, hash: "x" },
  extractedData,
  metadata,
});
const lines = (...records: object[]) => records.map((one) => JSON.stringify(one)).join("\r\n");

/** A dataset `d` whose cases `a` and `b` are labelled `RIGHT`. */
function setUp(files: Record<string, unknown>) {
  const labels = { "datasets/d/a.truth.json": RIGHT, "datasets/d/b.truth.json": RIGHT };
  const cwd = temporaryDirectory({ ...labels, ...files });
  const cli = cliIn(cwd);
  async function score(flags: string) {
    const result = await cli(`score --json --dataset d --predictions ${flags}`);
    return { ...result, run: result.stdout ? result.json().runs[0] : undefined };
  }
  return { cwd, cli, score };
}

const each = (run: any, key: string) => run.items.map((item: any) => item[key]);
const flawless = (run: any) => each(run, "scores").map((scores: any) => scores.flawless);

test("an old run inside results/ stands in the paper's tables, and disturbs nothing", async () => {
  const { cwd, cli, score } = setUp({
    "results/run-x/raw-results.json": [
      record("a", WRONG, { costUsd: 0.01 }),
      record("b", RIGHT, { costUsd: 0.03 }),
    ],
    "results/run-x/metadata.json": { model: "gpt-4o", family: "vision", date: "2024-03-01" },
    "results/run-x/timings.json": { totalMs: 9000, perCaseSeconds: { a: 1.5, b: 2.5 } },
    "results/zz/metadata.json": { tool: "another" },
    "new.jsonl": lines(record("a"), record("b")),
  });
  expect((await cli("report run-x")).stderr).toContain("another tool's run");
  const { run, stderr } = await score("results/run-x");
  expect(flawless(run)).toEqual([0, 1]);
  expect(stderr).toContain("Cost: from metadata.costUsd in the records");
  expect(stderr).toContain("Latency: from perCaseSeconds in timings.json (s)");
  const { stdout: paper } = await cli("report run-x --format latex");
  expect(paper).toMatch(/run-x & Single-stage vision & .*gpt-4o.* & 2024-03-01/);
  expect(paper).toMatch(/run-x & \\\$0.0200 & \\\$0.0400 & 2.0 s/);

  await score("new.jsonl");
  expect((await cli("gate latest --baseline run-x")).code).toBe(0);
  // Again: no second copy, and it is what "latest" means, whatever its date.
  expect((await score("results/run-x/raw-results.json")).run.id).toBe(run.id);
  expect((await cli("gate latest --baseline new")).code).toBe(1);
  const listed = await cli("list runs");
  expect([
    listed.stderr,
    readdirSync(join(cwd, "results")).filter((name) => /^\d/.test(name)).length,
  ]).toEqual(["", 2]);

  await cli("runs delete run-x --yes");
  expect(existsSync(join(cwd, "results/run-x/raw-results.json"))).toBe(true);
  writeFiles(cwd, { "results/29990101-000000-ours-abcdef/metadata.json": { tool: "damaged" } });
  expect((await cli("gate latest --min composite=0")).stderr).toContain("cannot be read");
});

const THEIRS = { testName: "Kalium", result: 5.3, units: "mmol/l", ref: { min: 3.5, max: 5.1 } };

test.each<[unknown, string?]>([
  [{ model: "m", results: [record("a"), record("b")] }],
  [{ "scans/a.pdf": RIGHT, B: [ROW] }],
  [["a", "b"].map((id) => ({ id: `d-${id}`, expected: WRONG, output: JSON.stringify(RIGHT) }))],
  [["a", "b"].map((file) => ({ file, ...THEIRS }))],
  [["a", "b"].map((id) => record(id, { labels: WRONG.parameters, panels: [{ tests: [THEIRS] }] }))],
  [
    ["a", "b"].map((id) =>
      record(id, { parameters: [{ ...ROW, range: undefined, Referenz: [3.5, 5.1] }] }),
    ),
  ],
  [
    ["a", "b"].map((id) => record(id, { x: [{ ...THEIRS, testName: undefined, was: "Kalium" }] })),
    " --field-mapping rows=x,name=was",
  ],
  [["a", "b"].map((id) => record(id, { x: [ROW] })), " --field-mapping rows=extractedData.x"],
  [["a", "b"].map((key) => ({ key, v1: WRONG, v2: RIGHT })), " --paths id=key,output=v2"],
])(
  "one file of any usual shape is read by the keys that import knows: %j",
  async (data, flags = "") => {
    const { run, stderr } = await setUp({ "p.json": data }).score(`p.json${flags}`);
    expect(run && flawless(run), stderr).toEqual([1, 1]);
  },
);

test.each<[unknown, string, string?]>([
  [[{ caseId: "a", groundTruth: { data: RIGHT } }], "No prediction could be read"],
  [[{ id: "a", labels: [ROW] }], "No prediction could be read"],
  [[{ id: "a", run: { gold: RIGHT } }], "No prediction could be read"],
  [[record("a")], "holds the truth", " --field-mapping rows=groundTruth.data.parameters"],
  [[record("a")], "holds the truth", " --paths output=groundTruth.data"],
  [[record("a", { first: [ROW], second: [ROW] })], "two readings"],
  [[{ ...record("a"), prediction: RIGHT }], "--paths output=extractedData"],
  [[record("a", WRONG), record("a"), record("b")], "comes 2 times"],
  [["m", "n"].map((model) => record("a", RIGHT, { model })), "each model's records"],
  [
    [
      { id: "a", soll: [ROW], ist: [ROW] },
      { id: "b", soll: [ROW] },
    ],
    "two readings",
  ],
  [[{ id: "a", ...RIGHT, output: WRONG }], "two readings"],
  [["gold", "model"].map((type) => ({ id: "a", type, ...RIGHT })), "two readings"],
  [[{ file: "a", ...ROW, predictedValue: "53" }], "--field-mapping value=predictedValue"],
  [[record("z")], "names no case"],
  [[record("a", RIGHT, { t: 3 })], "milliseconds or seconds", " --paths latency=metadata.t"],
  [[record("a")], "no usable cost", " --paths cost=price"],
  [[record("a")], "Choose from id", " --paths price=cost"],
  [[record("a")], "is no date", " --date 01/02/2024"],
])(
  "what cannot be scored fairly is refused, and no run is stored: %j",
  async (data, message, flags = "") => {
    const { cwd, score } = setUp({ "p.json": data });
    expect(await score(`p.json${flags}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(join(cwd, "results"))).toBe(false);
  },
);

test.each<[object, string, number | null, number | null]>([
  [{ durationMs: 1200, cost: "$0.5" }, "", 1200, 0.5],
  [{ latency_s: 1.2, cost: { total: 0.5, input: 0.1 } }, "", 1200, 0.5],
  [{ timings: { ocrMs: 5, totalMs: 1200 }, usage: { total: 7 } }, " --latency-unit s", 1200, null],
  [{ latency: "1.2 s", cost: 2, currency: "EUR" }, "", 1200, null],
  [{ durations: 1.2, cost: null }, "", null, null],
  [{ duration: 1.2, cost: -1 }, " --latency-unit s", 1200, null],
  [
    { x: { items: 9, p: 0 } },
    " --paths latency=metadata.x.items,cost=metadata.x.p --latency-unit ms",
    9,
    0,
  ],
  [{ durationMs: 5, costUsd: 1 }, " --latency 1.2s --cost 0.5", 1200, 0.5],
])(
  "a time needs its unit, and a cost its currency: %j",
  async (metadata, flags, latencyMs, costUsd) => {
    const { score } = setUp({ "p.json": [record("a", RIGHT, metadata)] });
    const { run } = await score(`p.json --case a${flags}`);
    expect(run.items).toMatchObject([{ latencyMs, costUsd }]);
  },
);

test("a run's total is shared out, a missing cost is not zero, and failures and repeats stay", async () => {
  const { score } = setUp({
    "total/raw-results.jsonl": lines(
      record("a"),
      record("b"),
      record("a", WRONG),
      record("b", RIGHT, { error: "Timed out" }),
    ),
    "total/metadata.json": { totalCost: 2, timestamp: 1709290000000, family: "Two-stage" },
    "part.json": [record("a", RIGHT, { costUsd: 1, duration: 3 }), record("b", null)],
  });
  const { run } = await score("total");
  expect(run).toMatchObject({
    repeats: 2,
    ranOn: "2024-03-01",
    family: "two-stage",
    cost: { perCaseUsd: 0.5 },
  });
  expect(flawless(run)).toEqual([1, 0, 1, 0]);
  expect(run.items[3].error.kind).toBe("timeout");

  const part = await score("part.json --model m --family hybrid --date 2023-05-06");
  expect(part.run).toMatchObject({
    failed: 1,
    cost: { totalUsd: null },
    latencyMs: null,
    modelsAnswered: ["m"],
    family: "hybrid",
    ranOn: "2023-05-06",
  });
  expect(part.stderr).toMatch(/unknown for 1 of 2 records.*--latency-unit/s);
});

test.each<[object[], string?]>([
  [[{ results: [ROW], prediction: WRONG }, { results: [ROW] }]],
  [[{ ...RIGHT, prediction: WRONG }, RIGHT]],
  [[WRONG.parameters, []].map((extractedTests) => ({ expectedTests: [ROW], extractedTests }))],
  [[{ soll: [ROW], ist: WRONG.parameters }, { soll: [ROW] }], " --field-mapping rows=ist"],
  [[{ ...ROW, predicted: "53" }, ROW], " --field-mapping value=predicted"],
  [[{ output: WRONG }, { output: RIGHT, status: "timeout" }]],
])(
  "a case on which the pipeline failed is not scored by its truth: %j",
  async (all, flags = "") => {
    const records = all.map((one, at) => ({ caseId: "ab"[at], ...one }));
    const { run, stderr } = await setUp({ "p.json": records }).score(`p.json${flags}`);
    expect(run && flawless(run), stderr).toEqual([0, 0]);
  },
);

test("the remedy for two parts that look like two readings joins them", async () => {
  const { score } = setUp({ "p.json": [{ id: "a", first: [ROW], second: [ROW] }] });
  expect((await score("p.json")).stderr).toContain("give rows=*[].");
  expect((await score("p.json --case a --field-mapping rows=*[]")).run.failed).toBe(0);
});

test("a file that is named as a label is no prediction", async () => {
  const { score } = setUp({ "a.expected.json": RIGHT });
  expect((await score("a.expected.json")).stderr).toContain("is a label");
});

const steps = (...stages: string[]) =>
  stages.map((stage, at) => ({ caseId: "a", stage, durationMs: at + 1, costUsd: at + 1 }));

test.each<[string, unknown, number | null, number | null]>([
  ["timings", steps("ocr", "llm"), null, null],
  ["timings", steps("ocr", "total"), 2, 2],
  ["timings", { ocr: { a: { ms: 1 } }, total: { a: { ms: 9 } } }, 9, null],
  ["metadata", { currency: "EUR", summary: { totalCost: 3 } }, null, null],
])(
  "one step, or another currency, is not a case's cost: %s %j",
  async (file, data, latencyMs, costUsd) => {
    const { score } = setUp({ "r/raw-results.json": [record("a")], [`r/${file}.json`]: data });
    expect((await score("r --case a")).run.items).toMatchObject([{ latencyMs, costUsd }]);
  },
);

test("costs of zero give way to the run's total", async () => {
  const { score } = setUp({
    "r/raw-results.json": ["a", "b"].map((id) => record(id, RIGHT, { cost: 0 })),
    "r/metadata.json": { totalCost: 3 },
  });
  expect((await score("r")).run.cost.totalUsd).toBe(3);
});

test("a report says when its latency rests on only some cases", async () => {
  const { score } = setUp({ "p.json": [record("a", RIGHT, { latencyMs: 5 }), record("b")] });
  expect((await score("p.json")).run.warnings.join()).toMatch(/Left out of p50.*: b/);
});

test("another eval's records are matched by id or input, and its own run can be read again", async () => {
  const cases = ["Glucose", "Sodium"].map((name, id) => ({
    id: `c${id}`,
    input: { name },
    expectedOutput: { code: "2345-7" },
  }));
  const { cli } = setUp({
    "datasets/codes/cases.jsonl": lines(...cases),
    "both.jsonl": lines(
      { id: "c0", code: "2345-7", predictedCode: "2951-2" },
      { id: "c1", code: "2345-7" },
    ),
    "p.jsonl": lines(
      { id: "c0", code: "2345-7" },
      { input: { name: "Sodium" }, expectedOutput: { code: "2345-7" }, output: { code: "2951-2" } },
    ),
  });
  const score = (path: string) =>
    cli(`score --json --eval loinc --dataset codes --predictions ${path}`);
  const {
    runs: [run],
    eval: { primaryScore },
  } = (await score("p.jsonl")).json();
  expect(each(run, "scores").map((scores: any) => scores[primaryScore])).toEqual([1, 0]);
  expect((await score(`results/${run.id}`)).json().runs[0].scores).toEqual(run.scores);
  expect((await score("both.jsonl")).stderr).toContain("--field-mapping code=predictedCode");
  const mapped = (await score("both.jsonl --field-mapping code=predictedCode")).json().runs[0];
  expect(each(mapped, "scores").map((scores: any) => scores[primaryScore])).toEqual([0, 0]);
  expect((await score("datasets/codes/cases.jsonl")).stderr).toContain(
    "No prediction could be read",
  );
});
