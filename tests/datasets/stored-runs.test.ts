import { expect, test } from "vitest";
import { imageOf, read, rowsIn, workspaceWith } from "./support.ts";

const json = { path: "labels.json" };
const row = (name: string, value: string, more = {}) => ({ name, value, ...more });
const record = (caseId: string, metadata = {}) => ({
  caseId,
  groundTruth: { data: { parameters: [row("Kalium", "5.3")] }, hash: "x" },
  extractedData: { parameters: [row("Kalium", "53"), row("Natrium", "140")] },
  metadata,
});

test("of a stored run, its folder or its repeats, only the truth becomes a label", async () => {
  const space = await workspaceWith({
    "run/raw-results.json": [record("a"), record("a"), { ...record("b"), groundTruth: null }],
    "run/metadata.json": { model: "m" },
  });
  expect((await space.plan("run")).warnings.join()).toContain("left out b");
  await space.import("run");
  expect(space.labels()).toEqual({
    a: { expectedOutput: { parameters: [row("Kalium", "5.3")] }, metadata: {} },
  });
  expect(() => read([{ ...record("a"), groundTruth: null }], json)).toThrow(
    "predictions are no labels",
  );
});

const [ONE, OTHER] = [[row("Kalium", "5.3")], [row("Potassium", "53")]];

test.each([
  [{ expected: ONE, output: [row("CRP", "1")] }, "expected"],
  [{ labels: ONE, output: [row("CRP", "1")] }, "labels"],
  [{ expectedTests: ONE, extractedTests: [row("CRP", "1")] }, "expectedTests"],
  [{ anna: ONE, ben: OTHER }, "anna"],
  [[{ file: "a.pdf", first: { rows: ONE }, second: { rows: OTHER } }], "first.rows"],
  [{ readings: [{ rows: ONE }, { rows: OTHER }] }, "readings[0].rows"],
  [
    [
      { file: "a", rows: ONE },
      { file: "a", rows: OTHER },
    ],
    "[0].rows",
  ],
  [{ old: { panels: [{ rows: ONE }] }, new: { panels: [{ rows: OTHER }] } }, "old.panels.*.rows"],
])("two readings are refused, and the remedy takes one: %j", (data, rows) => {
  expect(() => read(data, json)).toThrow(`--field-mapping rows=${rows} or`);
  expect(rowsIn(data, { ...json, mapping: { rows } })).toEqual(ONE);
});

test.each<[unknown, string?]>([
  [[{ file: "a", expected: null, predicted: ONE }]],
  [
    [
      { file: "a", expected: ONE },
      { file: "b", output: OTHER },
    ],
  ],
  [[{ ...record("a"), groundTruth: "labels/a.json" }]],
  [[{ ...record("a"), groundTruth: undefined }], "run/raw-results.json"],
  [
    [
      { ...ONE[0], source: "truth" },
      { ...OTHER[0], source: "gpt" },
    ],
  ],
])("a prediction never fills in for a truth: %j", (data, path = json.path) => {
  expect(() => read(data, { path })).toThrow(/predictions are no labels|two readings/);
});

test("two lists are joined on request", () => {
  expect(rowsIn({ anna: ONE, ben: OTHER }, { ...json, mapping: { rows: "*[]" } })).toHaveLength(2);
});

test("a truth's word in a flag or in a row refuses nothing", () => {
  const output = [row("CRP", "1", { expected: "< 5" })];
  expect(rowsIn({ gold: true, output }, json)).toHaveLength(1);
});

test.each([
  { chemistry: [row("Glucose", "5")], urinalysis: [row("Glucose", "negative")] },
  { chemistry: ONE, haematology: [row("Hb", "14")] },
  { blood: [row("Glucose", "5")], urine: [row("Glucose", "0")] },
  { pages: [{ rows: ONE }, { rows: ONE }] },
  { visits: ["2024-01-01", "2024-02-01"].map((date) => ({ date, rows: ONE })) },
  {
    relative: [row("Neutrophils", "60", { unit: "%" })],
    absolute: [row("Neutrophils", "4.1", { unit: "G/l" })],
  },
])("the sections of one report are joined: %j", (data) => {
  expect(rowsIn(data, json)).toHaveLength(2);
});

test("an item whose label fits the schema keeps a second list as it is", async () => {
  const expectedOutput = { parameters: ONE, alternatives: OTHER };
  const images = [`data:image/png;base64,${(await imageOf(9)).toString("base64")}`];
  const space = await workspaceWith({ "i.json": [{ id: "a", input: { images }, expectedOutput }] });
  expect((await space.plan("i.json")).cases[0]?.expectedOutput).toEqual(expectedOutput);
});

test("unknown metadata is kept, but not the run's, and a person's only on request", async () => {
  const own = { documentType: "cbc", lab: "Nord", pageCount: 2 };
  const personal = { patientName: "Erika M", sex: "f", ref2: "1964-08-12" };
  const space = await workspaceWith({
    "r.json": [record("a", { ...own, ...personal, costUsd: 0.1, durationMs: 9, model: "m" })],
    "l.csv": "file,name,value,lab,Patient,method\nb,K,5,Süd,Erika M,ISE\nb,CRP,1,Süd,Erika M,LIA",
  });
  const plan = await space.plan("r.json");
  expect(plan.cases[0]?.metadata).toEqual(own);
  expect(plan.warnings.join()).toContain("patientName, sex, ref2, which may identify a person");
  const asked = await space.plan("r.json", { keepMetadata: ["sex"] });
  expect(asked.cases[0]?.metadata).toEqual({ ...own, sex: "f" });
  expect((await space.plan("l.csv")).cases[0]?.metadata).toEqual({ lab: "Süd" });
});
