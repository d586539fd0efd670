import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDuel } from "../../src/project/duel/open-duel.ts";
import { startServer } from "../../src/server/start-server.ts";
import { duelWorkspace, many } from "../duel/duel-workspace.ts";
import { eventually, openPage } from "../support/browser.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";

const RIGHT = SMALL_ROWS.map(({ bbox: _, ...row }) => row);
const MISREAD = RIGHT.map((row) => (row.name === "Potassium" ? { ...row, value: "5.8" } : row));

async function serveDuel(cases) {
  const documents = await Promise.all(
    Object.keys(cases).map(async (id) => [`datasets/day/${id}.pdf`, await smallReport(id)]),
  );
  const { workspace, directory } = await duelWorkspace(cases, Object.fromEntries(documents));
  const { url, close } = await startServer(workspace, { port: 0 });
  onTestFinished(close);
  return { url, directory, duel: await openDuel(workspace, ["champion", "challenger"]) };
}

async function begin(page, name: string) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await page.getByLabel("Question", { exact: true }).waitFor();
}

const shownId = (page) =>
  page.getByLabel("Question", { exact: true }).getAttribute("data-question");

async function ruleTruly(page) {
  const left = await page.locator(".disputed").first().textContent();
  await page.keyboard.press(left === "5.3" ? "ArrowLeft" : "ArrowRight");
}

test("two people rule blind to a verdict, through a mistake, a double click and an outage", async () => {
  const { url, directory, duel } = await serveDuel(
    many(9, () => ({ champion: MISREAD, challenger: RIGHT })),
  );
  const page = await openPage(`${url}/duels`);
  await page.getByRole("button", { name: "Open the duel" }).click();
  await page.getByRole("link", { name: "Start ruling" }).click();
  await begin(page, "Ana");
  await page.getByRole("img", { name: "The selected row as printed" }).waitFor();
  expect((await page.locator("mark").allTextContents()).sort()).toEqual(["3", "8"]);
  expect(await page.content()).not.toMatch(/>[^<]*(champion|challenger)/);

  const other = await openPage(page.url());
  await begin(other, "Ben");
  const first = await shownId(page);
  expect(await shownId(other)).not.toBe(first);
  await ruleTruly(other);
  await eventually(() => duel.verdict().ruled).toBe(1);
  await other.getByRole("link", { name: "Duels" }).last().click();

  await page.getByRole("button", { name: "Both" }).dblclick();
  await eventually(() => duel.verdict().ruled).toBe(2);
  await page.keyboard.press("z");
  expect(await shownId(page)).toBe(first);
  await eventually(() => duel.verdict().ruled).toBe(1);

  await page.route("**/rulings", (route) => route.abort(), { times: 1 });
  await ruleTruly(page);
  await page.getByText("Not saved yet").waitFor();
  for (let left = 7; left > 0; left--) await ruleTruly(page);
  await page.getByRole("link", { name: "See the result" }).click();
  await page.getByText("B is better. B's gain over A in right rows is +20%").waitFor();

  const folder = join(directory, "datasets/day/.rulings");
  const rulers = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).by);
  expect(rulers.sort()).toEqual([...Array(8).fill("Ana"), "Ben"]);
});

test("a failed document is ruled as a whole, and the row that is wrong is typed", async () => {
  const { url, directory, duel } = await serveDuel({
    crash: { champion: null, challenger: MISREAD },
    same: { champion: RIGHT, challenger: RIGHT },
  });
  const page = await openPage(`${url}/duels/${duel.id}/rule`);
  await begin(page, "Ana");
  await page.getByLabel("Potassium").uncheck();
  await page.keyboard.press("a");
  await page.getByText("Is this row printed?").waitFor();
  await page.keyboard.press("o");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("5.3\n");
  await page.getByRole("link", { name: "See the result" }).click();
  await page.getByRole("button", { name: "Draft labels" }).click();
  await page.getByText("Drafted 1 label").waitFor();
  expect(duel.verdict().difference).toBeCloseTo(4 / 5 / 2);
  const draft = JSON.parse(readFileSync(join(directory, "datasets/day/crash.truth.json"), "utf8"));
  expect(draft).toMatchObject({ status: "draft", parameters: RIGHT });
});

test("whoever leaves gives their documents back, though their last claim arrives late", async () => {
  const { url, duel } = await serveDuel(many(2, () => ({ champion: MISREAD, challenger: RIGHT })));
  const page = await openPage(`${url}/duels/${duel.id}/rule`);
  await begin(page, "Ben");
  await page.route("**/claim", () => {});
  const [late] = await Promise.all([page.waitForRequest("**/claim"), ruleTruly(page)]);
  await Promise.all([
    page.waitForResponse("**/release"),
    page.getByRole("link", { name: "Duels" }).last().click(),
  ]);

  const claim = async (data) => (await page.request.post(late.url(), { data })).json();
  await claim(late.postDataJSON());
  expect((await claim({ tab: "Ana" })).questions).toHaveLength(1);
});

test("a disputed value cannot be left empty by a hasty Enter", async () => {
  const { url, duel } = await serveDuel({ one: { champion: MISREAD, challenger: RIGHT } });
  const page = await openPage(`${url}/duels/${duel.id}/rule`);
  await begin(page, "Ana");
  await page.keyboard.press("n");
  await page.keyboard.press("Enter");
  await page.keyboard.type("5.4");
  const [saved] = await Promise.all([
    page.waitForRequest("**/rulings"),
    page.keyboard.press("Enter"),
  ]);
  expect(saved.postDataJSON().answers).toMatchObject([{ truth: { value: "5.4" } }]);
});
