import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { BOTH, FIRST, SECOND, scoredWorkspace } from "./scored-workspace.ts";

const selectedRow = (page: Page) => page.locator('.row-diff [aria-current="true"]');
const shownCase = (page: Page) => page.locator(".review-case h2").first().textContent();

test("each differing field is taken alone, and the selection and the score stay in sight", async () => {
  const wrong = { ...FIRST, value: "53", number: 53, unit: "g/l" };
  const other = { ...SECOND, value: "14" };
  const { url, score, truth } = await scoredWorkspace({ a: [wrong, other] });
  await score("run", { a: BOTH });
  const page = await openPage(`${url}/review`);
  await page.getByRole("button", { name: "The pipeline is right about the value" }).dblclick();
  await page.getByText("Fixed the value of Kalium").waitFor();
  const single = page.getByRole("button", { name: "The pipeline is right", exact: true });
  await single.click({ trial: true });
  expect(truth("a").parameters).toEqual([{ ...FIRST, unit: "g/l" }, other]);
  // A trial click fails on what is covered.
  await page.getByLabel("Score of the run").click({ trial: true });

  await single.press("Enter");
  await eventually(() => selectedRow(page).textContent()).toMatch(/correct.*Kalium/);
  expect(await selectedRow(page).evaluate((row) => row === document.activeElement)).toBe(true);
  expect(truth("a").parameters).toEqual([FIRST, other]);
});

test("a row is added with only what the pipelines agree on, and a double click settles one suspect", async () => {
  const { url, score, truth } = await scoredWorkspace({ a: [FIRST], b: [FIRST] });
  const differing = [FIRST, { ...SECOND, unit: "g/l", flag: "H" }];
  await score("one", { a: BOTH, b: BOTH });
  await score("two", { a: differing, b: differing });
  const page = await openPage(`${url}/review`);
  await page.getByRole("link", { name: "Suspect labels" }).click();
  await eventually(() => page.locator(".suspect-banner [role=status]").textContent()).toMatch(
    /add a row with name "Natrium", value "140", range "135 - 145", page "1". Left empty.*unit/,
  );
  const agree = page.getByRole("button", { name: "The pipelines are right" });
  await agree.dblclick({ delay: 100 });
  await eventually(() => shownCase(page)).toBe("b");
  await agree.click({ trial: true });
  const { unit: _, ...agreed } = SECOND;
  expect([truth("a").parameters, truth("b").parameters]).toEqual([[FIRST, agreed], [FIRST]]);
});

test("a suspect settled by typing stays open, with the cursor where it was, as a run ends", async () => {
  const wrong = [{ ...FIRST, value: "53" }, SECOND];
  const { url, score } = await scoredWorkspace({ a: wrong, b: wrong });
  await score("one", { a: BOTH, b: BOTH });
  await score("two", { a: BOTH, b: BOTH });
  const page = await openPage(`${url}/review`);
  await page.getByRole("link", { name: "Suspect labels" }).click();
  await page.getByRole("link", { name: "Edit labels" }).click();
  const input = page.locator('.editor [aria-selected="true"] input').nth(1);
  await eventually(() => input.inputValue()).toBe("53");
  await input.fill("5,3");
  const typedIn = await input.elementHandle();
  await page.getByText("This is no longer suspect").waitFor();
  await score("three", { a: BOTH, b: BOTH });
  await page.getByLabel("Run", { exact: true }).getByText("three").waitFor({ state: "attached" });

  expect(await shownCase(page)).toBe("a");
  expect(await typedIn!.evaluate((element) => element === document.activeElement)).toBe(true);
  await page.getByRole("button", { name: /^Next/ }).click();
  await eventually(() => shownCase(page)).toBe("b");
});

test("Enter edits the row though a link was clicked last, and the dates are in sight", async () => {
  const dated = ["2009-06-19", "2010-11-10"].map((date) => ({
    ...FIRST,
    value: "nicht nachweisbar",
    range: "0.410 - 0.530",
    date,
  }));
  const { url, score, truth } = await scoredWorkspace({ a: dated });
  const page = await openPage(`${url}/review/${await score("one", { a: dated })}`);
  const name = page.getByLabel("Name of row 1");
  const rename = async (text: string) => {
    await page.keyboard.press("Enter");
    await page.keyboard.type(text);
    await eventually(() => truth("a").parameters).toMatchObject([{ name: text }, {}]);
  };
  const link = page.getByRole("link", { name: "Edit labels" });
  await link.press("Enter");
  await name.waitFor();
  await page.keyboard.press("ArrowDown");
  await rename("Iron");
  await link.click();
  await rename("Serum iron");
  const hidden = await page
    .locator(".item-lists")
    .evaluate((list) => list.scrollWidth - list.clientWidth);
  expect(hidden).toBe(0);
});

test("Next keeps to the filters of the list and of the rows", async () => {
  const { url, score } = await scoredWorkspace({ a: BOTH, b: BOTH, c: BOTH });
  const wrongUnit = { ...FIRST, unit: "g/l" };
  await score("run", { a: [wrongUnit], b: [FIRST], c: [wrongUnit, SECOND] });
  const page = await openPage(`${url}/review`);
  await eventually(() => shownCase(page)).toBe("a");
  await page.getByLabel("Error kind").selectOption("wrong-unit");
  await eventually(() => page.locator(".entries .truncate").allTextContents()).toEqual(["a", "c"]);
  await page.getByRole("button", { name: /^errors/ }).click();
  await page.getByRole("button", { name: /^Next/ }).click();
  await eventually(() => shownCase(page)).toBe("c");
  await page.getByRole("button", { name: /^errors/, pressed: true }).waitFor();
});

test("a long cumulative diff shows dates, ranges and its selected row, and its pages recover", async () => {
  const name = "Antistreptolysinantikörperbestimmungsgrenzwertüberschreitung";
  const rows = Array.from({ length: 28 }, (_, day) => ({
    ...FIRST,
    name: day % 2 ? name : "Transferrinsat",
    bbox: { ...FIRST.bbox, y: day % 2 ? 0.3 : 0.2 },
    range: "0.410 - 0.530",
    value: day === 0 ? "koagulasenegative Staphylokokken" : String(day),
    date: `2024-03-${String(day + 1).padStart(2, "0")}`,
  }));
  const { url, score } = await scoredWorkspace({ a: rows });
  const runId = await score("run", {
    a: rows.with(-1, { ...rows.at(-1)!, unit: "g/l", date: "2024-04-28" }),
  });
  const page = await openPage(url);
  for (const route of ["**/document", "**/pages/1"])
    await page.route(route, (request) => request.abort(), { times: 1 });
  await page.goto(`${url}/review/${runId}`);
  await page.getByText("No pages are shown").waitFor();
  await page.getByText("Page 1 could not be loaded").waitFor();
  const picture = page.getByAltText("Page 1");
  await eventually(() => picture.evaluate((image: any) => image.naturalWidth)).toBeGreaterThan(0);
  expect(await page.locator(".close-up image").getAttribute("href")).toBe(
    await picture.getAttribute("src"),
  );

  expect(await page.locator(".row-diff th").allTextContents()).toContain("date");
  expect(await selectedRow(page).locator(".actual").last().textContent()).toContain("2024-04-28");
  const pane = (await page.locator(".pane-body:has(.row-diff)").boundingBox())!;
  const row = (await selectedRow(page).boundingBox())!;
  expect(row.x + row.width).toBeLessThanOrEqual(pane.x + pane.width + 1);
  expect(row.y + row.height).toBeLessThanOrEqual(pane.y + pane.height + 1);
});
