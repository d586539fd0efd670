import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { formatInterval, formatScore } from "../../src/report/wording.ts";
import { loadRuns } from "../../src/results/load-report.ts";
import { collectPictures } from "../../src/results/page-pictures.ts";
import { renderHtmlReport } from "../../src/results/render-html.ts";
import { eventually, openPage } from "../support/browser.ts";
import { cases, POTASSIUM, ROWS, SODIUM, toyWorkspace } from "../support/toy-workspace.ts";

type Toy = ReturnType<typeof toyWorkspace>;

async function openReport({ cwd, cli }: Toy, flags: string) {
  const { code, stderr } = await cli(`report ${flags} --out report.html`);
  expect(code, stderr).toBe(0);
  return openPage(pathToFileURL(join(cwd, "report.html")).href);
}

function leaderboardOf(page: Page) {
  return page
    .locator(".leaderboard tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [".run-name > span", "strong", ".bar-cell .small"].map(
          (part) => row.querySelector(part)?.textContent,
        ),
      ),
    );
}

async function leaderboardOfCli(toy: Toy, flags: string) {
  const report = await toy.json(`report ${flags}`);
  return report.leaderboard.rows.map(({ label, intervals }: any) => {
    const interval = intervals[report.eval.primaryScore];
    return [label, formatScore(interval.mean), formatInterval(interval)];
  });
}

async function generatedWorkspace() {
  const toy = toyWorkspace({});
  await toy.json("generate g --count 2 --kind digital --pages 1");
  await toy.json("run --dataset g --strategy local-text");
  return toy;
}

test("opens from disk, asks for nothing, and gives the CLI's numbers after each switch", async () => {
  const toy = toyWorkspace(cases(7, () => ({})));
  await toy.score(
    "dots",
    cases(7, () => [{ ...POTASSIUM, value: "5.3" }, SODIUM]),
  );
  await toy.score(
    "units",
    cases(7, (index) => (index < 3 ? [{ ...POTASSIUM, unit: "mmol/L" }, SODIUM] : ROWS)),
  );
  const page = await openReport(toy, "dots units");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.reload();

  const standard = await leaderboardOfCli(toy, "dots units");
  await eventually(() => leaderboardOf(page)).toEqual(standard);
  await page.getByText("The ranking does not change under clinical").waitFor();

  await page.getByRole("button", { name: "Switches" }).click();
  await page.getByLabel("Read a comma as a dot").uncheck();
  const switched = await leaderboardOfCli(toy, "dots units --switch valueDecimalComma=off");
  expect([standard[0][0], switched[0][0]]).toEqual(["dots", "units"]);
  await eventually(() => leaderboardOf(page)).toEqual(switched);

  await page.getByRole("button", { name: "strict" }).click();
  await page.getByRole("spinbutton", { name: "Unit" }).fill("0.9");
  const weighted = await leaderboardOfCli(toy, "dots units --comparator strict --weights unit=0.9");
  await eventually(() => leaderboardOf(page)).toEqual(weighted);

  await page.getByRole("link", { name: "Compare" }).click();
  const { stdout } = await toy.cli("compare dots units --comparator strict --weights unit=0.9");
  const difference = /Difference in .*/.exec(stdout)?.[0];
  await eventually(() => page.getByLabel("Verdict").textContent()).toContain(difference);

  await page.getByRole("link", { name: "Errors" }).click();
  const errors = await toy.json("errors units --comparator strict --weights unit=0.9");
  await page.getByLabel("Run", { exact: true }).selectOption(errors.runId);
  const [{ description, gain }] = errors.patterns;
  const patterns = page.getByRole("region", { name: "Patterns (1)" });
  await eventually(() => patterns.textContent()).toMatch(
    new RegExp(`${description}.*${gain.toFixed(3)}`),
  );
  await patterns.getByRole("link").first().click();
  await page.locator('.row-diff [aria-current="true"]').getByText("read as mmol/L").waitFor();

  expect(requests).toEqual([page.url().split("#")[0]]);
  expect(await page.evaluate(() => [...document.querySelectorAll("[src], link")].length)).toBe(1);

  await page.reload();
  await page.getByRole("link", { name: "Overview" }).click();
  await eventually(() => leaderboardOf(page)).toEqual(weighted);
});

test("the second opinion follows the weights, and an unknown cost is not drawn", async () => {
  const toy = toyWorkspace({ a: { rows: [{ ...POTASSIUM, value: "9" }, SODIUM] } });
  await toy.json("run --dataset d --strategy echo --name priced");
  await toy.score("imported", { a: ROWS });
  const page = await openReport(toy, "priced imported");
  const chart = page.getByRole("region", { name: "Quality against cost" });
  await eventually(() => chart.textContent()).toContain(
    "Not drawn, as the cost is unknown: imported",
  );
  expect(await chart.locator("circle").count()).toBe(1);

  await page.getByRole("button", { name: "Switches" }).click();
  await page.getByRole("spinbutton", { name: "Value" }).fill("1");
  const { stdout } = await toy.cli("report priced imported --weights value=1");
  await page.getByText(/The ranking .*/.exec(stdout)![0]).waitFor();
});

test("markup from a document or a model stays text", async () => {
  const name = '</script><img src="data:," onerror="document.title=1"><!-- $& \u2028';
  const toy = toyWorkspace({ a: {} });
  await toy.score("run", { a: [...ROWS, { name, value: "<b>1</b>" }] });
  const page = await openReport(toy, "run --no-images");
  await page.getByRole("link", { name: "Cases" }).click();
  await eventually(() => page.getByLabel("Row diff").textContent()).toContain(`${name}<b>1</b>`);
  expect(await page.locator("img, b").count()).toBe(0);
});

test("a heat map cell opens the page, whose boxes and rows select each other", async () => {
  const toy = await generatedWorkspace();
  const page = await openReport(toy, "latest");
  await page.locator(".heat-map a").first().click();
  const picture = page.getByAltText("Page 1");
  await eventually(() =>
    picture.evaluate((image: HTMLImageElement) => image.naturalWidth),
  ).toBeGreaterThan(800);

  const box = page.locator(".row-box.actual-box").nth(2);
  await box.click();
  const name = await page.locator('.row-diff [aria-current="true"] td').nth(1).textContent();
  expect(await box.getAttribute("title")).toContain(name);
  await page.locator(".row-diff tbody").first().click();
  await page.keyboard.press("ArrowDown");
  expect(await page.locator(".row-box.expected-box").nth(1).getAttribute("aria-current")).toBe(
    "true",
  );

  const { stdout } = await toy.cli("report latest --format html --no-images");
  expect(stdout).toMatch(/^<!doctype html>/);
  expect(stdout).not.toContain("data:image");
  expect(stdout).not.toContain(toy.cwd);
});

test("pages that do not fit, or whose document has changed, are left out with a warning", async () => {
  const toy = await generatedWorkspace();
  const workspace = await openWorkspace(toy.cwd);
  const load = () => loadRuns(workspace, ["latest"], { detail: "data" });
  expect((await collectPictures(await load(), 1000)).warnings).toEqual([
    expect.stringMatching(/no pages for 2 cases.*holds at most/),
  ]);
  const [{ caseId }] = (await load()).runs[0].cases;
  const path = `datasets/g/${caseId}.pdf`;
  toy.write({ [path]: Buffer.concat([readFileSync(join(toy.cwd, path)), Buffer.from("\n")]) });
  expect((await collectPictures(await load())).warnings).toEqual([
    expect.stringMatching(/no pages for 1 case.*has changed since the run/),
  ]);
});

test("an eval with no document shows stored verdicts, abstentions and a field diff", async () => {
  const line = (id: string, name: string, language: string) =>
    JSON.stringify({
      id,
      input: { name, unit: "mmol/L", language },
      expectedOutput: { code: "2823-3" },
    });
  const toy = toyWorkspace(
    {},
    {
      "datasets/codes/cases.jsonl": `${line("known", "Potassium", "en")}\n${line("unknown", "Qqq", "de")}\n`,
    },
  );
  await toy.json("run --eval loinc --dataset codes --strategy local");
  const page = await openReport(toy, "latest");
  await eventually(() => leaderboardOf(page)).toEqual(await leaderboardOfCli(toy, "latest"));
  expect(await page.getByLabel("Abstentions by language").textContent()).toContain(
    "language de1100.0%",
  );
  expect(await page.getByRole("button", { name: "Switches" }).count()).toBe(0);
  await page.getByRole("link", { name: "Cases" }).click();
  await eventually(() => page.getByLabel("Input").textContent()).toContain("Qqq");
  expect(await page.locator(".field-diff").textContent()).toMatch(/abstained.*2823-3/);
});

test("the end-to-end eval rescores in the browser too", async () => {
  const toy = await generatedWorkspace();
  await toy.json("run --eval end-to-end --dataset g --strategy local");
  const page = await openReport(toy, "latest --no-images");
  await page.getByRole("button", { name: "strict" }).click();
  await eventually(() => leaderboardOf(page)).toEqual(
    await leaderboardOfCli(toy, "latest --comparator strict"),
  );
});

test("a caller's extra section opens first, with its chart and table", async () => {
  const toy = toyWorkspace({ a: {} });
  await toy.score("run", { a: ROWS });
  const loaded = await loadRuns(await openWorkspace(toy.cwd), ["run"], { detail: "data" });
  const { html } = await renderHtmlReport(loaded, {
    images: false,
    extra: {
      title: "Experiment",
      charts: [
        {
          title: "Score by batch",
          x: { label: "Batch", format: "category", categories: ["one", "all"] },
          y: { label: "Score", format: "score" },
          series: [
            {
              name: "vision",
              style: "line",
              points: [
                { x: 0, y: 0.9 },
                { x: 1, y: 0.7 },
              ],
            },
          ],
        },
      ],
      tables: [{ title: "Pooled", columns: [{ header: "Batch" }], rows: [["all"]] }],
    },
  });
  toy.write({ "extra.html": html });
  const page = await openPage(pathToFileURL(join(toy.cwd, "extra.html")).href);
  await eventually(() => page.locator(".chart circle").count()).toBe(2);
  expect(await page.getByLabel("Pooled").textContent()).toContain("all");
});
