import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { gatedEval } from "../support/gated-eval.ts";
import { serveWorkspace } from "../support/server.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { openEditor, readTruth } from "./editor-driver.ts";

const printed = SMALL_ROWS.map(({ bbox: _, ...row }) => row);

test("create a dataset, upload, pre-label one and then all, verify and go on", async () => {
  const { url, directory } = await serveWorkspace();
  const page = await openPage(`${url}/annotate`);
  await page.getByText("No datasets yet").waitFor();
  await page.getByLabel("Name of the new dataset").fill("März #1");
  await page.keyboard.press("Enter");
  await page.getByLabel("Upload documents").setInputFiles([
    { name: "one 50%.pdf", mimeType: "application/pdf", buffer: await smallReport("One") },
    { name: "notes.pdf", mimeType: "application/pdf", buffer: Buffer.from("no report") },
    { name: "two.pdf", mimeType: "application/pdf", buffer: await smallReport("Two") },
  ]);
  expect(await page.getByRole("alert").innerText()).toContain("notes.pdf is not a document");

  await page.getByRole("link", { name: "Label the next" }).click();
  await page.getByRole("button", { name: "Pre-label", exact: true }).click();
  await page.getByLabel("Value of row 1").fill("141");
  const one = () => readTruth(directory, "März #1/one 50%");
  const corrected = [{ value: "141" }, ...printed.slice(1)];
  await eventually(one).toMatchObject({
    status: "draft",
    seededBy: "local",
    parameters: corrected,
  });
  await page.getByRole("button", { name: "Mark verified" }).click();
  await page.getByRole("heading", { name: "two" }).waitFor();

  await page.getByRole("link", { name: "März #1" }).click();
  await page.getByLabel("Strategy to pre-label with").selectOption("local-text");
  await page.getByRole("button", { name: "Pre-label all" }).click();
  await page.getByRole("row", { name: "two Draft 5 local-text" }).waitFor();
  expect(readTruth(directory, "März #1/two")).toMatchObject({
    status: "draft",
    parameters: printed,
  });
  expect(one()).toMatchObject({ status: "verified", parameters: corrected });
});

test("pre-labelling asks before it replaces rows, and makes the label a draft", async () => {
  const { button, file } = await openEditor({ tags: ["kept"], parameters: SMALL_ROWS.slice(0, 1) });
  await button("Pre-label").click();
  await button("Replace").click();
  await eventually(file).toMatchObject({ status: "draft", tags: ["kept"], parameters: printed });
  await button("Undo").click();
  await eventually(file).toEqual({
    tags: ["kept"],
    parameters: SMALL_ROWS.slice(0, 1),
  });
});

test("a JSON case is saved whenever its text is valid", async () => {
  const { files, options } = gatedEval();
  const { url, directory } = await serveWorkspace(files, options);
  const page = await openPage(`${url}/annotate/words/quick`);
  await page.getByLabel("Expected output").fill('{"shout":');
  expect(await page.getByRole("alert").innerText()).toContain("not saved");
  await page.getByLabel("Expected output").fill('{"shout": "QUICK"}');
  await eventually(() =>
    readFileSync(join(directory, "datasets/words/cases.jsonl"), "utf8"),
  ).toContain('{"shout":"QUICK"}');
});

test("an address that leads nowhere says why", async () => {
  const { url } = await serveWorkspace();
  const page = await openPage(`${url}/annotate/gone/a`);
  expect(await page.getByRole("alert").innerText()).toContain('There is no dataset "gone"');
});

test("a JSON case's first label is a draft until it is verified", async () => {
  const { url, directory } = await serveWorkspace(
    { "datasets/words/cases.jsonl": '{"id": "new", "input": {"word": "new"}}\n' },
    gatedEval().options,
  );
  const page = await openPage(`${url}/annotate/words/new`);
  const line = () =>
    JSON.parse(readFileSync(join(directory, "datasets/words/cases.jsonl"), "utf8"));
  await page.getByLabel("Expected output").fill('{"shout": ""}');
  await eventually(() => line().metadata).toEqual({ status: "draft" });
  await page.getByRole("button", { name: "Mark verified" }).click();
  await eventually(() => line().metadata).toEqual({ status: "verified" });
});
