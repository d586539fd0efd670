import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { createRandom } from "../../src/core/random.ts";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { startServer } from "../../src/server/start-server.ts";
import { builtCommand } from "../support/cli.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { cases, POTASSIUM, ROWS, toyWorkspace } from "../support/toy-workspace.ts";

const LABEL_WRITER = [
  "--import",
  "tsx",
  fileURLToPath(new URL("label-writer.mjs", import.meta.url)),
];
const hasShellLimits = process.platform !== "win32";

const newTruthFile = () =>
  join(temporaryDirectory({ "a.truth.json": { mine: 1, parameters: [] } }), "a.truth.json");
const readTruth = (path: string) => JSON.parse(readFileSync(path, "utf8"));

/** A limit on file size fails a write half-way, as a full disk does, and needs no privileges. */
function onFullDisk(cwd: string, ...args: string[]) {
  return spawnSync("sh", ["-c", 'ulimit -f 24; exec "$@"', "sh", process.execPath, ...args], {
    cwd,
    encoding: "utf8",
  });
}

test("a label save that is killed at a random moment loses no earlier save", async () => {
  const path = newTruthFile();
  const random = createRandom("label saves");
  for (let round = 0; round < 6; round++) {
    const writer = spawn(process.execPath, [...LABEL_WRITER, path, "100000"]);
    const output: Buffer[] = [];
    writer.stdout.on("data", (chunk) => output.push(chunk));
    await once(writer.stdout, "data");
    await sleep(random.between(0, 40));
    writer.kill("SIGKILL");
    await once(writer, "close");
    const acknowledged = Number(output.join("").trim().split("\n").at(-1));
    expect(readTruth(path).parameters.length).toBeGreaterThanOrEqual(acknowledged);
  }
  expect(readTruth(path).mine).toBe(1);
});

test("processes that save one label at once lose no update", async () => {
  const path = newTruthFile();
  await Promise.all(
    [1, 2, 3].map(() => once(spawn(process.execPath, [...LABEL_WRITER, path, "15"]), "close")),
  );
  expect(readTruth(path).parameters).toHaveLength(45);
});

test("a run that is killed at random moments ends with each case once, as if unbroken", async () => {
  const workspace = toyWorkspace(cases(150, (index) => (index % 3 ? {} : { rows: [POTASSIUM] })));
  const random = createRandom("runs");
  let command = "run --dataset d --strategy cached:delay=40 --concurrency 2";
  for (let round = 0; round < 4; round++) {
    const before = workspace.calls().length;
    const { child, finished } = workspace.start(command);
    await vi.waitFor(() => expect(workspace.calls().length).toBeGreaterThan(before), {
      timeout: 60_000,
      interval: 5,
    });
    await sleep(random.between(0, 150));
    child.kill("SIGKILL");
    await finished;
    command = "run --resume latest";
  }
  const [run] = (await workspace.json("run --resume latest --concurrency 16")).runs;
  expect(run).toMatchObject({ status: "complete", cases: 150, failed: 0, notRun: 0, warnings: [] });
  expect(run.scores.composite).toBeCloseTo(8 / 9, 10);
  expect(run.cost.totalUsd).toBeCloseTo(1.5);
  expect(workspace.calls().length).toBeLessThanOrEqual(150 + 4 * 2);
});

test.runIf(hasShellLimits)(
  "a full disk stops a run with a plain message, and it resumes",
  async () => {
    const workspace = toyWorkspace(cases(30, () => ({})));
    await workspace.cli("list runs");
    const { status, stderr } = onFullDisk(
      workspace.cwd,
      builtCommand(),
      ..."run --dataset d --strategy echo".split(" "),
    );
    expect(status).toBe(3);
    expect(stderr).toMatch(/raw-results\.jsonl: the disk is full.*run --resume/);
    const [run] = (await workspace.json("run --resume latest")).runs;
    expect(run).toMatchObject({ status: "complete", scores: { composite: 1 }, warnings: [] });
    expect(workspace.calls().length).toBeLessThan(40);
  },
);

test.runIf(hasShellLimits)("a full disk leaves a label as it was last saved", () => {
  const path = newTruthFile();
  const { stdout, stderr } = onFullDisk(".", ...LABEL_WRITER, path, "100");
  expect(stderr).toMatch(/Cannot write .*: the disk is full/);
  expect(readTruth(path).parameters).toHaveLength(stdout.trim().split("\n").length);
});

test("a cache whose files are cut short or altered is ignored", async () => {
  const workspace = toyWorkspace({ a: {}, b: {} });
  await workspace.cli("run --dataset d --strategy cached");
  const cache = join(workspace.cwd, ".cache");
  const files = readdirSync(cache, { recursive: true, encoding: "utf8" })
    .map((name) => join(cache, name))
    .filter((path) => statSync(path).isFile());
  for (const path of files) {
    const text = readFileSync(path, "utf8");
    writeFileSync(path, text.includes("Kalium") ? text.replace("5,3", "9,9") : text.slice(0, 90));
  }
  expect((await workspace.json("run --dataset d --strategy cached")).runs[0]).toMatchObject({
    cached: 0,
    scores: { composite: 1 },
  });
  expect((await workspace.json("list runs")).map(({ score }: any) => score)).toEqual([1, 1]);
});

test("input past a limit fails its own case by name", async () => {
  const workspace = toyWorkspace({
    fine: {},
    huge: {},
    rows: { rows: new Array(5001).fill(POTASSIUM) },
  });
  truncateSync(join(workspace.cwd, "datasets/d/huge.pdf"), 201_000_000);
  const messages = ({ runs }: any) => runs[0].items.map(({ error }: any) => error?.message);
  expect(messages(await workspace.json("run --dataset d --strategy echo"))).toEqual([
    undefined,
    expect.stringContaining("huge.pdf is 201 MB, over the limit of 200 MB"),
    expect.stringContaining("limit of 5000 rows"),
  ]);
  workspace.write({ "p/fine.json": { parameters: ROWS }, "p/huge.json": " ".repeat(20_000_001) });
  expect(messages(await workspace.json("score --dataset d --predictions p"))[1]).toMatch(
    /huge\.json is .* over the limit of 20 MB/,
  );
});

test("two CLIs and the server write runs and labels at once, and lose nothing", async () => {
  const workspace = toyWorkspace(cases(40, () => ({})));
  const { url, close } = await startServer(await openWorkspace(workspace.cwd), { port: 0 });
  onTestFinished(close);
  const call = async (method: string, path: string, body?: object) =>
    (await fetch(`${url}/api${path}`, { method, body: JSON.stringify(body) })).json();
  const command = "run --dataset d --strategy cached:delay=100";
  const programs = Promise.all([workspace.cli(command), workspace.cli(command)]);
  await vi.waitFor(() => expect(workspace.calls()).not.toEqual([]), { timeout: 60_000 });
  await call("POST", "/run", { dataset: "d", strategies: ["cached"] });
  const { revision } = await call("GET", "/datasets/d/cases/c40/label");
  const label = { expectedOutput: { parameters: [] } };
  await call("PUT", "/datasets/d/cases/c40/label", { label, baseRevision: revision });

  expect((await programs).map(({ code }) => code)).toEqual([0, 0]);
  const whole = { status: "complete", failed: 0, score: 39 / 40 };
  await vi.waitFor(
    async () => expect(await workspace.json("list runs")).toMatchObject([whole, whole, whole]),
    { timeout: 60_000 },
  );
  expect(workspace.read("results/runs.jsonl").trim().split("\n")).toHaveLength(3);
});
