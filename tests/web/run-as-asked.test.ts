import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { listRuns } from "../../src/store/run-store.ts";
import { eventually, openPage } from "../support/browser.ts";
import { serveWorkspace } from "../support/server.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";
import { STAND_IN_KEY } from "../support/stand-ins/stand-in.ts";
import { writeFiles } from "../support/temporary-directory.ts";

const [anna, boris, carla] = await Promise.all(
  ["Anna", "Boris", "Carla"].map((name) => smallReport(name)),
);
const truth = { parameters: SMALL_ROWS };
const labelled = {
  "datasets/lab/a.pdf": anna,
  "datasets/lab/a.truth.json": truth,
  "datasets/lab/b.pdf": boris,
  "datasets/lab/b.truth.json": truth,
};
/** It sends a document's text, which names the patient, and renders nothing. */
const BY_TEXT = "local-ocr-luna";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tick = (page: Page, id: string) =>
  page.getByRole("checkbox", { name: id, exact: true }).check();
const notice = (page: Page) => page.getByRole("region", { name: "What will be sent" }).innerText();
const drop = (page: Page, name: string, buffer: Buffer) =>
  page.getByLabel("Upload documents").setInputFiles({ name, mimeType: "application/pdf", buffer });

async function serveWithModel(files: Record<string, unknown>) {
  const model = await startLlmStandIn("openai", () => '{"parameters": []}');
  const { OPENAI_API_KEY: _, ...environment } = model.environment;
  const served = await serveWorkspace(
    { ".env": `OPENAI_API_KEY=${STAND_IN_KEY}`, ...files },
    { environment },
  );
  const patients = () => model.requests.map(({ text }) => /Anna|Boris|Carla/.exec(text)?.[0]);
  return { ...served, model, patients };
}

test("each run sends the files on its list alone, and only once on a double click", async () => {
  const { url, workspace, patients } = await serveWithModel({});
  const page = await openPage(`${url}/run?includeDrafts=true&limit=1&cache=false`);
  await drop(page, "anna.pdf", anna);
  await tick(page, BY_TEXT);
  await eventually(() => notice(page)).toMatch(
    /^1 document will go to OpenAI \(.+\), for about \$0\.0/,
  );
  await button(page, "Run 1 strategy").dblclick();
  await page.getByText("Complete").waitFor();
  expect(patients()).toEqual(["Anna"]);

  await page.goBack();
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/name=boris/, (route) => held.then(() => route.continue()));
  await drop(page, "boris.pdf", boris);
  await drop(page, "carla.pdf", carla);
  await drop(page, "copy.pdf", anna);
  release();
  await page.getByText('Already in uploads, so not added again: copy.pdf (as "anna").').waitFor();
  await button(page, "Leave out anna").dblclick();
  await eventually(() => notice(page)).toMatch(/^2 documents will go/);
  await button(page, "Run 1 strategy").dblclick();
  await page.getByRole("row", { name: /Complete/ }).waitFor();
  expect(patients().sort()).toEqual(["Anna", "Boris", "Carla"]);
  expect(listRuns(workspace).runs).toMatchObject([
    { caseCount: 1, includeDrafts: false },
    { caseCount: 2, includeDrafts: false },
  ]);
});

test("one strategy runs twice side by side, the form outlives a reload, and edits are kept apart", async () => {
  const { url, directory, model } = await serveWithModel({
    ...labelled,
    "prompts/ocr-ids-edited.md": "Earlier.",
  });
  const page = await openPage(`${url}/run?dataset=lab`);
  await tick(page, BY_TEXT);
  await button(page, `Add another ${BY_TEXT}`).click();
  await page.getByText("is there twice with the same options").waitFor();
  await page
    .getByRole("group", { name: `${BY_TEXT} 2` })
    .getByLabel("Edit the prompt")
    .click();
  await page.getByLabel("Prompt text").fill("Read every row.");
  await button(page, "Save and use").click();
  // Until the dialog has closed, what lies behind it takes no typing.
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByLabel("Budget, USD").fill("0,9");
  await page.getByText('"Budget" takes a number of dollars').waitFor();
  await page.getByLabel("Budget, USD").fill("");
  await page.getByLabel("First cases only").fill("2");
  await page.waitForURL(/limit=2/);
  await page.reload();
  await button(page, "Run 2 strategies").click();
  const runs = page.getByRole("table", { name: "Runs" });
  await eventually(() => runs.innerText()).toMatch(/Complete.*ocr-ids-edited-2.*Complete/s);
  expect(model.requests.filter(({ system }) => system.startsWith("Read every row."))).toHaveLength(
    2,
  );
  expect(readFileSync(join(directory, "prompts/ocr-ids-edited.md"), "utf8")).toBe("Earlier.");

  await page.goBack();
  await button(page, `Remove ${BY_TEXT} 2`).click();
  await button(page, "Run 1 strategy").click();
  await eventually(() => runs.innerText()).toMatch(/2 cached, \$0 paid now\s+0\.000\s+2 cached/);
  expect(model.requests).toHaveLength(4);

  await button(page, `Rename the run ${BY_TEXT}`).click();
  await page.getByLabel("New name").fill("again");
  await button(page, "Rename").click();
  await button(page, "Delete the run again").click();
  await button(page, "Delete").click();
  await page.getByText("There is no such run").waitFor();
});

test("a hang shows as it happens, is not green, and is resumed once with a corrected key", async () => {
  const { url, directory, model } = await serveWithModel(labelled);
  model.faults.push("server-error", "hang");
  const page = await openPage(`${url}/run?dataset=lab&limit=1&strategy=${BY_TEXT}`);
  await button(page, "Run 1 strategy").click();
  const waiting = page.getByText(/waiting for OpenAI.*HTTP 50.*Attempt 2 of 5 is under way/);
  await waiting.waitFor();
  await page.reload();
  await waiting.waitFor();
  await button(page, "Cancel").dblclick();
  await page.getByText("It was cancelled. Press Resume").waitFor();
  expect(model.received).toHaveLength(2);

  model.faults.push("hang");
  await page.goBack();
  await page.getByLabel("Time limit").fill("2");
  await button(page, "Run 1 strategy").click();
  await page.getByText("Once the service answers again, press Resume").waitFor();
  expect(await page.getByRole("main").innerText()).not.toMatch(/Complete|--/);
  await eventually(() => notice(page)).toMatch(/^1 document will go to OpenAI.*about \$0/);

  writeFiles(directory, { ".env": "OPENAI_API_KEY=sk-mistyped" });
  await button(page, "Resume").dblclick();
  await page.getByText("Correct the key in the workspace's .env file").waitFor();
  writeFiles(directory, { ".env": `OPENAI_API_KEY=${STAND_IN_KEY}` });
  await button(page, "Resume").dblclick();
  await page.getByText("Complete").waitFor();
  expect(model.received).toHaveLength(5);
});

test("a resume counts what it tries again as still to do, and a refusal ends with the run", async () => {
  const { url, model } = await serveWithModel(labelled);
  const page = await openPage(`${url}/run?dataset=lab&strategy=${BY_TEXT}`);
  model.faults.push(undefined, "quota");
  await page.getByLabel("Budget").fill("5");
  await button(page, "Run 1 strategy").click();
  await page.getByText("counting 1 failed").waitFor();

  model.faults.push("hang");
  // As if a second tab had been quicker.
  await page.route("**/resume", async (route) => {
    await route.fetch();
    await route.continue();
  });
  await button(page, "Resume").click();
  await page.getByText("is still running").waitFor();
  await page.getByText("Running 1/2", { exact: true }).waitFor();
  expect(await page.getByRole("table", { name: "Cases" }).innerText()).not.toContain("Failed");

  const [runId] = page.url().split("/").slice(-1);
  await page.request.post(`${url}/api/run/${runId}/cancel`);
  await page.getByText("counting 1 failed").waitFor();
  await eventually(() => page.getByRole("alert").count()).toBe(0);
});

test("a score against the pipeline's own draft says so, and the uploads' board leads on", async () => {
  const seeded = { ...truth, status: "verified", seededBy: "local-text" };
  const { url } = await serveWorkspace({ ...labelled, "datasets/lab/a.truth.json": seeded });
  const page = await openPage(`${url}/run?strategy=local-text`);
  const warning = page.getByText("This pipeline drafted 1 label that it is scored on");
  await drop(page, "anna.pdf", anna);
  await button(page, "Run 1 strategy").click();
  await warning.waitFor();

  await page.getByRole("link", { name: "Dashboard" }).click();
  await page.getByRole("link", { name: "run that dataset" }).click();
  await page.getByLabel("Or a dataset").selectOption("lab");
  await tick(page, "local-text");
  await button(page, "Run 1 strategy").click();
  await warning.waitFor();
  await page.getByRole("link", { name: "b", exact: true }).click();
  await page.getByRole("link", { name: "lab/b" }).waitFor();
  expect(await warning.count()).toBe(0);
});

test("ready strategies come first, and a new key readies one without moving it", async () => {
  const { url, directory } = await serveWorkspace(labelled);
  const page = await openPage(`${url}/run?dataset=lab&strategy=vision`);
  const order = () => page.locator(".strategy > strong").allInnerTexts();
  await eventually(() => notice(page)).toContain("First set OPENAI_API_KEY");
  expect(await button(page, "Run 1 strategy").isDisabled()).toBe(true);
  const before = await order();
  expect(before.indexOf("local")).toBeLessThan(before.indexOf("vision"));
  writeFiles(directory, { ".env": "OPENAI_API_KEY=sk-new-key" });
  await eventually(() => page.getByText("OPENAI_API_KEY").count()).toBe(0);
  expect(await order()).toEqual(before);
});

test("pre-labelling says what it will send, and a double click sends it once", async () => {
  const { url, model, patients } = await serveWithModel({
    "datasets/new/a.pdf": anna,
    "datasets/new/b.pdf": boris,
  });
  const page = await openPage(`${url}/annotate/new`);
  await eventually(() => notice(page)).toBe("2 documents. Nothing leaves this machine.");
  await page.getByLabel("Strategy to pre-label with").selectOption(BY_TEXT);
  await eventually(() => notice(page)).toMatch(/^2 documents will go to OpenAI/);
  model.faults.push("hang", "hang");
  await button(page, "Pre-label all").dblclick();
  await page.getByText("waiting for OpenAI").waitFor();
  await eventually(() => model.open).toBe(2);
  await button(page, "Stop").dblclick();
  await button(page, "Pre-label all").waitFor();
  expect(model.received).toHaveLength(2);

  await page.goto(`${url}/annotate/new/b`);
  await eventually(() => notice(page)).toMatch(/^1 document will go to OpenAI.*about \$0/);
  await button(page, "Pre-label").dblclick();
  await eventually(patients).toEqual(["Boris"]);
  expect(model.received).toHaveLength(3);
});
