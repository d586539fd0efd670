import { describe, expect, test } from "vitest";
import { eventually } from "../support/browser.ts";
import { SMALL_ROWS, smallReport } from "../support/small-report.ts";
import { writeFiles } from "../support/temporary-directory.ts";
import { openEditor, readTruth } from "./editor-driver.ts";

const [sodium, potassium, glucose] = SMALL_ROWS as [any, any, any];
const near = (box: object) =>
  Object.fromEntries(Object.entries(box).map(([side, at]) => [side, expect.closeTo(at, 2)]));
const merged = {
  name: "Sodium Potassium",
  value: "140 5.3",
  unit: "mmol/l",
  bbox: { y: 0.24, height: 0.08 },
};

describe("by mouse", () => {
  test("a drawn box fills its row from the page, in one undo step", async () => {
    const { mouse, savedRows, button } = await openEditor();
    await mouse.drag([0.08, 0.34], [0.84, 0.37]);
    const drawn = { ...glucose, bbox: near(glucose.bbox) };
    await savedRows().toEqual([sodium, potassium, drawn]);
    await button("Undo").click();
    await savedRows().toEqual([sodium, potassium]);
    await button("Redo").click();
    await savedRows().toEqual([sodium, potassium, drawn]);
  });

  test("a box moves and resizes, but not on a click or a cancelled drag", async () => {
    const { page, mouse, savedRows, button, press } = await openEditor();
    await mouse.drag([0.3, 0.255], [0.302, 0.255]);
    await mouse.hold([0.3, 0.255], [0.5, 0.5]);
    await press("Escape");
    await page.mouse.up();
    expect(await button("Undo").isDisabled()).toBe(true);
    expect(await page.locator("tr[aria-selected=true] input").first().inputValue()).toBe("Sodium");

    await mouse.drag([0.3, 0.255], [0.35, 0.155]);
    const moved = { ...sodium, bbox: near({ ...sodium.bbox, x: 0.13, y: 0.14 }) };
    await savedRows().toEqual([moved, potassium]);
    await mouse.drag([0.895, 0.174], [0.695, 0.224]);
    await savedRows().toEqual([
      { ...sodium, bbox: near({ x: 0.13, y: 0.14, width: 0.56, height: 0.08 }) },
      potassium,
    ]);
    await button("Undo").click();
    await savedRows().toEqual([moved, potassium]);
  });

  test("boxes merge, split, are read again and are deleted", async () => {
    const { page, mouse, savedRows, button } = await openEditor();
    await mouse.click([0.3, 0.255]);
    await page.keyboard.down("Shift");
    await mouse.click([0.3, 0.305]);
    await page.keyboard.up("Shift");
    await button("Merge").click();
    await savedRows().toMatchObject([merged]);
    await button("Split").click();
    await savedRows().toMatchObject([
      { name: "Sodium", value: "140", bbox: { y: 0.24, height: 0.04 } },
      { name: "Potassium", value: "5.3" },
    ]);
    await page.getByLabel("Value of row 1").fill("1");
    await savedRows().toMatchObject([{ value: "1" }, {}]);
    await button("Read").click();
    await savedRows().toMatchObject([{ name: "Sodium", value: "140" }, { name: "Potassium" }]);
    await button("Delete").click();
    await savedRows().toMatchObject([{ name: "Potassium" }]);
  });

  test("a row without a box is typed, and gets a box later", async () => {
    const { page, mouse, savedRows, button } = await openEditor();
    await button("New row").click();
    await page.getByLabel("Name of row 3").fill("Typed");
    await savedRows().toEqual([sodium, potassium, { name: "Typed", value: "", page: 1 }]);
    await mouse.drag([0.08, 0.34], [0.84, 0.37]);
    await savedRows().toEqual([
      sodium,
      potassium,
      { name: "Typed", value: "", page: 1, bbox: near(glucose.bbox) },
    ]);
  });

  test("the pages zoom and pan, and a box drawn then is still in fractions", async () => {
    const { page, mouse, savedRows, button } = await openEditor({
      status: "draft",
      parameters: [],
    });
    const frame = async () => (await page.locator(".sheet").first().boundingBox())!;
    const fitted = await frame();
    await button("Zoom in").click();
    const zoomed = await frame();
    expect(zoomed.width / fitted.width).toBeCloseTo(1.25);
    await page.keyboard.down("Space");
    await mouse.drag([0.5, 0.4], [0.5, 0.3]);
    await page.keyboard.up("Space");
    expect((await frame()).y).toBeLessThan(zoomed.y - 50);
    await mouse.drag([0.2, 0.34], [0.6, 0.37]);
    await savedRows().toMatchObject([
      { bbox: near({ x: 0.2, y: 0.34, width: 0.4, height: 0.03 }) },
    ]);
  });
});

describe("by keyboard", () => {
  test("step, edit, accept and verify", async () => {
    const { page, press, savedRows, file } = await openEditor();
    await press("ArrowDown", "a", "Enter", "Tab");
    await page.keyboard.type("5.4 mas");
    await press("Escape", "Enter", "Tab");
    await page.keyboard.type("5.8");
    await press("Enter");
    const corrected = { ...potassium, value: "5.8" };
    await savedRows().toEqual([{ ...sodium, accepted: true }, corrected]);
    await page.locator("body").dispatchEvent("keydown", { key: "a", code: "KeyA", repeat: true });
    await press("Control+z");
    await savedRows().toEqual([{ ...sodium, accepted: true }, potassium]);
    await press("Control+Shift+z", "Control+Enter");
    await eventually(file).toEqual({
      formatVersion: 1,
      status: "verified",
      parameters: [sodium, corrected],
    });
  });

  test("add, move, resize, merge, split and delete", async () => {
    const { press, savedRows } = await openEditor();
    await press("n");
    await savedRows().toEqual([sodium, potassium, glucose]);
    await press("Alt+ArrowRight", "Alt+ArrowRight", "Alt+Shift+ArrowDown");
    await savedRows().toEqual([
      sodium,
      potassium,
      { ...glucose, bbox: { ...glucose.bbox, x: 0.084, height: 0.032 } },
    ]);
    await press("Delete", "Shift+ArrowUp", "m");
    await savedRows().toMatchObject([merged]);
    await press("s");
    await savedRows().toMatchObject([{ bbox: { height: 0.04 } }, { name: "Potassium" }]);
    await press("Shift+S");
    await savedRows().toMatchObject([
      {},
      { bbox: { x: 0.08, width: 0.38 } },
      { bbox: { x: 0.46, width: 0.38 } },
    ]);
    await press("Shift+Delete");
    await savedRows().toSatisfy((rows: any[]) => rows.length === 3 && !("bbox" in rows[2]));
  });

  test("letters work on Cyrillic and QWERTZ layouts", async () => {
    const { page, press, savedRows } = await openEditor();
    const type = (init: object) => page.locator("body").dispatchEvent("keydown", init);
    await press("ArrowDown");
    await type({ key: "ь", code: "KeyM" });
    await savedRows().toMatchObject([merged]);
    await type({ key: "я", code: "KeyZ", ctrlKey: true });
    await savedRows().toEqual([sodium, potassium]);
    await type({ key: "y", code: "KeyZ", ctrlKey: true });
    await savedRows().toMatchObject([merged]);
    await type({ key: "z", code: "KeyY", ctrlKey: true });
    await savedRows().toEqual([sodium, potassium]);
    await type({ key: "?", code: "Minus", shiftKey: true });
    expect(await page.getByRole("dialog").innerText()).toContain("Accept and advance");
  });

  test("a row without a name keeps a label from being verified", async () => {
    const { page, press, savedRows, file } = await openEditor();
    await press("r", "Control+Enter");
    expect(await page.getByRole("alert").innerText()).toContain("Row 3 has no name");
    await savedRows().toHaveLength(3);
    expect(file().status).toBe("draft");
  });
});

describe("nothing doubtful is saved or verified unasked", () => {
  test("a verified label keeps its last good rows until the user has answered", async () => {
    const { page, press, file, button } = await openEditor({ parameters: [sodium] });
    await press("r");
    await page.getByRole("alert").getByText("Row 2 has no name").waitFor();
    expect(file()).toEqual({ parameters: [sodium] });
    await press("Control+a", "Delete");
    await page.getByRole("alert").getByText("has no rows left").waitFor();
    expect(file()).toEqual({ parameters: [sodium] });
    await button("Make it a draft").click();
    await eventually(file).toMatchObject({ status: "draft", parameters: [] });

    await button("Mark verified").click();
    await page.getByRole("dialog", { name: "Verify a label with no rows?" }).waitFor();
    expect(file().status).toBe("draft");
    await button("The document has no results").click();
    await eventually(file).toMatchObject({ status: "verified", parameters: [] });
  });

  test("a date is converted or refused, a page is checked, and both go to all selected rows", async () => {
    const { page, press, savedRows, file } = await openEditor();
    const refusal = (text: string) => page.getByRole("alert").getByText(text).waitFor();
    await press("ArrowDown", "Shift+ArrowDown", "d");
    await page.keyboard.insertText("2010-13-45");
    await press("Enter");
    await refusal("no day of the calendar");
    expect(file().parameters).toEqual([sodium, potassium]);
    await press("d");
    await page.keyboard.type("10.11.2010");
    await press("Enter", "e");
    await page.keyboard.type("serum");
    const shared = { date: "2010-11-10", specimen: "serum" };
    await savedRows().toMatchObject([shared, shared]);

    await press("Enter", "p");
    await page.keyboard.insertText("99");
    await refusal("is on page 99, but the document has 2");
    await press("Escape", "ArrowUp", "d");
    await page.keyboard.insertText("3 Feb 2011");
    await press("Enter");
    await savedRows().toMatchObject([
      { page: 1, date: "2011-02-03" },
      { page: 1, ...shared },
    ]);
    expect(await page.getByLabel("Date of row 1").inputValue()).toBe("2011-02-03");
  });

  test("a double click or a second press verifies one document, and not the next", async () => {
    const { page, directory, button } = await openEditor();
    const statuses = () => ["a", "b", "c"].map((id) => readTruth(directory, `lab/${id}`).status);
    for (const id of ["b", "c"]) {
      writeFiles(directory, {
        [`datasets/lab/${id}.pdf`]: await smallReport(id),
        [`datasets/lab/${id}.truth.json`]: { status: "draft", parameters: [sodium] },
      });
    }
    await page.getByText("1 of 3").waitFor();
    await button("Mark verified").hover();
    await page.mouse.down();
    await page.mouse.up();
    await page.getByLabel("Name of row 2").waitFor({ state: "detached" });
    await button("Mark verified").hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByLabel("Value of row 1").fill("1");
    await eventually(() => readTruth(directory, "lab/b").parameters[0].value).toBe("1");
    expect(statuses()).toEqual(["verified", "draft", "draft"]);

    await eventually(() => button("Mark verified").isEnabled()).toBe(true);
    // In one step, since a busy machine can put more than a double click's time between two.
    await page.evaluate(() => {
      const keys = { key: "Enter", code: "Enter", ctrlKey: true, bubbles: true, cancelable: true };
      for (const _ of [1, 2])
        document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", keys));
    });
    await page.getByText("3 of 3").waitFor();
    expect(statuses()).toEqual(["verified", "verified", "draft"]);
  });
});

test("unknown keys survive an edit, and derived keys that it makes stale do not", async () => {
  const derived = { analyte: "sodium", number: 140, interpretation: "normal", low: 135 };
  const truth = {
    source: "ward 3",
    metadata: { batch: 7 },
    parameters: [
      { ...sodium, ...derived, remark: "ok" },
      { name: "pH", value: 7.4 },
    ],
  };
  const { page, file } = await openEditor(truth);
  await page.getByLabel("Language").fill("en");
  await page.getByLabel("Value of row 1").fill("150");
  await eventually(file).toEqual({
    ...truth,
    formatVersion: 1,
    language: "en",
    parameters: [
      { ...sodium, value: "150", analyte: "sodium", low: 135, remark: "ok" },
      truth.parameters[1],
    ],
  });
});

test("facts are edited beside the rows, and follow the rows made from them", async () => {
  const title = {
    kind: "note",
    page: 1,
    text: "Lab report",
    bbox: { x: 0.08, y: 0.09, width: 0.3, height: 0.03 },
  };
  const [first, second] = [sodium, potassium].map((row) => ({
    kind: "result",
    text: row.name,
    ...row,
  }));
  const { page, mouse, press, file } = await openEditor({
    facts: [first, title, second],
    parameters: [
      { ...sodium, fact: 0 },
      { ...potassium, fact: 2 },
    ],
  });
  await page.getByLabel("Text of fact 3", { exact: true }).fill("Laboratory report");
  await page.getByLabel("Value of row 2").fill("5.8");
  await mouse.drag([0.2, 0.105], [0.3, 0.105]);
  await mouse.click([0.3, 0.255]);
  await press("Delete");
  await eventually(file).toEqual({
    formatVersion: 1,
    parameters: [{ ...potassium, value: "5.8", fact: 1 }],
    facts: [
      { ...title, text: "Laboratory report", bbox: near({ ...title.bbox, x: 0.18 }) },
      { ...second, value: "5.8" },
    ],
  });
});

test("the page stays under the mouse, at any width, whatever happens to the label", async () => {
  const { page, button, press } = await openEditor({
    parameters: [sodium, { ...potassium, date: "2010-11-10" }],
  });
  const placesByWidth = () =>
    page.locator(".editor").evaluate((editor: any) => {
      const places = Array.from({ length: 200 }, (_, step) => {
        editor.style.width = `${800 + 4 * step}px`;
        const { y, width } = editor.querySelector(".sheet").getBoundingClientRect();
        return { top: y + editor.querySelector(".viewer").scrollTop, width };
      });
      editor.style.width = "";
      return places;
    });
  const atFirst = await placesByWidth();

  await page.route(/\/(pre)?label$/, () => {});
  await page.getByLabel("Value of row 1").fill("150");
  await page.getByText("Saving…").waitFor();
  expect(await placesByWidth()).toEqual(atFirst);

  await button("✓ Verified").click();
  await button("Mark verified").waitFor();
  expect(await placesByWidth()).toEqual(atFirst);

  await page.locator(".item-details [name=date]").fill("2011-02-03");
  await press("Enter");
  await page.locator("[data-column=date]").waitFor();
  expect(await placesByWidth()).toEqual(atFirst);

  await button("Pre-label").click();
  await page.locator(".editor-bar .spinner").waitFor();
  expect(await placesByWidth()).toEqual(atFirst);
});

test("long names hide nothing of a value, unit, range or date", async () => {
  const row = { name: "Very long name ".repeat(9), value: "1040.00", unit: "mmol/mol" };
  const { page } = await openEditor({
    parameters: ["2009-06-19", "2010-11-10"].map((date) => ({
      ...row,
      range: "211.00 - 911.00",
      date,
    })),
  });
  const clipped = await page
    .locator(".items input")
    .evaluateAll((inputs: any[]) =>
      inputs.filter((one) => one.scrollWidth > one.clientWidth).map(({ name }) => name),
    );
  expect(clipped).toEqual(["name", "name"]);
});

test("the end of a long list is reached by scrolling and by keyboard", async () => {
  const parameters = Array.from({ length: 300 }, (_, index) => ({
    name: `Test ${index}`,
    value: "1",
  }));
  const { page, press, file } = await openEditor({ parameters });
  await page.getByRole("rowheader", { name: "200" }).scrollIntoViewIfNeeded();
  expect(await page.getByLabel("Name of row 200").inputValue()).toBe("Test 199");
  await press("ArrowUp", "Enter", "Z", "Enter");
  await eventually(() => file().parameters.at(-1).name).toBe("Z");
});

test("a document and a page that failed to load are asked for again", async () => {
  const { page, button } = await openEditor();
  await page.route("**/document", (route) => route.abort(), { times: 1 });
  await page.route("**/pages/1", (route) => route.abort());
  await page.reload();
  await page.getByText("Page 1 could not be loaded").waitFor();
  await eventually(() =>
    page.getByAltText("Page 1").evaluate((image: any) => image.naturalWidth),
  ).toBeGreaterThan(0);
  expect(await button("Try again").count()).toBe(0);
});
