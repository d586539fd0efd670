import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { runCliJson } from "../support/cli.ts";
import { serveWorkspace } from "../support/server.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";
import { cases } from "../support/toy-workspace.ts";
import { BOTH, FIRST, leaderboardOf, SECOND, scoredWorkspace } from "./scored-workspace.ts";

const A5_HEIGHT = 595;
const MISLABELLED = { ...FIRST, value: "53", date: "2024-03-01", comment: "kept" };

test("a label fixed in Review changes every run on an open Dashboard, and can be undone", async () => {
  const { url, score, truth } = await scoredWorkspace({ good: BOTH, bad: [MISLABELLED, SECOND] });
  await score("copier", { good: BOTH, bad: [MISLABELLED, SECOND] });
  await score("reader", { good: BOTH, bad: BOTH });
  const dashboard = await openPage(url);
  await eventually(() => leaderboardOf(dashboard)).toEqual(["copier 1.000", "reader 0.900"]);

  const page = await openPage(`${url}/review`);
  await page.getByRole("heading", { name: "bad" }).waitFor();
  await page.getByRole("button", { name: "The pipeline is right" }).click();
  await eventually(() => leaderboardOf(dashboard)).toEqual(["reader 1.000", "copier 0.900"]);
  expect(truth("bad").parameters).toEqual([{ ...MISLABELLED, value: "5,3" }, SECOND]);
  await eventually(() => page.getByLabel("Score of the run").textContent()).toContain("1.000");

  await page.getByRole("button", { name: "Undo" }).click();
  await eventually(() => leaderboardOf(dashboard)).toEqual(["copier 1.000", "reader 0.900"]);
  expect(truth("bad").parameters).toEqual([MISLABELLED, SECOND]);
});

test("boxes and rows select each other, filters narrow both lists, and J steps on", async () => {
  const { url, score } = await scoredWorkspace({ a: BOTH, b: BOTH, c: BOTH });
  await score("run", { a: BOTH, b: [{ ...FIRST, unit: "g/l" }, SECOND], c: [FIRST] });
  const page = await openPage(`${url}/review`);
  const listed = () => page.locator(".entries .truncate").allTextContents();
  await eventually(listed).toEqual(["c", "b", "a"]);
  const current = page.locator('.row-diff [aria-current="true"]');
  await eventually(() => current.textContent()).toMatch(/missed.*Natrium/);
  await page.getByTitle("Predicted: Kalium").click();
  expect(await current.textContent()).toMatch(/correct.*Kalium/);
  await page.getByRole("cell", { name: "Natrium" }).click();
  expect(await page.getByTitle("Truth: Natrium").getAttribute("aria-current")).toBe("true");
  const closeUp = await page.getByLabel("The selected row as printed").getAttribute("viewBox");
  const [, top, , height] = closeUp!.split(" ").map((figure) => Number(figure) / A5_HEIGHT);
  expect(top + height / 2).toBeCloseTo(SECOND.bbox.y + SECOND.bbox.height / 2);

  await page.keyboard.press("j");
  await page.getByRole("heading", { name: "b", exact: true }).waitFor();
  await page.getByLabel("Error kind").selectOption("missed");
  await eventually(listed).toEqual(["c"]);
  await page.getByRole("heading", { name: "c", exact: true }).waitFor();
  await eventually(() => page.locator(".row-diff tbody").count()).toBe(1);
});

test("the editor opens on the row in question, and its save changes the diff", async () => {
  const { url, score, truth } = await scoredWorkspace({ a: [FIRST, { ...SECOND, value: "14" }] });
  await score("run", { a: BOTH });
  const page = await openPage(`${url}/review`);
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  const input = page.locator('.editor [aria-selected="true"] input').nth(1);
  await eventually(() => input.inputValue()).toBe("14");
  await input.fill("140");
  await input.press("Enter");
  await eventually(() => truth("a").parameters[1].value).toBe("140");
  await page.getByRole("link", { name: "Diff" }).click();
  await eventually(() => page.locator(".row-diff .badge").allTextContents()).toEqual([
    "✓correct",
    "✓correct",
  ]);
});

test("the queue of suspect labels empties as each is fixed or confirmed", async () => {
  const { url, directory, score, truth } = await scoredWorkspace({
    a: [MISLABELLED, SECOND],
    b: [SECOND],
    c: BOTH,
  });
  const answers = { a: BOTH, b: BOTH, c: [FIRST] };
  await score("one", answers);
  await score("two", answers);
  const page = await openPage(`${url}/review`);
  await page.getByRole("link", { name: "Suspect labels" }).click();
  await page.getByText('value is labelled "53" but read as "5,3"').waitFor();
  await page.getByRole("button", { name: "The pipelines are right" }).click();
  await page.getByText("is found but not labelled").waitFor();
  await page.getByRole("button", { name: "The pipelines are right" }).click();
  await page.getByText("no pipeline finds this row").waitFor();
  await page.getByRole("button", { name: "The label is right" }).click();
  await page.getByText("No label is suspect").waitFor();

  expect(["a", "b", "c"].map((id) => truth(id).parameters)).toEqual([
    [{ ...MISLABELLED, value: "5,3" }, SECOND],
    BOTH,
    BOTH,
  ]);
  expect((await runCliJson(["report", "one", "two"], { cwd: directory })).suspectLabels).toEqual(
    [],
  );
});

test("the stages show prompt, raw reply, model, time and cost", async () => {
  const { url, directory } = await scoredWorkspace({ a: BOTH });
  const { environment } = await startEveryStandIn();
  const command = ["run", "--dataset", "d", "--strategy", "vision:model=openai/gpt-6-luna"];
  await runCliJson(command, { cwd: directory, env: environment });

  const page = await openPage(`${url}/review`);
  await page.getByRole("link", { name: "Stages" }).click();
  const stage = page.getByRole("region", { name: /^Stage / }).last();
  await eventually(() => stage.textContent()).toMatch(
    /Time.*Cost\$0\.\d+Model that answered\S*gpt-6-luna/,
  );
  expect(await stage.locator("details", { hasText: "Raw reply" }).textContent()).toContain(
    "Hemoglobin",
  );
  expect(await stage.textContent()).toMatch(
    /Prompt vision.*You are shown pages.*Included prompt reading-rules/s,
  );
});

test("an eval with no document has a field diff, with the expected output editable", async () => {
  const line = (id: string) =>
    JSON.stringify({
      id,
      input: { name: "Potassium", unit: "mmol/L" },
      expectedOutput: { code: "2951-2" },
    });
  const { url, directory } = await serveWorkspace({
    "datasets/codes/cases.jsonl": `${line("a")}\n${line("b")}\n`,
  });
  await runCliJson(["run", "--eval", "loinc", "--dataset", "codes", "--strategy", "local"], {
    cwd: directory,
  });
  const page = await openPage(`${url}/review`);
  const score = () => page.getByLabel("Score of the run").locator("strong").textContent();
  await eventually(() => page.locator(".field-diff").textContent()).toMatch(
    /wrong.*2951-2.*2823-3/,
  );
  await page.getByLabel("Expected output").fill('{"code": "2823-3"}');
  await eventually(score).toBe("0.500");
  expect(await page.evaluate(() => document.activeElement?.ariaLabel)).toBe("Expected output");
  expect(await page.locator(".review-case h2").first().textContent()).toBe("a");

  await page.getByRole("link", { name: /^b/ }).click();
  await page.getByRole("button", { name: "The pipeline is right" }).click();
  await eventually(score).toBe("1.000");
  await eventually(() => page.getByLabel("Expected output").inputValue()).toContain("2823-3");
});

test("the API pages a long run, and refuses a fix made from labels that have since changed", async () => {
  const { call, score, write } = await scoredWorkspace(cases(101, () => BOTH));
  const id = await score(
    "run",
    cases(101, (index) => (index === 50 ? BOTH : [FIRST])),
  );
  const route = `/reports/runs/${id}/cases`;
  expect((await call("GET", route)).body).toMatchObject({
    total: 101,
    page: 1,
    pages: 3,
    cases: { length: 50 },
    kinds: { missed: 100 },
  });
  expect((await call("GET", `${route}?case=c51`)).body).toMatchObject({
    page: 3,
    cases: [{ caseId: "c51", score: 1 }],
  });

  const { truthHash } = (await call("GET", `${route}/c1`)).body.scored;
  const fix = `${route}/c1/fix?${new URLSearchParams({ key: "natrium", truthHash })}`;
  expect((await call("GET", fix)).body.fixed.expectedOutput).toEqual({ parameters: [FIRST] });
  write({ "datasets/d/c1.truth.json": { parameters: [SECOND, FIRST] } });
  expect((await call("GET", fix)).status).toBe(409);
  write({ "datasets/d/c1.pdf": "another document" });
  expect((await call("GET", fix)).status).toBe(422);
  expect((await call("GET", `${route}/c1`)).body).toMatchObject({
    isInDataset: false,
    acceptable: [],
  });
  expect((await call("GET", `${route}/nowhere`)).status).toBe(404);
  expect((await call("GET", `${route}?switch.nameThreshold=7`)).status).toBe(400);
});
