import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  deleteDataset,
  deleteRuns,
  openWorkspace,
  removeCases,
  renameDataset,
  renameRun,
} from "../../src/index.ts";
import { RemoteDataset } from "../../src/langfuse/datasets/remote-dataset.ts";
import { listCachedStages } from "../../src/runner/stage-cache.ts";
import { writeCacheFile } from "../../src/store/cache-file.ts";
import { acquireLock } from "../../src/store/file-lock.ts";
import { sha256 } from "../../src/store/hash.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { cases, ROWS, toyWorkspace } from "../support/toy-workspace.ts";

const rowsOf = (value: string) => [{ name: "Ferritin", value }];

function filesHolding(directory: string, text: string) {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path, "latin1").includes(text))
    .map((path) => path.slice(directory.length + 1));
}

test("a removed document leaves its values only where the command says", async () => {
  const secret = { parameters: rowsOf("4711.5") };
  const { cwd, cli, json, read, write, calls } = toyWorkspace(
    { a: { rows: secret.parameters }, b: {} },
    {
      "datasets/d/a.truth.json": secret,
      [`datasets/d/.history/${sha256("a").slice(0, 16)}/1`]: secret,
    },
  );
  write({ "datasets/uploads/scan.pdf": read("datasets/d/a.pdf") });
  const [run] = (await json("run --dataset d --strategy cached")).runs;
  await json("extract datasets/d/a.pdf --strategy cached:delay=1");
  await cli("gate latest --save-baseline baseline.json");

  const unasked = await cli("dataset remove d --case a");
  expect(unasked.code).toBe(2);
  expect(unasked.stderr).toMatch(/a\.pdf, a\.truth\.json.*2 cache entries.*Add --yes/s);
  expect(existsSync(join(cwd, "datasets/d/a.pdf"))).toBe(true);

  expect(await json("dataset remove d --case a --yes")).toMatchObject({
    done: true,
    runs: [run.id],
    copies: [{ dataset: "uploads", caseId: "scan" }],
    files: ["baseline.json"],
  });
  expect(filesHolding(cwd, "4711.5").sort()).toEqual([
    "baseline.json",
    "datasets/uploads/scan.pdf",
    `results/${run.id}/raw-results.jsonl`,
  ]);
  await json("run --dataset d --strategy cached");
  expect(calls().filter((name) => name === "b.pdf")).toHaveLength(1);
});

test("of an older release's cache, only what is known to be another document's stays", async () => {
  const { cwd, json, write } = toyWorkspace(
    { a: { rows: rowsOf("4711.5") }, b: { rows: rowsOf("1002.5") }, c: { rows: rowsOf("1003.5") } },
    { "datasets/e/drafted.pdf": { rows: rowsOf("1004.5") } },
  );
  await json("run --dataset d --strategy cached --case a --case b");
  await json("run --dataset d --strategy cached --case c --name deleted");
  await json("extract datasets/d/a.pdf --strategy cached:delay=1");
  await json("dataset draft e --strategy cached");
  const workspace = await openWorkspace(cwd);
  for (const { path, outcome } of [...listCachedStages(workspace)]) writeCacheFile(path, [outcome]);
  write({ ".cache/stages/00/.torn.tmp": '{"value":"4711.5"' });

  await deleteRuns(workspace, ["deleted"]);
  const { effects } = await removeCases(workspace, "d", ["a"]);
  expect(effects.at(-1)).toMatch(/^2 cache entries of an older release.*\$0\.01/);
  const kept = (value: string) => filesHolding(join(cwd, ".cache/stages"), value).length;
  expect(["4711.5", "1002.5", "1003.5", "1004.5"].map(kept)).toEqual([0, 1, 1, 1]);
});

test("a removed case stays in a run's score, or the run says that it dropped out", async () => {
  const { cwd, json, write } = toyWorkspace(
    { good: {}, bad: { rows: [] } },
    { "datasets/d/late.pdf": { rows: [] } },
  );
  await json("run --dataset d --strategy echo --include-unlabelled");
  write({ "datasets/d/late.truth.json": { parameters: ROWS } });
  await removeCases(await openWorkspace(cwd), "d", ["bad", "late"]);
  const [run] = (await json("report latest")).runs;
  expect(run).toMatchObject({ removed: 2, scores: { composite: 0.5 } });
  expect(run.warnings.join()).toContain("may flatter the run (1 case): late");
});

test("runs are renamed and deleted by any name, but never by one that fits several", async () => {
  const { cwd, cli, json, write, read } = toyWorkspace(cases(2, () => ({})));
  const [full] = (await json("run --dataset d --strategy echo")).runs;
  const [trial] = (await json("run --dataset d --strategy echo --limit 1")).runs;
  write({ "results/torn/metadata.json": "{" });
  const ambiguous = await cli("runs delete echo --yes");
  expect([ambiguous.code, ambiguous.stderr]).toEqual([2, expect.stringContaining("fits several")]);
  expect((await cli(`runs rename ${full.id} latest --yes`)).code).toBe(2);

  const workspace = await openWorkspace(cwd);
  const lock = await acquireLock(join(cwd, "results", trial.id), "writer", 0);
  await expect(deleteRuns(workspace, ["torn", trial.id])).rejects.toThrow(/still running.*Cancel/);
  await expect(deleteDataset(workspace, "d")).rejects.toThrow("still running");
  lock?.release();
  const declined = await deleteRuns(workspace, ["echo (1 case)"], { confirm: () => false });
  expect(declined).toMatchObject({ done: false, runs: [trial.id] });

  await json(`runs rename ${full.id} kept --yes`);
  expect((await json("runs delete echo torn --yes")).runs).toEqual([trial.id, "torn"]);
  expect(readdirSync(join(cwd, "results")).sort()).toEqual([full.id, "runs.jsonl"]);
  expect(JSON.parse(read("results/runs.jsonl")).name).toBe("kept");
  const [scores = ""] = readdirSync(join(cwd, ".cache/scores"));
  expect(readdirSync(join(cwd, ".cache/scores", scores))).toEqual([full.id]);
});

test("runs and the name in Langfuse follow a renamed dataset, and a stopped run resumes", async () => {
  const { cwd, cli, json, write } = toyWorkspace(
    cases(2, () => ({})),
    {
      "experiments/one.ts": 'export default { datasets: ["d"] };',
      "datasets/Taken/a.pdf": "a",
    },
  );
  const [{ id }] = (
    await json("run --dataset d --strategy priced --max-cost 0.005 --concurrency 1", 3)
  ).runs;
  const sent = { experiments: [], traces: {}, superseded: [], scores: {} };
  write({
    [`results/${id}/langfuse.json`]: { baseUrl: "http://127.0.0.1", projectId: "p", ...sent },
  });
  expect((await cli("dataset rename d taken --yes")).stderr).toContain('"Taken" already');
  expect(await json("dataset rename d new --yes")).toMatchObject({
    runs: [id],
    files: ["experiments/one.ts"],
  });
  expect(RemoteDataset.nameOf(join(cwd, "datasets/new"))).toBe("d");
  const [resumed] = (await json("run --resume priced")).runs;
  expect(resumed).toMatchObject({ id, dataset: "new", status: "complete", warnings: [] });
});

test("no folder outside datasets/ is touched, and a link loses only itself", async () => {
  const outside = temporaryDirectory({ "a.pdf": "a" });
  const line = (id: string) => `{ "id": "${id}",  "input": {"name": "${id}"} }\r\n`;
  const { cwd, json, read } = toyWorkspace(
    {},
    {
      "datasets/lines/cases.jsonl": line("x") + line("y") + line("z"),
      "datasets/photos/two/page-1.png": "1",
      "datasets/photos/two/page-2.png": "2",
      "datasets/broken/a.pdf": "1",
      "datasets/broken/a.png": "2",
    },
  );
  symlinkSync(outside, join(cwd, "datasets/linked"));
  const workspace = await openWorkspace(cwd);
  for (const name of [outside, "", ".", "..", "../datasets", "photos/two"]) {
    await expect(deleteDataset(workspace, name)).rejects.toThrow("There is no dataset");
    await expect(renameDataset(workspace, name, "moved")).rejects.toThrow("There is no dataset");
  }
  await expect(renameDataset(workspace, "lines", "../moved")).rejects.toThrow("cannot name");
  await expect(removeCases(workspace, "lines", ["x", "nope"])).rejects.toThrow('no case "nope"');

  await removeCases(workspace, "lines", ["y"]);
  expect(read("datasets/lines/cases.jsonl")).toBe(line("x") + line("z"));
  await removeCases(workspace, "photos", ["two"]);
  expect(readdirSync(join(cwd, "datasets/photos"))).toEqual([]);
  await deleteDataset(workspace, "broken");
  expect((await json("dataset delete datasets/linked/ --yes")).effects[0]).toContain("The link");
  expect(readdirSync(join(cwd, "datasets")).sort()).toEqual(["lines", "photos"]);
  expect(readdirSync(outside)).toEqual(["a.pdf"]);
});

test("an answer that arrives after its document was removed is not cached", async () => {
  const { cwd, start, calls, write } = toyWorkspace({});
  const reply = { rows: rowsOf("4711.5") };
  write({
    "datasets/d/a.pdf": reply,
    "recbench.config.ts": `
      import { appendFileSync, existsSync } from "node:fs";
      import { setTimeout as sleep } from "node:timers/promises";
      import { defineStrategy } from "recognize-benchmark";
      async function run({ paths }) {
        appendFileSync("calls.log", "called");
        while (existsSync(paths[0])) await sleep(20);
        return { parameters: [{ name: "Ferritin", value: String(4711 + 0.5) }] };
      }
      export default { strategies: [defineStrategy({ id: "slow", version: "1", run })] };`,
  });
  const drafting = start("dataset draft d --strategy slow");
  await expect.poll(calls, { timeout: 30_000 }).toHaveLength(1);
  await removeCases(await openWorkspace(cwd), "d", ["a"]);
  await drafting.finished;
  expect(filesHolding(cwd, "4711.5")).toEqual([]);
});

test("an experiment resumes after one of its runs was renamed", async () => {
  const experiment = { id: "e", datasets: ["d"], strategies: ["echo"], repeats: 1 };
  const { cwd, cli } = toyWorkspace(
    { a: {} },
    { "e.ts": `export default ${JSON.stringify(experiment)};` },
  );
  expect((await cli("experiment e.ts")).stderr).toContain("Stored 1 run");
  await renameRun(await openWorkspace(cwd), "latest", "chosen");
  expect(await cli("experiment e.ts --resume")).toMatchObject({ code: 0 });
});
