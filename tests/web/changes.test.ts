import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { BOTH, FIRST, leaderboardOf, scoredWorkspace } from "./scored-workspace.ts";

test("History renames and deletes runs, one at a time on a double click, and unticks what is gone", async () => {
  const { url, directory, score, call } = await scoredWorkspace(
    { a: BOTH },
    { "results/torn/metadata.json": "{" },
  );
  const ids = [];
  for (const name of ["one", "two", "three", "four", "five"])
    ids.push(await score(name, { a: BOTH }));
  expect((await call("DELETE", `/runs/${ids[0]}?dryrun=true`)).status).toBe(400);
  const page = await openPage(`${url}/?tab=history`);
  const dialog = page.getByRole("dialog");
  const names = () => page.locator(".history tbody a").allTextContents();

  await page.getByLabel("Tick five").check();
  await call("DELETE", `/runs/${ids[4]}`);
  await eventually(names).toEqual(["four", "three", "two", "one"]);
  expect(await page.getByRole("button", { name: "Delete ticked" }).isDisabled()).toBe(true);

  await page.getByRole("button", { name: "Rename one" }).click();
  await page.keyboard.type("latest");
  await dialog.getByText("always means the newest run").waitFor();
  await dialog.getByLabel("New name").fill("first");
  await page.keyboard.press("Enter");
  await eventually(names).toEqual(["four", "three", "two", "first"]);

  await page.getByRole("button", { name: "Delete four" }).click();
  await dialog.getByText(`${ids[3]}: four, complete, 1 case of d`).waitFor();
  await dialog.getByRole("button", { name: "Delete" }).dblclick();
  await eventually(names).toEqual(["three", "two", "first"]);

  for (const name of ["two", "three"]) await page.getByLabel(`Tick ${name}`).check();
  for (const opener of ["Delete ticked", "Delete torn"]) {
    await page.getByRole("button", { name: opener }).click();
    await dialog.getByRole("button", { name: "Delete" }).click();
    await dialog.waitFor({ state: "detached" });
  }
  expect(readdirSync(join(directory, "results")).sort()).toEqual([ids[0], "runs.jsonl"]);
});

test("a dataset is renamed, loses a document and its runs, and is deleted", async () => {
  const long = "x".repeat(150);
  const { url, directory, score } = await scoredWorkspace(
    { a: BOTH, [long]: BOTH },
    { [`datasets/${long}/a.pdf`]: "a" },
  );
  const runId = await score("one", { a: BOTH, [long]: [FIRST] });
  const page = await openPage(`${url}/annotate/d`);
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const overflow = () =>
    page.locator(".card.flush").evaluate((card) => card.scrollWidth - card.clientWidth);
  const sections = page.getByRole("navigation", { name: "Sections" });

  const otherTab = await openPage(`${url}/annotate/d`);
  await otherTab.getByLabel("Upload documents").waitFor();

  await button("Rename").click();
  await dialog.getByLabel("New name").fill("e");
  await dialog.getByText("1 run will follow it").waitFor();
  await dialog.getByRole("button", { name: "Rename" }).click();
  await page.waitForURL("**/annotate/e");
  await otherTab.getByText('There is no dataset "d" any more').waitFor();
  expect(await otherTab.getByLabel("Upload documents").count()).toBe(0);
  await sections.getByRole("link", { name: "Dashboard" }).click();
  await eventually(() => page.getByLabel("Eval and dataset").textContent()).toBe(
    "recognition on e",
  );
  await eventually(() => leaderboardOf(page)).toEqual(["one 0.833"]);

  await page.goto(`${url}/annotate/e`);
  await button("Remove a").click();
  expect(await overflow()).toBe(0);
  await dialog.getByText("a.pdf, a.truth.json").waitFor();
  await button("Close").click();
  expect(existsSync(join(directory, "datasets/e/a.pdf"))).toBe(true);
  await button("Remove a").click();
  await button("Remove").click();
  await button("Delete those runs…").click();
  await dialog.getByText(`The run ${runId}`).waitFor();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await dialog.waitFor({ state: "detached" });
  expect(readdirSync(join(directory, "datasets/e"))).toEqual([`${long}.pdf`, `${long}.truth.json`]);
  expect(existsSync(join(directory, "results", runId))).toBe(false);

  await button("Delete").click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await page.waitForURL("**/annotate");
  await button(`Delete ${long}`).click();
  expect(await overflow()).toBe(0);
  await button("Delete").click();
  await page.getByText("No datasets yet").waitFor();
  expect(readdirSync(join(directory, "datasets"))).toEqual([]);
});
