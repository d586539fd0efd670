import { expect, test } from "vitest";
import type { GenerateRequest } from "../../src/core/eval.ts";
import { InputError } from "../../src/core/input-error.ts";
import { describeDocument } from "../../src/documents/describe-document.ts";
import { generate } from "../../src/evals/recognition/generate.ts";
import { USUAL_LAYOUTS } from "../../src/generator/layout/layout-names.ts";
import { generatorOptionsSchema } from "../../src/generator/options.ts";
import { planDocuments } from "../../src/generator/plan-documents.ts";
import { renderDocument } from "../../src/generator/render-document.ts";
import { LANGUAGES } from "../../src/lab/language.ts";
import { resultListSchema } from "../../src/lab/result-row.ts";
import { sha256 } from "../../src/store/hash.ts";
import { saveDocument } from "./support.ts";

async function generateAll(request: Partial<GenerateRequest>) {
  const cases: any[] = [];
  for await (const generated of generate({
    count: 1,
    seed: 1,
    languages: [],
    options: {},
    ...request,
  }))
    cases.push(generated);
  return cases;
}

function fingerprints(cases: any[]) {
  return cases.map((generated) => ({
    ...generated,
    files: generated.files.map(({ bytes }: any) => sha256(bytes)),
  }));
}

test.each([
  { kind: "digital,scan,photo", maxResults: 10 },
  // Half of these are encrypted.
  { layout: "branded" },
])("a seed fixes every byte, whatever the count, with %j", async (options) => {
  const few = fingerprints(await generateAll({ count: 4, options }));
  const more = fingerprints(await generateAll({ count: 6, options }));
  expect(more.slice(0, 4)).toEqual(few);
  const [other] = fingerprints(await generateAll({ seed: 2, options }));
  expect(other.expectedOutput).not.toEqual(few[0].expectedOutput);
});

test("a document's bytes do not depend on what its worker rendered before", async () => {
  const options = generatorOptionsSchema.parse({});
  const plans = [...planDocuments({ count: 18, seed: 3, languages: LANGUAGES, options })];
  const backwards = [];
  for (const plan of plans.toReversed())
    backwards.unshift(sha256((await renderDocument(plan)).files[0]!.bytes));
  expect(
    fingerprints(await generateAll({ count: 18, seed: 3 })).map(({ files }) => files[0]),
  ).toEqual(backwards);
});

test("languages, kinds and layouts get even shares", () => {
  const options = generatorOptionsSchema.parse({ kind: "digital,scan,photo" });
  const plans = [
    ...planDocuments({
      count: USUAL_LAYOUTS.length,
      seed: 1,
      languages: ["de", "en", "hu"],
      options,
    }),
  ];
  expect(new Set(plans.slice(0, 9).map(({ language, kind }) => language + kind)).size).toBe(9);
  expect(new Set(plans.map(({ layout }) => layout))).toEqual(new Set(USUAL_LAYOUTS));
});

test("pages and results per page make named variants", async () => {
  const cases = await generateAll({ count: 2, options: { pages: "1, 4", paramsPerPage: "10,30" } });
  const names = ["1p-10pp", "1p-30pp", "4p-10pp", "4p-30pp"];
  expect(cases.map(({ id }) => id)).toEqual([...names, ...names.map((name) => `${name}-2`)]);
  expect(cases.map(({ metadata }) => metadata.scenario)).toEqual([...names, ...names]);
  expect(resultListSchema.parse(cases[3].expectedOutput).parameters).toHaveLength(120);
  expect((await describeDocument(saveDocument(cases[3].files[0]))).pages).toHaveLength(4);
});

test("the same report in three kinds differs in its boxes alone", async () => {
  const options = { sameReport: true, severity: "light", layout: "grid", pages: 2 };
  const cases = await generateAll({ languages: ["hu"], options });
  const [digital, scan, photo] = cases.map(({ expectedOutput }) =>
    expectedOutput.parameters.map(({ bbox, ...row }: any) => row),
  );
  expect(scan).toEqual(digital);
  expect(photo).toEqual(digital);
  expect(
    cases.map(({ id, files }) => [id, ...files.map(({ extension }: any) => extension)]),
  ).toEqual([
    ["2p-digital", "pdf"],
    ["2p-scan", "pdf"],
    ["2p-photo", "jpg", "jpg"],
  ]);
  expect(cases[2].metadata).toEqual({
    language: "hu",
    kind: "photo",
    tags: ["layout:grid", "severity:light", "synthetic"],
    labelledBy: "generator",
    scenario: "2p",
  });
});

test.each([
  [{ options: { kind: "digital,fax" } }, '--kind: "fax" is not one of digital, scan, photo'],
  [
    { options: { paramsPerPage: "10,500" } },
    "--params-per-page: expected a whole number from 1 to 50",
  ],
  [{ options: { pages: "two" } }, "--pages: expected a whole number"],
  [{ options: { colour: "red" } }, "colour"],
  [{ languages: ["it"] }, 'Cannot generate reports in "it"'],
])("refuses %j", async (request, message) => {
  const error = await generateAll(request).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});
