import { expect, test } from "vitest";
import { checkDataset } from "../../src/datasets/check-dataset.ts";
import { evalOf } from "../../src/datasets/open-cases.ts";
import { writeDataset } from "../../src/store/dataset-writer.ts";
import { imageOf, pdfOf, workspaceWith } from "./support.ts";

async function check(w: Awaited<ReturnType<typeof workspaceWith>>) {
  return checkDataset(await evalOf(w.workspace, w.open(), undefined), w.open());
}

test("finds each kind of fault, and goes on past a broken file", async () => {
  const pdf = await pdfOf(["Kalium 15,3 H", "Natrium 1401)", "CRP < 5²"], ["Chlorid 99"]);
  const box = { x: 0.05, y: 0.12, width: 0.5, height: 0.012 };
  const parameters = [
    { name: "Natrium", value: "140", page: 1, bbox: box },
    { name: "CRP", value: "<5", page: 1 },
    { name: "CRP", value: "<5", page: 1 },
    { name: "Kalium", value: "5,3", page: 1 },
    { name: "Kalium", value: "15,3", page: 1, bbox: box },
    { name: "Chlorid", value: "99", page: 1 },
    { name: "Chlorid", value: "99", page: 3 },
    { name: "Chlorid", value: "99", page: 2, bbox: { ...box, width: 50 } },
    { name: "Smudged", value: "7", unscored: ["value"] },
  ];
  const w = await workspaceWith({
    "datasets/d/a.pdf": pdf,
    "datasets/d/a.truth.json": { language: "de", kind: "digital", parameters },
    "datasets/d/copy.pdf": pdf,
    "datasets/d/copy.truth.json": { language: "de", parameters: [] },
    "datasets/d/damaged.pdf": "nothing",
    "datasets/d/damaged.truth.json": "{",
    "datasets/d/photo.png": await imageOf(0),
    "datasets/d/photo.truth.json": { status: "draft", parameters: parameters.slice(0, 2) },
    "datasets/d/unlabelled.png": await imageOf(9),
  });
  const { findings, summary } = await check(w);
  expect(
    findings.map(({ caseId, severity, message }) => `${caseId} ${severity} ${message}`),
  ).toEqual(
    [
      /^a error Row 7 .* page 3, but the document has 2/,
      /^a error Row 8 .* beyond the page/,
      /^a warning Row 3 .* repeats row 2/,
      /^a warning Row 4 .* not in the text layer/,
      /^a warning Row 5 .* not in its box/,
      /^a warning Row 6 .* is on page 2/,
      /^copy warning It is verified with no rows/,
      /^damaged error .*not valid JSON/,
      /^damaged error .*is not a PDF/,
      /^photo warning .*draft/,
      /^unlabelled warning .*no labels/,
      /^copy error .*same document as a, with other labels/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(summary).toMatchObject({
    cases: 5,
    verified: 2,
    drafts: 1,
    byLanguage: { de: 2 },
    byKind: { digital: 1 },
    results: { min: 0, mean: 11 / 3, max: 9 },
  });
});

test("has nothing to say of generated documents, whose values it does look for", async () => {
  const w = await workspaceWith({});
  const { generate } = await w.workspace.registry.getEval("recognition");
  await writeDataset(
    w.workspace,
    "d",
    generate?.({ count: 6, seed: 1, languages: [], options: {} }) ?? [],
  );
  const { findings, valuesSought, summary } = await check(w);
  expect(findings).toEqual([]);
  expect(valuesSought).toBe(summary.results?.total);
});

test("tells a JSON dataset's eval, and applies that eval's own rules", async () => {
  const line = { id: "a", input: { name: "K" }, expectedOutput: { code: "2823-4" } };
  const { findings } = await check(await workspaceWith({ "datasets/d/cases.jsonl": line }));
  expect(findings).toMatchObject([
    { caseId: "a", message: expect.stringContaining("check digit") },
  ]);
});
