import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { cases } from "../support/toy-workspace.ts";
import { BOTH, FIRST, SECOND, scoredWorkspace } from "./scored-workspace.ts";

test("the dataset's page tags and splits, and every page then keeps held-out errors closed", async () => {
  const { url, directory, call, score, truth, write } = await scoredWorkspace(cases(4, () => BOTH));
  // The four documents are identical, and so stay on one side, away from this one.
  write({ "datasets/d/apart.truth.json": { parameters: BOTH } });
  const runId = await score("a", {
    ...cases(4, () => BOTH),
    apart: [{ ...FIRST, value: "53" }, SECOND],
  });

  const page = await openPage(`${url}/annotate/d`);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const shows = (text: string) => page.getByText(text).first().waitFor();
  await page.getByLabel("Tick c2").check();
  await page.getByLabel("Tag", { exact: true }).fill("development");
  await press("Add tag");
  await shows("Changed 1 case.");
  await press("Split…");
  await shows("4 development and 1 held-out case");
  expect(truth("apart").tags).toBeUndefined();
  await press("Split");
  await eventually(() => truth("apart").tags).toEqual(["held-out"]);

  await page.goto(url);
  await shows("on development and held-out cases");
  await page.getByRole("link", { name: "Errors" }).click();
  await shows("No error in 4 cases");
  const csv = async () =>
    (await fetch(url + (await page.getByText("Download CSV").getAttribute("href")))).text();
  expect(await csv()).not.toContain("Kalium");
  await press("Open held-out cases");
  await shows("1 error, 1 critical");
  expect(await csv()).toContain("Kalium");

  await page.goto(`${url}/review/${runId}?case=apart`);
  await shows("This case is held out");
  const listed = page.getByRole("navigation", { name: "Cases" }).getByRole("link");
  expect(await listed.count()).toBe(4);
  await press("Open held-out cases");
  await shows("Kalium");
  await eventually(() => listed.count()).toBe(5);

  await page.goto(`${url}/run/${runId}/apart`);
  await press("Show its errors");
  await shows("1 difference from the ground truth");

  await cliIn(directory)("report a --out a.html --no-images");
  await page.goto(`${pathToFileURL(join(directory, "a.html")).href}#tab=cases`);
  await shows("1 held-out case is closed");
  const choices = page.getByLabel("Case, worst first").locator("option");
  expect(await choices.count()).toBe(4);
  await press("Open held-out cases");
  await eventually(() => choices.count()).toBe(5);

  // As when the Run page saves a draft for a document that has only tags.
  write({ "datasets/d/c1.truth.json": { tags: ["held-out"], unlabelled: true } });
  const label = { expectedOutput: { parameters: BOTH }, metadata: { status: "draft" } };
  const save = () => call("PUT", "/datasets/d/cases/c1/label", { label, baseRevision: null });
  expect((await save()).status).toBe(200);
  expect(truth("c1")).toMatchObject({ tags: ["held-out"], status: "draft", parameters: BOTH });
  expect((await save()).status).toBe(409);
});
