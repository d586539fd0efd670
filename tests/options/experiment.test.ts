import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliIn } from "../support/cli-in-process.ts";
import { startLangfuse } from "../support/stand-ins/langfuse.ts";
import { ROWS, toyWorkspace } from "../support/toy-workspace.ts";

const tagged = { tags: ["cbc"], parameters: ROWS };

function setUp(env = {}) {
  const workspace = toyWorkspace(
    { a: {}, b: {}, c: {}, d: {} },
    {
      ...Object.fromEntries([..."bcd"].map((id) => [`datasets/d/${id}.truth.json`, tagged])),
      ...{ "datasets/e/a.pdf": "other", "datasets/e/a.truth.json": tagged },
    },
  );
  const cli = cliIn(workspace.cwd, env);
  function experiment(keys: object, flags = "") {
    workspace.write({ "x.json": { id: "X", datasets: ["d"], strategies: ["priced"], ...keys } });
    return cli(`experiment x.json --no-images ${flags}`.trim());
  }
  return { ...workspace, experiment };
}

test("each key of the file and each flag has its effect", async () => {
  const { experiment, calls, cwd } = setUp();
  const keys = {
    description: "Which is it?",
    strategies: [{ strategy: "cached", label: "mine", options: { delay: 1 } }],
    tags: ["cbc"],
    limit: 2,
    comparator: "strict",
    plot: ["recall"],
  };
  const flags = "--out x.html --concurrency 1 --timeout 7 --retries 1 --no-cache --json";
  const { runs, charts } = (await experiment(keys, flags)).json();
  expect(calls()).toEqual(["b.pdf", "c.pdf"]);
  expect(charts.map(({ title }: any) => title)).toContain("Recall by strategy");
  expect(
    JSON.parse(readFileSync(join(cwd, "results", runs[0].id, "metadata.json"), "utf8")),
  ).toMatchObject({
    name: "exp-X-mine-run1",
    options: { delay: 1 },
    settings: { concurrency: 1, timeoutMs: 7000, retries: 1, cache: false },
  });
  expect(readFileSync(join(cwd, "x.html"), "utf8")).toMatch(/"preset":"strict".*Which is it\?/);
  expect(existsSync(join(cwd, "results/exp-X.html"))).toBe(false);

  expect((await experiment({ maxCost: 0.01 }, "--concurrency 1")).code).toBe(3);
  expect((await experiment({ maxCost: 0.01 }, "--concurrency 1 --max-cost 1")).code).toBe(0);

  const generate = { count: 2, seed: 3, language: ["de", "hu", "en"] };
  const ranges = { eval: "range", strategies: ["local"], datasets: [{ name: "r", generate }] };
  const generated = await experiment(ranges, "--json");
  expect(generated.json().runs).toMatchObject([{ eval: "range", cases: 2 }]);
  expect(generated.stderr).toContain("Warning: No case has the language en.");
  await cliIn(cwd)("generate same --eval range --count 2 --seed 3 --language de,hu");
  const [own, same] = ["r", "same"].map((name) =>
    readFileSync(join(cwd, "datasets", name, "cases.jsonl"), "utf8"),
  );
  expect(own).toBe(same);
  expect((await experiment({ ...ranges, eval: "loinc" }, "--resume")).stderr).toContain(
    "differ in the eval",
  );
  const reseeded = [{ name: "r", generate: { ...generate, seed: 4 } }];
  expect((await experiment({ ...ranges, datasets: reseeded }, "--resume")).stderr).toContain(
    'differ in the dataset "r"',
  );
});

test("a resume pays for no case that the file now leaves out, and names those it adds", async () => {
  const { experiment, calls } = setUp();
  const begun = { limit: 3 };
  await experiment(begun, "--max-cost 0.01 --concurrency 1");
  const paid = calls();
  for (const [change, what] of [
    [{ limit: 2 }, "the limit"],
    [{ tags: ["cbc"] }, "the tags"],
    [{ datasets: ["e"] }, 'the dataset "e"'],
  ] as const) {
    expect
      .soft(await experiment({ ...begun, ...change }, "--resume"))
      .toMatchObject({ code: 2, stderr: expect.stringContaining(`differ in ${what}.`) });
  }
  expect(calls()).toEqual(paid);
  expect((await experiment(begun, "--resume --dry-run")).stderr).not.toContain("leaves out");
  expect(await experiment({}, "--resume")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('leaves out 1 more case of "d"'),
  });
});

test("--no-langfuse overrules the config", async () => {
  const langfuse = await startLangfuse();
  const { experiment, write } = setUp(langfuse.environment);
  write({ "recbench.config.ts": "export default { langfuse: true };" });
  const ranges = { eval: "range", strategies: ["local"], datasets: [{ name: "r", generate: {} }] };
  await experiment(ranges, "--no-langfuse");
  expect(langfuse.requests).toEqual([]);
  await experiment(ranges);
  expect(langfuse.roots()).toHaveLength(1);
});
