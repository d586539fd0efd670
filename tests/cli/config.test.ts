import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { resolveStrategy } from "../../src/runner/resolve-strategy.ts";
import { runCli, runCliJson } from "../support/cli.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { POTASSIUM, SODIUM, toyWorkspace } from "../support/toy-workspace.ts";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("the documented example eval runs, reports and gates like a built-in one", async () => {
  const example = read("examples/specimen-eval.config.ts");
  const guide = read("docs/custom-evals.md");
  expect(guide).toContain(example);
  const cwd = temporaryDirectory({
    "recbench.config.ts": example,
    "datasets/headings/cases.jsonl": /```jsonl\n([^`]+)/.exec(guide)![1],
  });
  const { runs, slices } = await runCliJson(
    "run --eval specimen --dataset headings --strategy keywords".split(" "),
    { cwd },
  );
  expect(runs[0]).toMatchObject({ outcomes: { correct: 2, abstained: 1 }, cost: { totalUsd: 0 } });
  expect(slices.find(({ value }: any) => value === "hu").runs[runs[0].id].abstained).toBe(1);
  expect((await runCli(["gate", "latest", "--min", "accuracy=0.9"], { cwd })).code).toBe(1);
});

test("init writes a config that loads, and overwrites nothing", async () => {
  const cwd = temporaryDirectory({
    ".env": "OPENAI_API_KEY=mine\n",
    ".gitignore": "/.cache\r\n.env\n",
  });
  const { stdout, stderr } = await runCli(["init"], { cwd });
  expect(stdout).toMatch(/Kept your .*\.env/);
  expect(stderr).toContain(".gitignore does not list results/, datasets/uploads/.");
  const strategies = await runCliJson(["list", "strategies"], { cwd });
  const find = (id: string) => strategies.find((strategy: any) => strategy.id === id);
  expect(find("german-ocr")).toMatchObject({ ready: true, family: "local" });
  expect(find("p2")).toMatchObject({ ready: false, missingKeys: ["DATALAB_API_KEY"] });
});

test("weights in the config change the composite", async () => {
  const workspace = toyWorkspace(
    { a: {} },
    { "recbench.config.ts": "export default { weights: { unit: 0 } }" },
  );
  const { runs } = await workspace.score("p", { a: [POTASSIUM, { ...SODIUM, unit: "g" }] });
  expect(runs[0].scores.composite).toBe(1);
});

test.each([
  ["export default {", "could not be loaded"],
  ["export default { strategies: [{ id: 'x' }] }", "strategies, row 1"],
  [
    "export default { strategies: [{ id: 'local', extends: 'local' }] }",
    'two strategies called "local"',
  ],
])("a broken config is named: %s", async (config, reason) => {
  const cwd = temporaryDirectory({ "recbench.config.ts": config });
  expect(await runCli(["list", "strategies"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(reason),
  });
});

test("a preset with an option outside its options does not run on the defaults", async () => {
  const config: any = { strategies: [{ id: "mine", extends: "vision", model: "openai/gpt-4o" }] };
  const workspace = await openWorkspace(temporaryDirectory(), { config });
  await expect(resolveStrategy(workspace, "recognition", "mine")).rejects.toThrow(
    '"mine" has model outside its "options"',
  );
  expect((await resolveStrategy(workspace, "recognition", "vision")).id).toBe("vision");
});
