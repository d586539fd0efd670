import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, openPage } from "../support/browser.ts";
import { serveWorkspace } from "../support/server.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { writeFiles } from "../support/temporary-directory.ts";
import { openEditor, readTruth } from "./editor-driver.ts";

const [sodium, potassium, glucose] = SMALL_ROWS as [any, any, any];
const saveOnDisk = (directory: string, parameters: object[]) =>
  writeFiles(directory, {
    "datasets/lab/a.truth.json": { status: readTruth(directory, "lab/a").status, parameters },
  });
const value = (page: Page, row: number) => page.getByLabel(`Value of row ${row}`);
const saveState = (page: Page) => eventually(() => page.getByLabel("Save state").innerText());

/** Holds back the page's requests of one kind, as a slow network would, until it is called. */
async function delay(page: Page, method: string, pattern: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(pattern, async (route) => {
    if (route.request().method() === method) await released;
    await route.continue();
  });
  return release;
}

test("two tabs that edit different rows and fields both keep their work, unasked", async () => {
  const { page, savedRows, button } = await openEditor();
  const release = await delay(page, "PUT", "**/label");
  await value(page, 1).fill("141");
  const other = await openPage(page.url());
  await value(other, 2).fill("9.9");
  await other.getByLabel("Unit of row 1").fill("mval/l");
  await savedRows().toMatchObject([{ value: "140", unit: "mval/l" }, { value: "9.9" }]);
  release();
  await savedRows().toMatchObject([{ value: "141", unit: "mval/l" }, { value: "9.9" }]);
  await eventually(() => value(page, 2).inputValue()).toBe("9.9");
  await eventually(() => value(other, 1).inputValue()).toBe("141");

  await button("Undo").click();
  await savedRows().toMatchObject([{ value: "140", unit: "mval/l" }, { value: "9.9" }]);
});

test("only a true clash is asked about, with what differs, even through a reload", async () => {
  const { page, directory, savedRows, button } = await openEditor();
  const release = await delay(page, "PUT", "**/label");
  await value(page, 1).fill("141");
  await page.getByLabel("Flag of row 2").fill("H");
  saveOnDisk(directory, [
    { ...sodium, value: "139" },
    { ...potassium, value: "9.9" },
  ]);
  release();
  await saveState(page).toBe("Conflict");
  expect(await page.locator(".clashes").innerText()).toMatch(
    /^Sodium, value\s+Keep mine\s+141\s+Take theirs\s+139\s*$/,
  );

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await saveState(page).toBe("Conflict");
  expect(await value(page, 1).inputValue()).toBe("141");
  await savedRows().toMatchObject([{ value: "139" }, { value: "9.9" }]);
  await button("Take theirs").click();
  await savedRows().toMatchObject([{ value: "139" }, { value: "9.9", flag: "H" }]);
  await saveState(page).toBe("Saved");
});

test("a save from elsewhere leaves the cursor where it is, and typing never becomes hotkeys", async () => {
  const { page, directory, savedRows, press } = await openEditor({
    parameters: [sodium, potassium],
  });
  const name = (row: number) => page.getByLabel(`Name of row ${row}`);
  await name(2).click();
  await press("Home");
  await page.keyboard.type("Se");
  await savedRows().toMatchObject([{}, { name: "SePotassium" }]);
  saveOnDisk(directory, [glucose, sodium, { ...potassium, name: "SePotassium", value: "5.4" }]);
  await eventually(() => name(1).inputValue()).toBe("Glucose");
  await page.keyboard.type("rum ");
  await savedRows().toEqual([
    glucose,
    sodium,
    { ...potassium, name: "Serum Potassium", value: "5.4" },
  ]);
  await saveState(page).toBe("Saved");

  saveOnDisk(directory, [glucose, sodium]);
  await name(3).waitFor({ state: "detached" });
  await page.keyboard.type("arms");
  await page.getByText("The row that you were typing in was removed").waitFor();
  expect(await page.locator(".items tbody tr").count()).toBe(2);
  await press("Escape", "ArrowDown", "m");
  await savedRows().toMatchObject([{ name: "Glucose Sodium" }]);
});

test("undo outlives the document, and a restore gives back the very file", async () => {
  const pretty = JSON.stringify({ parameters: [sodium, potassium], language: "en" }, null, 4);
  const { page, directory, savedRows, button } = await openEditor(pretty);
  writeFiles(directory, { "datasets/lab/b.pdf": await smallReport("Another") });
  const text = () => readFileSync(join(directory, "datasets/lab/a.truth.json"), "utf8");
  await value(page, 1).fill("141");
  await eventually(text).toBe(`${pretty.replace('"140"', '"141"')}\n`);
  await button("Next").click();
  await page.getByText("No labels yet").waitFor();
  await button("Previous").click();
  await button("Undo").click();
  await eventually(text).toBe(pretty);

  await value(page, 2).fill("9.9");
  await savedRows().toMatchObject([{}, { value: "9.9" }]);
  writeFiles(directory, { "datasets/lab/a.truth.json": "{ broken" });
  await page.reload();
  await button("History").click();
  await page.getByRole("row", { name: /^2 The editor.*Sodium: value 140 → 141/ }).waitFor();
  await button("Restore version 1").dblclick();
  await eventually(text).toBe(pretty);
  await button("History").click();
  await page.getByRole("row", { name: /^6 A restore of version 1.*Current/ }).waitFor();
  await button("Restore version 4").click();
  await eventually(() => value(page, 2).inputValue()).toBe("9.9");
});

test("a save whose answer is lost does not clash with the typing that follows", async () => {
  const { page, savedRows } = await openEditor();
  await page.route("**/label", async (route) => {
    if (route.request().method() === "PUT") await route.fetch();
    await route.abort();
  });
  await value(page, 1).fill("141");
  await saveState(page).toBe("Not saved");
  await value(page, 1).fill("1415");
  await page.unrouteAll({ behavior: "wait" });
  await value(page, 2).fill("9.9");
  await savedRows().toMatchObject([{ value: "1415" }, { value: "9.9" }]);
});

test("an edit on disk is shown at once, and taking it over one's own can be undone", async () => {
  const { page, directory, savedRows, button } = await openEditor();
  const editOnDisk = (text: string) =>
    writeFiles(directory, {
      "datasets/lab/a.truth.json": { parameters: [{ ...SMALL_ROWS[0], value: text }] },
    });
  editOnDisk("1");
  await eventually(() => value(page, 1).inputValue()).toBe("1");

  const release = await delay(page, "PUT", "**/label");
  await value(page, 1).fill("mine");
  editOnDisk("2");
  release();
  await button("Take theirs").click();
  expect(await value(page, 1).inputValue()).toBe("2");
  await button("Undo").click();
  await savedRows().toMatchObject([{ value: "mine" }]);
});

test("a save that fails says so, and is made once the server is back", async () => {
  const { page, savedRows } = await openEditor();
  await page.route("**/label", (route) => route.abort());
  await value(page, 1).fill("141");
  await saveState(page).toBe("Not saved");
  await page.unroute("**/label");
  await savedRows().toMatchObject([{ value: "141" }, {}]);
  await saveState(page).toBe("Saved");
});

test("an edit made just before leaving the page is saved", async () => {
  const { page, savedRows } = await openEditor();
  await value(page, 1).fill("141");
  await page.getByRole("link", { name: "Run", exact: true }).click();
  await savedRows().toMatchObject([{ value: "141" }, {}]);
});

test("text that arrives late does not replace what was typed", async () => {
  const { page, press, savedRows } = await openEditor();
  const release = await delay(page, "POST", "**/row");
  await press("n");
  await value(page, 3).fill("93");
  const reply = page.waitForResponse("**/row");
  release();
  expect((await (await reply).json()).row.value).toBe("92");
  await value(page, 1).fill("141");
  await savedRows().toMatchObject([{ value: "141" }, {}, { value: "93" }]);
});

test("a conflict that comes after the editor was left is shown on every page", async () => {
  const { page, directory, savedRows, button } = await openEditor();
  const release = await delay(page, "PUT", "**/label");
  await value(page, 1).fill("141");
  await page.getByRole("link", { name: "Annotate", exact: true }).first().click();
  writeFiles(directory, { "datasets/lab/a.truth.json": { parameters: [] } });
  release();
  const warning = page.getByRole("link", { name: "The labels of a are not saved" });
  await warning.waitFor();

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await warning.click();
  await button("Keep mine").click();
  await savedRows().toMatchObject([{ value: "141" }]);
  await warning.waitFor({ state: "detached" });
});

test("tags that are still being typed are saved with the verified label", async () => {
  const { page, press, file } = await openEditor();
  await page.getByLabel("Tags").pressSequentially("faint, two words");
  await press("Control+Enter");
  await eventually(file).toMatchObject({ status: "verified", tags: ["faint", "two words"] });
});

test("the Run page's draft is saved again after a failure and after a reload, until it is verified", async () => {
  const { url, directory, call } = await serveWorkspace({
    "datasets/new/a.pdf": await smallReport(),
  });
  const { body } = await call("POST", "/run", {
    dataset: "new",
    strategies: ["local-text"],
    includeUnlabelled: true,
  });
  const page = await openPage(`${url}/run/${body.runs[0].id}`);
  const saved = () => eventually(() => readTruth(directory, "lab/a").parameters[0].value);
  await value(page, 1).fill("141");
  await page.getByLabel("Dataset for the draft").fill("lab");
  await page.getByRole("button", { name: "Save as draft" }).dblclick();
  await saveState(page).toBe("Saved");
  await saved().toBe("141");

  await page.route("**/label", (route) => route.fulfill({ status: 500 }));
  await value(page, 1).fill("142");
  await saveState(page).toBe("Not saved");
  await page.unrouteAll({ behavior: "wait" });
  await value(page, 1).fill("143");
  await saved().toBe("143");
  await saveState(page).toBe("Saved");

  await page.reload();
  expect(await value(page, 1).inputValue()).toBe("143");
  await value(page, 1).fill("144");
  await saved().toBe("144");
  await saveState(page).toBe("Saved");

  writeFiles(directory, {
    "datasets/lab/a.truth.json": { ...readTruth(directory, "lab/a"), status: "verified" },
  });
  await page.locator(".editor-notices").getByText("Edits here are not saved").waitFor();
  expect(await value(page, 1).inputValue()).toBe("144");
});

test("no edit or undo reaches another document that takes the case's name", async () => {
  const { page, directory, file, savedRows, button } = await openEditor();
  await value(page, 1).click();
  await button("Delete").click();
  await savedRows().toEqual([potassium]);
  const release = await delay(page, "PUT", "**/label");
  await button("New row").click();
  writeFiles(directory, { "datasets/lab/a.pdf": await smallReport("Another") });
  saveOnDisk(directory, [glucose]);
  release();
  await page.getByText('Another document has taken the place of "a"').waitFor();
  await button("Discard my changes").click();
  await eventually(() => value(page, 1).inputValue()).toBe(glucose.value);
  expect(await button("Undo").isDisabled()).toBe(true);
  expect(file().parameters).toEqual([glucose]);
});

test("edits that a rename cut off are saved once the case is opened under its new name", async () => {
  const { page, url, directory, button } = await openEditor();
  const release = await delay(page, "PUT", "**/label");
  await value(page, 1).fill("141");
  renameSync(join(directory, "datasets/lab"), join(directory, "datasets/clinic"));
  release();
  await saveState(page).toBe("Not saved");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await button("Discard my changes").waitFor();
  await page.goto(`${url}/annotate/clinic/a`);
  await eventually(() => readTruth(directory, "clinic/a").parameters[0].value).toBe("141");
  expect(await page.getByText("are not saved").count()).toBe(0);
});

test("the valid half of a wrong date is not saved during a pause in typing", async () => {
  const { page, file, press } = await openEditor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press("ArrowDown", "d");
  await page.keyboard.type("2010-11-4");
  await page.clock.runFor(2000);
  await press("5", "Enter");
  await page.clock.resume();
  await page.getByText('has the date "2010-11-45"').waitFor();
  expect(file().parameters).toEqual([sodium, potassium]);
});

test("half-typed JSON and its cursor stay through a save from elsewhere, and then merge with it", async () => {
  const line = (expectedOutput: object) => ({
    "datasets/ranges/cases.jsonl": JSON.stringify({
      id: "a",
      input: { note: "no eval's" },
      expectedOutput,
    }),
  });
  const { url, directory } = await serveWorkspace(line({ low: 1, high: 2 }));
  const page = await openPage(`${url}/annotate/ranges/a`);
  const area = page.getByLabel("Expected output");
  await area.click();
  for (const key of ["Control+End", "ArrowUp", "End"]) await page.keyboard.press(key);
  writeFiles(directory, line({ low: 100, high: 2 }));
  await eventually(() => area.inputValue()).toContain("100");
  await page.keyboard.type(".");
  const arrived = page.waitForResponse(
    async (reply) => reply.url().endsWith("/label") && (await reply.text()).includes('"low":7'),
  );
  writeFiles(directory, line({ low: 7, high: 2 }));
  await arrived;
  await page.keyboard.type("5");
  await eventually(() =>
    readFileSync(join(directory, "datasets/ranges/cases.jsonl"), "utf8"),
  ).toContain('{"low":7,"high":2.5}');
});
