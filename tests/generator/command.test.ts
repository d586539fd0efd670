import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runCli, runCliJson, startCli } from "../support/cli.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

test("generate writes a dataset that a strategy can be scored on", async () => {
  const cwd = temporaryDirectory();
  const flags = [
    "--pages",
    "1,2",
    "--params-per-page",
    "10",
    "--language",
    "de",
    "--layout",
    "grid",
  ];
  expect(await runCliJson(["generate", "sample", ...flags], { cwd })).toMatchObject({ cases: 2 });
  const truth = JSON.parse(readFileSync(join(cwd, "datasets/sample/2p-10pp.truth.json"), "utf8"));
  expect(truth).toMatchObject({ language: "de", kind: "digital", scenario: "2p-10pp" });
  expect(truth.parameters).toHaveLength(20);

  const { runs } = await runCliJson(["run", "--dataset", "sample", "--strategy", "local-text"], {
    cwd,
  });
  expect(runs[0]).toMatchObject({ cases: 2, failed: 0 });
  expect(runs[0].scores.recall).toBeGreaterThan(0.5);
});

test("a dataset is replaced only with --force, and never by a failed attempt", async () => {
  const cwd = temporaryDirectory({ "datasets/mine/a.truth.json": { parameters: [] } });
  const generate = (...flags: string[]) =>
    runCli(["generate", "mine", "--count", "1", ...flags], { cwd });
  const files = () => readdirSync(join(cwd, "datasets/mine")).sort();

  expect(await generate()).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect(await generate("--force", "--kind", "fax")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"fax"'),
  });
  expect(files()).toEqual(["a.truth.json"]);
  expect(await generate("--force")).toMatchObject({ code: 0 });
  expect(files()).toEqual([".dataset.json", "0001-en-digital.pdf", "0001-en-digital.truth.json"]);
});

test.skipIf(process.platform === "win32")(
  "an interrupted command leaves nothing behind",
  async () => {
    const cwd = temporaryDirectory();
    const { child, finished } = startCli(["generate", "large", "--count", "5000"], { cwd });
    await vi.waitFor(() => expect(readdirSync(join(cwd, "datasets"))).toHaveLength(1), 60_000);
    child.kill("SIGINT");
    expect(await finished).toMatchObject({ code: 130 });
    expect(readdirSync(join(cwd, "datasets"))).toEqual([]);
  },
);
