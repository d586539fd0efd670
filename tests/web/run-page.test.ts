import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { listRuns } from "../../src/store/run-store.ts";
import { eventually, openPage } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { gatedEval } from "../support/gated-eval.ts";
import { serveWorkspace } from "../support/server.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";
import { readSampleReport } from "../support/stand-ins/sample-report.ts";
import { mouseOn, readTruth } from "./editor-driver.ts";

const pdf = await smallReport();
const labelled = {
  "datasets/lab/a.pdf": pdf,
  "datasets/lab/a.truth.json": {
    parameters: [{ ...SMALL_ROWS[0], value: "104" }, ...SMALL_ROWS.slice(1)],
  },
};

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tick = (page: Page, id: string) =>
  page.getByRole("checkbox", { name: id, exact: true }).check();

test("upload, run, see boxes and scores, correct, and save as a draft", async () => {
  const { url, directory } = await serveWorkspace(labelled);
  const page = await openPage(`${url}/run`);
  await page
    .getByLabel("Upload documents")
    .setInputFiles({ name: "mail.pdf", mimeType: "application/pdf", buffer: pdf });
  await tick(page, "local");
  await tick(page, "local-text");
  await button(page, "Run 2 strategies").click();

  const local = page.getByRole("region", { name: "local", exact: true });
  await eventually(() => local.locator("dl").innerText()).toMatch(
    /Recall\s+1\.000.*Value\s+0\.800/s,
  );
  expect(await local.getByRole("listitem").innerText()).toContain("value 140, expected 104");
  await page.getByRole("link", { name: "lab/a" }).waitFor();
  await eventually(() => page.locator(".layer > div").count()).toBe(5);
  await local.getByLabel("Value of row 2").fill("5.8");
  await page.getByLabel("Show the boxes of local-text").uncheck();
  expect([await page.locator(".layer > div").count(), await page.locator(".box").count()]).toEqual([
    0, 5,
  ]);
  await mouseOn(page).drag([0.3, 0.255], [0.3, 0.155]);

  await page.getByLabel("Dataset for the draft").fill("lab");
  await button(page, "Save as draft").click();
  expect(await page.getByRole("alert").innerText()).toContain("has other labels");
  await button(page, "Close").click();
  await page.getByLabel("Dataset for the draft").fill("fresh");
  await button(page, "Save as draft").click();
  await page.getByRole("link", { name: "Open in Annotate" }).waitFor();
  expect(readTruth(directory, "fresh/mail")).toMatchObject({
    status: "draft",
    seededBy: "local",
    parameters: [{ bbox: { y: expect.closeTo(0.15, 1) } }, { value: "5.8" }, {}, {}, {}],
  });
  await page
    .getByRole("region", { name: "local-text", exact: true })
    .getByLabel("Value of row 1")
    .click();
  const savedValue = () => readTruth(directory, "fresh/mail").parameters[1].value;
  await local.getByLabel("Value of row 2").fill("5.9");
  await eventually(savedValue).toBe("5.9");
  await button(page, "Undo").click();
  await eventually(savedValue).toBe("5.8");
  await eventually(() => page.getByLabel("Save state").innerText()).toBe("Saved");
  await local.getByLabel("Value of row 2").fill("6.1");
  await page.getByRole("link", { name: "Dashboard" }).click();
  await eventually(savedValue).toBe("6.1");
  expect(readFileSync(join(directory, "datasets/fresh/mail.pdf")).equals(pdf)).toBe(true);
  expect(readTruth(directory, "lab/a")).toEqual(labelled["datasets/lab/a.truth.json"]);
});

test("a run of any eval streams, is cancelled and resumed, and survives its tab", async () => {
  const { files, options, open } = gatedEval();
  const { url, workspace } = await serveWorkspace(files, options);
  const page = await openPage(`${url}/run?dataset=words`);
  await tick(page, "capitals");
  await button(page, "Run 1 strategy").click();
  await page.getByRole("row", { name: /^slow breathe/ }).waitFor();
  await page.getByRole("row", { name: /1 of 2 0 1 \$0\.250 for 1 of 2/ }).waitFor();
  await button(page, "Cancel").click();
  const budget = page.getByLabel("Budget for the cases that are left");
  await budget.fill("5");
  await button(page, "Resume").click();
  expect(await page.getByRole("alert").innerText()).toContain("price of capitals is unknown");
  await budget.fill("");
  await button(page, "Resume").click();
  await button(page, "Cancel").waitFor();
  const address = page.url();
  await page.close();
  open();
  await eventually(() => listRuns(workspace).runs).toMatchObject([{ status: "complete" }]);

  const again = await openPage(address);
  await again.getByRole("row", { name: /Complete.*2 of 2.*0\.500/ }).waitFor();
  await again.getByRole("link", { name: "quick" }).click();
  await again.getByText("shout QUICK, expected QUICK!").waitFor();
});

test("a strategy names the key that it lacks, and runs with the chosen model and edited prompt", async () => {
  const { environment, requests } = await startLlmStandIn("anthropic", () => '{"parameters": []}');
  const { url, directory, workspace } = await serveWorkspace(labelled, { environment });
  const page = await openPage(`${url}/run?dataset=lab`);
  await tick(page, "vision");
  const entry = page.locator("[data-ticked]");
  await entry.getByText("Needs OPENAI_API_KEY").waitFor();
  await entry.getByLabel("Provider").selectOption("anthropic");
  await entry.getByLabel("Model").selectOption("claude-sonnet-5-5");
  await entry.getByText("Needs").waitFor({ state: "detached" });
  await button(page, "Edit the prompt").click();
  await page.getByLabel("Prompt text").fill("Read every row.");
  await page.keyboard.press("Escape");
  await button(page, "Edit the prompt").click();
  await button(page, "Save and use").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(readFileSync(join(directory, "prompts/vision-edited.md"), "utf8")).toBe("Read every row.");

  await button(page, "Run 1 strategy").click();
  await page.getByText("5 differences from the ground truth").waitFor();
  expect(listRuns(workspace).runs[0]!.strategy).toBe(
    "vision:model=anthropic/claude-sonnet-5-5,prompt=vision-edited",
  );
  expect(requests[0]!.model).toBe("claude-sonnet-5-5");
  expect(JSON.stringify(requests)).toContain("Read every row.");
});

test("a run started on the command line appears without a reload", async () => {
  const { url, directory } = await serveWorkspace(labelled);
  const page = await openPage(`${url}/run`);
  await page.getByRole("region", { name: "Input" }).waitFor();
  await runCli(["run", "--dataset", "lab", "--strategy", "local-text"], { cwd: directory });
  await eventually(() => page.getByRole("region", { name: "Recent runs" }).innerText()).toMatch(
    /local-text\s+lab\s+Complete/,
  );
});

test("the facts of a live run are shown, edited and saved", async () => {
  const { environment } = await startLlmStandIn("google", (request) => {
    const [result] = readSampleReport(request).facts;
    return { facts: [{ ...result, kind: "note", text: "Fasting" }, result] };
  });
  const { url, directory } = await serveWorkspace(labelled, { environment });
  const page = await openPage(`${url}/run?dataset=lab`);
  await tick(page, "fact-extraction-bbox");
  await button(page, "Run 1 strategy").click();
  const note = page.getByLabel("Text of fact 3", { exact: true });
  await note.fill("Not fasting");
  await page.getByLabel("Value of row 1").fill("14");
  await eventually(() => page.locator(".box").count()).toBe(4);
  await page.getByLabel("Dataset for the draft").fill("fresh");
  await button(page, "Save as draft").click();
  await page.getByRole("link", { name: "Open in Annotate" }).click();
  await button(page, "Mark verified").waitFor();
  await eventually(() => note.inputValue()).toBe("Not fasting");
  expect(readTruth(directory, "fresh/a")).toMatchObject({
    parameters: [{ name: "Hemoglobin", value: "14", fact: 1 }, { fact: 3 }],
    facts: [{ text: "Not fasting" }, { value: "14" }, { text: "Fasting" }, { page: 2 }],
  });
});
