import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { simulateGate } from "../../bench/gate.ts";
import {
  CaseFailure,
  defineStrategy,
  gateRun,
  openWorkspace,
  runAndReport,
} from "../../src/index.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import { cases, POTASSIUM, ROWS, SODIUM } from "../support/toy-workspace.ts";

const CRITICAL = [{ ...POTASSIUM, value: "4,3" }, SODIUM];
const OTHER_CRITICAL = [POTASSIUM, { ...SODIUM, value: "14" }];
const SLIP = [POTASSIUM, { ...SODIUM, value: "141" }];

/** `answers` gives a case's rows in each repeat, or the kind of its failure. Others are right. */
function setUp(count = 8, truth = ROWS) {
  const cwd = temporaryDirectory();
  for (const id of Object.keys(cases(count, () => 0))) {
    writeFiles(cwd, {
      [`datasets/d/${id}.pdf`]: id,
      [`datasets/d/${id}.truth.json`]: { parameters: truth },
    });
  }
  async function run(name, answers = {}, { costUsd = 0.01, version = undefined, ...request } = {}) {
    const strategy = (id) =>
      defineStrategy({
        id,
        version,
        async run(document, { repeat, record }) {
          if (costUsd !== null) record({ costUsd });
          const given = answers[readFileSync(document.paths[0], "utf8")] ?? [truth];
          const answer = given[repeat % given.length];
          if (typeof answer === "string") throw new CaseFailure(answer, "It failed.");
          return { parameters: answer };
        },
      });
    const config = { strategies: [strategy("one"), strategy("two")] };
    const report = await runAndReport(await openWorkspace(cwd, { config }), {
      dataset: "d",
      strategies: ["one"],
      name,
      retries: 0,
      ...request,
    });
    return report.runs[0].id;
  }
  const cli = cliIn(cwd);
  const gate = async (flags) => {
    const { code, json } = await cli(`gate ${flags} --json`);
    const result = json();
    const failed = result.checks.filter(({ passed }) => !passed).map(({ name }) => name);
    return { code, failed, ...result };
  };
  return { cwd, run, cli, gate };
}

const NEW = ["no new critical error"];

test.each([
  [
    "a flaky row is not new",
    { c1: [CRITICAL, ROWS, ROWS] },
    { c1: [CRITICAL, CRITICAL, ROWS] },
    [],
  ],
  [
    "nor is another slip among flaky rows",
    { c1: [CRITICAL, ROWS] },
    { c2: [CRITICAL, CRITICAL, ROWS] },
    [],
  ],
  ["a steady one among them is", { c1: [CRITICAL, ROWS] }, { c2: [CRITICAL] }, NEW],
  [
    "a flaky row hides no other reason",
    { c1: [CRITICAL, ROWS] },
    { c1: [[{ ...POTASSIUM, value: "53" }, SODIUM]] },
    NEW,
  ],
  ["one slip after a steady baseline passes", {}, { c1: [CRITICAL, ROWS, ROWS] }, []],
  ["two of three do not", {}, { c1: [CRITICAL, CRITICAL, ROWS] }, NEW],
  [
    "a crash in the baseline excuses no miss",
    { c1: ["crash", ROWS, ROWS, ROWS, ROWS] },
    { c1: [[SODIUM]] },
    NEW,
  ],
  [
    "a crash in the run hides no error",
    { c2: [CRITICAL, ROWS] },
    { c1: [OTHER_CRITICAL, "crash", OTHER_CRITICAL] },
    NEW,
  ],
  [
    "errors that move from row to row are counted",
    {},
    { c1: [CRITICAL, ROWS, ROWS], c2: [ROWS, CRITICAL, ROWS], c3: [ROWS, ROWS, CRITICAL] },
    ["critical errors that come and go"],
  ],
])("with repeats, %s", async (_, before, after, failed) => {
  const { run, gate } = setUp(3);
  await run("base", before, { repeats: 5 });
  await run("next", after, { repeats: 3 });
  expect(await gate("next --baseline base --max-drop 1")).toMatchObject({ failed });
});

test("a row is listed as broken only when its rate rises by over a half", async () => {
  const { run, gate } = setUp(2);
  await run("base", { c1: [SLIP, ROWS, ROWS], c2: [SLIP, ROWS, ROWS] }, { repeats: 3 });
  await run("next", { c1: [SLIP, SLIP, ROWS], c2: [SLIP] }, { repeats: 3 });
  expect(await gate("next --baseline base")).toMatchObject({ broken: [{ caseId: "c2" }] });
});

test("the allowance is the baseline's alone, and its crashes hide no worse answers", async () => {
  const { run, gate } = setUp();
  await run("steady", {}, { repeats: 5 });
  await run("crashes", { c1: ["crash", ROWS], c2: [ROWS, "crash", ROWS] }, { repeats: 5 });
  await run("erratic", { c3: [ROWS, "crash", ROWS] }, { repeats: 3 });
  await run("worse", { c3: [SLIP], c4: [SLIP] }, { repeats: 3 });
  expect((await gate("erratic --baseline steady")).failed).toEqual(["composite"]);
  expect((await gate("erratic --baseline crashes")).failed).toEqual([]);
  expect((await gate("worse --baseline crashes")).failed).toEqual(["composite without failures"]);
});

test("the simulated gate passes a flaky pipeline and stops one that starts to crash", () => {
  expect(simulateGate(["flaky", { flakyRows: 4 }], [5, 3], 20).failed).toBeLessThanOrEqual(0.1);
  expect(simulateGate(["crashes", {}, { crashes: 0.06 }], [5, 3], 20).failed).toBeGreaterThan(0.8);
});

test("too few repeats for the noise are named, on either side", async () => {
  const { run, gate } = setUp(14);
  const flaky = { c1: [ROWS, SLIP] };
  await run("once");
  await run("twice", flaky, { repeats: 2 });
  await run("enough", flaky, { repeats: 5 });
  await run(
    "wild",
    cases(14, () => [CRITICAL, ROWS, CRITICAL, ROWS, ROWS]),
    { repeats: 5 },
  );
  const advice = async (flags) =>
    (await gate(flags)).warnings.filter((text) => text.includes("--repeat")).join();
  expect(await advice("enough --baseline once")).toMatch(/1 repeat is too few.*--repeat 5/);
  expect(await advice("twice --save-baseline b.json")).toMatch(/2 repeats are too few/);
  expect(await advice("once --baseline enough")).toMatch(/^The baseline's.*--repeat 3\.$/);
  expect(await advice("wild --save-baseline b.json")).toMatch(/--repeat 7/);
  expect(await advice("enough --baseline enough")).toBe("");
  expect(await advice("once --save-baseline b.json")).toBe("");
});

test("an outage is exit 3 with the way to resume, and no regression", async () => {
  const { run, gate } = setUp(3);
  await run("base");
  const id = await run("down", { c2: ["transport"] });
  const result = await gate("down --baseline base --min recall=1");
  expect(result).toMatchObject({ code: 3, failed: ["complete"], newCritical: [], broken: [] });
  expect(result.checks[0].detail).toContain(`recbench run --resume ${id}`);
  await run(
    "dark",
    cases(3, () => ["transport"]),
  );
  expect((await gate("dark --baseline base --min date_accuracy=1")).code).toBe(3);
});

test("a better run with a new critical error is called so, and the policy can let it pass", async () => {
  const { cwd, run, cli, gate } = setUp(12);
  await run(
    "base",
    cases(11, () => [CRITICAL]),
  );
  await run("next", { c12: [OTHER_CRITICAL] });
  const { code, stdout } = await cli("gate next --baseline base");
  expect(code).toBe(1);
  expect(stdout).toContain("Gate failed: better overall, with 1 new critical error\n");
  expect(stdout).toContain("critical errors from 11 to 1");
  expect(stdout).not.toContain("regression");
  expect((await gate("next --baseline base --max-new-critical 1")).code).toBe(0);
  expect((await gate("next --baseline base --max-new-critical 1 --max critical=0")).code).toBe(1);
  expect(await gate("next --baseline base --accept c12/natrium=smudged")).toMatchObject({
    code: 0,
    accepted: [{ caseId: "c12", label: "Natrium", reason: "smudged" }],
  });
  expect(await gate("next --baseline base --accept c11/Natrium=smudged")).toMatchObject({
    code: 1,
    warnings: [expect.stringContaining('"Natrium" in c11 fits no critical error')],
  });
  expect((await cli("gate next --baseline base --accept c12/Natrium=")).code).toBe(2);

  const verdict = async (policy, options = {}) => {
    const workspace = await openWorkspace(cwd, { config: { gate: policy } });
    return (await gateRun(workspace, "next", { baseline: "base", ...options })).verdict;
  };
  const exception = { case: "c12", row: "Natrium", reason: "smudged" };
  expect(await verdict({ accept: [{ ...exception, kind: "power-of-ten" }] })).toBe("pass");
  expect(await verdict({ accept: [{ ...exception, kind: "comparator" }] })).toBe("regression");
  expect(await verdict([{ maxNewCritical: 1 }, { eval: "loinc", min: { x: 1 } }])).toBe("pass");
  expect(await verdict({ dataset: "other", maxNewCritical: 1 })).toBe("regression");
  expect(await verdict({ maxNewCritical: 1 }, { policy: { maxNewCritical: 0 } })).toBe(
    "regression",
  );
  await expect(verdict({ maxCritical: 1 })).rejects.toThrow(/recbench.config.ts.*maxCritical/);
  await expect(verdict({ accept: [{ ...exception, reason: " " }] })).rejects.toThrow(/reason/);
});

test("cost, latency, dates and diagnostics take limits, and what is unknown never passes", async () => {
  const dated = ROWS.map((row) => ({ ...row, date: "2024-03-01" }));
  const { cwd, run, cli, gate } = setUp(2, dated);
  await run("base");
  await run("dear", { c1: [ROWS] }, { costUsd: 1 });
  await run("unpriced", {}, { costUsd: null });
  await cli("gate base --save-baseline b.json");
  expect(await gate("dear --baseline b.json")).toMatchObject({
    code: 0,
    warnings: [expect.stringContaining("cost rose from $0.0100 to $1.00")],
  });
  for (const [flags, code] of [
    ["dear --baseline b.json --max cost=2x", 1],
    ["dear --baseline b.json --max cost=100x", 0],
    ["dear --max cost=0.5", 1],
    ["dear --max cost=1,latency=60,latency_p50=60", 0],
    ["unpriced --max cost=100", 1],
    ["dear --min date_accuracy=0.6", 1],
    ["dear --min date_accuracy=0.5", 0],
    ["dear --min box_iou=0", 1],
    ["dear --min date_accuracy=95", 2],
    ["dear --min cost=1", 2],
    ["dear --max recall=1", 2],
    ["dear --max cost=2x", 2],
    ["dear --max cost=$2", 2],
  ]) {
    expect.soft((await cli(`gate ${flags}`)).code, flags).toBe(code);
  }
  expect((await cli("gate dear --max cost=0.5")).stdout).not.toContain("regression");

  const saved = JSON.parse(readFileSync(join(cwd, "b.json"), "utf8"));
  const rewritten = (more) => ({
    ...saved,
    cases: saved.cases.map((one) => ({ ...one, ...more })),
  });
  writeFiles(cwd, {
    "quick.json": rewritten({ latencyMs: -1 }),
    "old.json": rewritten({ costUsd: undefined }),
  });
  expect((await gate("dear --baseline quick.json --max latency=2x")).code).toBe(1);
  expect((await gate("dear --baseline old.json --max cost=200x")).checks.at(-1)).toMatchObject({
    passed: false,
    detail: expect.stringContaining("Save a new one"),
  });
  expect((await cli("compare base dear")).stdout).toMatch(/Cost\/case +Latency p50[\s\S]*\$1\.00/);
});

test("the gate names its run, and says if that is replayed or partial", async () => {
  const { run, cli } = setUp(3);
  await run("ours", {}, { version: "1" });
  expect((await cli("gate ours --min recall=1")).stdout).not.toMatch(/cache|only part/);
  const id = await run("ours", {}, { version: "1", limit: 2 });
  const { stdout } = await cli("gate ours --min recall=1");
  expect(stdout).toMatch(new RegExp(`run ${id} of \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d UTC`));
  expect(stdout).toContain("2 of its 2 cases came from the cache");
  expect(stdout).toContain("only part of the dataset. Not checked (1 case): c3.");
});

test("an older run never passes in the place of a newer one", async () => {
  const { cwd, run, cli } = setUp(1);
  const old = await run("ours");
  const gate = (reference) => cli(`gate ${reference} --min recall=1`);
  await run("ours", { c1: [[]] }, { strategies: ["one", "two"] });
  expect(await gate("ours")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"ours-two", "ours-one"'),
  });
  expect((await gate("ours-one")).code).toBe(1);

  await run("one");
  await run(undefined, { c1: [[]] });
  expect((await gate("one")).code).toBe(1);

  await run("ours");
  const newest = await run("ours", { c1: [[]] });
  const metadata = `results/${newest}/metadata.json`;
  for (const damage of [
    () => writeFiles(cwd, { [metadata]: "{" }),
    () => rmSync(join(cwd, metadata)),
  ]) {
    damage();
    for (const reference of ["ours", "latest"]) {
      expect(await gate(reference)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(newest),
      });
    }
  }
  expect((await gate(old)).code).toBe(0);
});
