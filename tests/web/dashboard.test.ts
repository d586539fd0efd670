import { expect, onTestFinished, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { startServer } from "../../src/server/start-server.ts";
import { eventually, openPage } from "../support/browser.ts";
import { runCliJson, startCli } from "../support/cli.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { serveWorkspace } from "../support/server.ts";
import { writeFiles } from "../support/temporary-directory.ts";
import { cases, toyWorkspace } from "../support/toy-workspace.ts";
import { BOTH, FIRST, leaderboardOf, SECOND, scoredWorkspace } from "./scored-workspace.ts";

const WAITING_STRATEGY = `
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineConfig, defineStrategy } from "recognize-benchmark";

async function run(document) {
  while (document.name === "b.pdf" && !existsSync("go")) await sleep(50);
  return { parameters: [{ name: "Hb", value: "13" }] };
}
export default defineConfig({ strategies: [defineStrategy({ id: "waiting", run })] });
`;

test("an empty workspace says what to do, and a run from the CLI appears with its progress", async () => {
  const { url, directory } = await serveWorkspace();
  const page = await openPage(url);
  await page.getByRole("link", { name: "Run a document" }).waitFor();

  const truth = { parameters: [{ name: "Hb", value: "13" }] };
  writeFiles(directory, {
    "recbench.config.ts": WAITING_STRATEGY,
    ...{ "datasets/d/a.pdf": "a", "datasets/d/a.truth.json": truth },
    ...{ "datasets/d/b.pdf": "b", "datasets/d/b.truth.json": truth },
  });
  const cli = startCli(["run", "--dataset", "d", "--strategy", "waiting"], { cwd: directory });
  try {
    await eventually(() => page.getByLabel("Running now").textContent()).toMatch(/waiting.*1 of 2/);
    expect(await leaderboardOf(page)).toEqual([]);
  } finally {
    writeFiles(directory, { go: "" });
    await cli.finished;
  }
  await eventually(() => leaderboardOf(page)).toEqual(["waiting 1.000"]);
  expect(await page.getByLabel("Running now").count()).toBe(0);
});

test("switches rescore as the CLI does and survive a reload, and any two runs compare", async () => {
  const { url, directory, score } = await scoredWorkspace(cases(7, () => BOTH));
  await score(
    "dots",
    cases(7, () => [{ ...FIRST, value: "5.3" }, SECOND]),
    { modelsAnswered: ["acme/reader-2"] },
  );
  await score(
    "units",
    cases(7, () => [{ ...FIRST, unit: "mg/l" }, SECOND]),
  );
  const page = await openPage(url);
  await eventually(() => leaderboardOf(page)).toEqual(["dots 1.000", "units 0.850"]);
  for (const table of ["Leaderboard", "Cases by run"]) {
    expect(await page.getByRole("region", { name: table }).textContent()).toContain(
      "acme/reader-2",
    );
  }
  await page.getByText("The ranking does not change under clinical").waitFor();

  await page.getByRole("button", { name: "Switches" }).click();
  await page.getByLabel("Read a comma as a dot").uncheck();
  const { leaderboard } = await runCliJson(
    ["report", "--dataset", "d", "--switch", "valueDecimalComma=off"],
    { cwd: directory },
  );
  const expected = leaderboard.rows.map(
    (row: any) => `${row.label} ${row.scores.composite.toFixed(3)}`,
  );
  expect(expected).toEqual(["units 0.850", "dots 0.800"]);
  await eventually(() => leaderboardOf(page)).toEqual(expected);
  await page.reload();
  await eventually(() => leaderboardOf(page)).toEqual(expected);

  await page.getByRole("link", { name: "History" }).click();
  await eventually(() =>
    page.getByRole("region", { name: "Scores over time" }).locator("circle").count(),
  ).toBe(2);
  await page.getByLabel("Tick dots").check();
  await page.getByLabel("Tick units").check();
  await page.getByRole("button", { name: "Compare two" }).click();
  await eventually(() => page.getByLabel("Verdict").textContent()).toMatch(
    /units is better than dots.*7 rows fixed, 7 broken/,
  );
  await page.getByLabel("Broken in B").getByRole("link").first().click();
  await eventually(() => page.locator('.row-diff [aria-current="true"]').textContent()).toContain(
    "mg/l",
  );
  expect(page.url()).toContain("switch.valueDecimalComma=false");

  await page.goBack();
  await page.getByLabel("Patterns fixed in B").getByText('"," is read as "."').waitFor();
  await page.getByRole("link", { name: "Errors" }).click();
  await eventually(() => page.getByRole("status").textContent()).toMatch(/^7 errors/);
  await page.getByLabel("Case", { exact: true }).fill("c3");
  await page.getByRole("region", { name: "Errors (1)" }).waitFor();
  const sheet = await page.getByRole("link", { name: "Download CSV" }).getAttribute("href");
  expect((await (await fetch(url + sheet)).text()).trim().split("\n")).toHaveLength(2);
  await page.getByRole("region", { name: "Patterns (1)" }).getByRole("link").first().click();
  await eventually(() => page.locator('.row-diff [aria-current="true"]').textContent()).toContain(
    "mg/l",
  );
});

test("an experiment's runs are grouped, and ranked with their repeats pooled", async () => {
  const { url, score } = await scoredWorkspace({ a: BOTH });
  await score("alone", { a: BOTH });
  const runs = [
    ["fast", 1, BOTH],
    ["fast", 2, []],
    ["slow", 1, BOTH],
    ["slow", 2, BOTH],
  ] as const;
  for (const [label, repeat, rows] of runs) {
    const experiment = { id: "speed", execution: "x1", label, repeat, varied: { mode: label } };
    await score(`exp-${label}-${repeat}`, { a: [...rows] }, { experiment });
  }
  const page = await openPage(`${url}/?tab=history`);
  const lines = page.locator(".history tbody tr");
  await eventually(() => lines.first().textContent()).toContain("4 runs of 2 configurations");
  expect(await lines.count()).toBe(2);
  await page.getByRole("button", { name: "Experiment speed" }).click();
  expect(await lines.count()).toBe(6);
  await page.getByRole("link", { name: "Rank its configurations" }).click();
  await eventually(() => leaderboardOf(page)).toEqual(["slow 1.000", "fast 0.500"]);
});

test("a broken run, a broken label and a bad address hide nothing else", async () => {
  const { url, score, write } = await scoredWorkspace({ a: BOTH, b: BOTH });
  await score("sound", { a: BOTH, b: [FIRST] });
  write({
    "results/torn/metadata.json": "{",
    "datasets/d/a.truth.json": "{",
    "datasets/d/b.truth.json": { parameters: [FIRST] },
  });
  const page = await openPage(url);
  await eventually(() => leaderboardOf(page)).toEqual(["sound 1.000"]);
  const warnings = (await page.getByLabel("Warnings").allTextContents()).join();
  expect(warnings).toContain("The run torn cannot be read");
  expect(warnings).toContain("a.truth.json");

  await page.goto(`${url}/?comparator=lenient`);
  await page.getByText('There is no comparator "lenient"').waitFor();
  await page.getByRole("link", { name: "Reset this view" }).click();
  await eventually(() => leaderboardOf(page)).toEqual(["sound 1.000"]);
});

test("History joins a pipeline's versions, marks failures, and the top bar keeps the view", async () => {
  const { url, score } = await scoredWorkspace({ a: BOTH, b: BOTH });
  const version = (number: number) => ({
    name: undefined,
    strategy: `mine:version=${number}`,
    options: { version: number },
  });
  await score("one", { a: BOTH, b: BOTH }, version(1));
  const failing = await score("two", { a: BOTH }, version(2));
  const elsewhere = await score(
    "other",
    { a: BOTH },
    { dataset: "gone", datasetPath: "datasets/gone" },
  );
  const page = await openPage(
    `${url}/?eval=recognition&dataset=datasets/d&comparator=strict&tab=history`,
  );
  const chart = page.getByRole("region", { name: "Scores over time" });
  await eventually(() => chart.locator(".legend > span").allTextContents()).toEqual(["● mine"]);
  expect(await page.locator(".history tbody tr").first().textContent()).toMatch(
    /with failures0\.5001 failed/,
  );
  await chart.getByRole("link", { name: "mine:version=2" }).locator("circle").click();
  await page.waitForURL(`**/review/${failing}?*comparator=strict*`);

  const link = (name: string) =>
    page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name });
  await eventually(() => link("Run").getAttribute("href")).toBe("/run?eval=recognition&dataset=d");
  await link("Annotate").click();
  await page.waitForURL("**/annotate/d");
  expect(await link("Review").getAttribute("href")).not.toContain(elsewhere);
  await link("Dashboard").click();
  await page.getByText("under the strict comparator").waitFor();
  expect(await leaderboardOf(page)).toEqual(["mine:version=1 1.000", "mine:version=2 0.500"]);
});

test("a switch out of range and weights that are all 0 are refused aloud", async () => {
  const { url, score } = await scoredWorkspace({ a: BOTH });
  await score("one", { a: BOTH });
  const page = await openPage(url);
  await page.getByRole("button", { name: "Switches" }).click();
  const field = (name: string) => page.getByRole("spinbutton", { name });
  await field("Least similarity").fill("90");
  expect(await page.getByRole("alert").textContent()).toBe(
    "Give a number from 0 to 1. The scores still use 0.8.",
  );
  await field("Least similarity").fill("0,9");
  await page.getByText("nameThreshold=0.9").waitFor();
  for (const name of ["Value", "Unit", "Range", "Page"]) await field(name).fill("0");
  expect(await page.getByRole("alert").textContent()).toContain("The weights are all 0");
  expect(await leaderboardOf(page)).toEqual(["one 1.000"]);
});

test("a cached or half-finished run says so beside its score and cost", async () => {
  const { cwd } = toyWorkspace({ a: {}, b: {} });
  const cli = cliIn(cwd);
  await cli("run --dataset d --strategy cached --name first");
  await cli("run --dataset d --strategy cached --name again");
  await cli("run --dataset d --strategy priced --name half --max-cost 0.01 --concurrency 1");
  const ids = (await cli("list runs --json")).json().map(({ id }: any) => id);
  const { url, close } = await startServer(await openWorkspace(cwd), { port: 0 });
  onTestFinished(close);
  const page = await openPage(`${url}/?runs=${ids}`);
  const caveats = (table: string, name: string) =>
    page
      .locator(`${table} tbody tr`, { has: page.getByRole("link", { name, exact: true }) })
      .locator("td:has(.caveats)")
      .allTextContents();
  for (const table of [".leaderboard", ".history"]) {
    await eventually(() => caveats(table, "first")).toEqual(["1.000", "$0.0100"]);
    expect(await caveats(table, "again")).toEqual(["1.000", "$0.01002 cached"]);
    expect(await caveats(table, "half")).toEqual(["0.5001 not run", "$0.0100on 1 of 2"]);
    await page.getByRole("link", { name: "History" }).click();
  }
});
