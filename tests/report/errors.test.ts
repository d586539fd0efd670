import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resolveComparator } from "../../src/core/comparator.ts";
import { analyseErrors } from "../../src/decide/errors/analyse-errors.ts";
import { causeOfField } from "../../src/decide/errors/field-cause.ts";
import { setupChanges } from "../../src/decide/setup-changes.ts";
import { endToEndScoring } from "../../src/evals/end-to-end/scoring/end-to-end-scoring.ts";
import { fhirScoring } from "../../src/evals/fhir/scoring/fhir-scoring.ts";
import { loincScoring } from "../../src/evals/loinc/scoring/loinc-scoring.ts";
import { recognitionScoring } from "../../src/evals/recognition/scoring/recognition-scoring.ts";
import { scoreCase } from "../../src/report/score-case.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";

const SHEET = [
  ["Glucose", "95", "mg/dL", "70-99"],
  ["Creatinine", "1.4", "mg/dL", "0.7-1.3"],
  ["Sodium", "140", "mmol/L", "135-145"],
  ["Potassium", "4.2", "mmol/L", "3.5-5.1"],
  ["Ferritin", "88", "ng/mL", "30-400"],
  ["Hemoglobin", "13.9", "g/dL", "12-16"],
  ["Platelets", "251", "10^9/L", "150-400"],
  ["Albumin", "43", "g/L", "35-52"],
].map(([name, value, unit, range], index) => ({
  name,
  value,
  unit,
  range,
  page: index < 6 ? 1 : 2,
}));

function analyse(scoring: any, data: object[], filter = {}) {
  const comparator = resolveComparator(scoring.comparators);
  const cases = data.map((one: any, index) => ({
    caseId: `c${index}`,
    repeat: 0,
    status: one.output ? "ok" : "failed",
    ...one.facts,
    ...scoreCase(scoring, comparator, one),
  }));
  return analyseErrors(
    scoring,
    comparator,
    { run: { id: "r", repeats: 1 }, cases, unlabelled: [] } as any,
    filter,
  );
}

function ofRows(answers: (object[] | undefined)[], truth: object[] = SHEET, filter = {}) {
  const data = answers.map((parameters) => ({
    truth: { parameters: truth },
    output: parameters && { parameters },
  }));
  return analyse(recognitionScoring, data, filter);
}

const changed = (change: (row: any, index: number) => object, rows: object[] = SHEET) =>
  rows.map((row, index) => ({ ...row, ...change(row, index) }));
const counted = ({ patterns }: any) =>
  patterns.map(({ count, description }: any) => `${count} ${description}`);
const lowerCased = changed(({ unit }) => ({ unit: unit.toLowerCase() }));

describe("patterns", () => {
  const dated = (date: string, by: number) =>
    changed(({ value }) => ({ date, value: String(Number(value) + by) }), SHEET.slice(0, 3));
  const [latest, earlier] = [dated("2026-03-01", 0), dated("2025-01-10", 23)];
  const cumulative = [...latest, ...earlier];

  test.each<[string, object[], object[]?]>([
    ["8 The unit differs only in letter case: it is lower-cased", lowerCased],
    ['3 In the value, "." is dropped', changed(({ value }) => ({ value: value.replace(".", "") }))],
    [
      '2 In the range, "." is read as ","',
      changed(({ range }) => ({ range: range.replaceAll(".", ",") })),
    ],
    [
      "8 The range is rewritten in a form that means the same",
      changed(({ range }) => ({ range: `(${range.replace("-", " to ")})` })),
    ],
    ["8 The range is left empty", changed(() => ({ range: null }))],
    ["2 A whole page is skipped", SHEET.slice(0, 6)],
    ["3 A section of several rows is skipped", SHEET.toSpliced(1, 3)],
    ["4 The end of a document is skipped", SHEET.slice(0, 4)],
    ["8 The page number is 1 too high", changed(({ page }) => ({ page: page + 1 }))],
    [
      "8 The unit is written into the value",
      changed(({ value, unit }) => ({ value: `${value} ${unit}` })),
    ],
    ["8 The range is given as the unit", changed(({ range }) => ({ unit: range }))],
    [
      "1 The unit is taken from a neighbouring row",
      changed((_, at) => (at === 4 ? { unit: "g/dL" } : {})),
    ],
    [
      "8 The value is 1000 times too large",
      changed(({ value }) => ({ value: String(Math.round(value * 1000)) })),
    ],
    ["2 Single rows are missed", SHEET.toSpliced(1, 2)],
    ["8 No row of a document is found", []],
    ["1 A row is given twice", [...SHEET, SHEET[0]!]],
    ["2 Rows are read under another name", changed((_, at) => (at === 5 ? { name: "Hb" } : {}))],
    [
      "1 The value is taken from a neighbouring row",
      changed((_, at) => (at === 4 ? { value: "13.9" } : {})),
    ],
    [
      "8 Most values of a document are other numbers, as from a previous-value column",
      changed(({ value }, at) => ({ value: (Number(value) * (1.1 + at / 50)).toFixed(1) })),
    ],
    ["3 The results of earlier dates are left out", latest, cumulative],
    [
      "3 The previous-value column is read in place of the current one",
      changed(() => ({ date: null }), earlier),
      cumulative,
    ],
    [
      "3 The previous-value column is read in place of the current one",
      [...changed(() => ({ date: "2026-03-01" }), earlier), ...earlier],
      cumulative,
    ],
  ])("%s", (pattern, answer, truth) => {
    expect(counted(ofRows([answer], truth))).toEqual([pattern]);
  });

  test("a wrong column is found though its units are lower-cased too", () => {
    const other = ({ value }: any, at: number) => ({ value: (value * (1.1 + at / 50)).toFixed(1) });
    expect(counted(ofRows([changed(other, lowerCased)]))).toEqual([
      expect.stringMatching(/^8 Most values of a document/),
      expect.stringMatching(/^8 The unit differs only in letter case/),
    ]);
  });

  test("a slip stands apart only where it recurs", () => {
    const slip = (at: number, value: string) => SHEET.with(at, { ...SHEET[at]!, value });
    expect(counted(ofRows([slip(2, "740"), slip(6, "257"), slip(4, "83")]))).toEqual([
      '2 In the value, "1" is read as "7"',
      "1 In the value, a few characters are misread",
    ]);
  });

  test("a named slip really turns the expected text into the other", () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab1.😀"), minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(text, text, (expected, actual) => {
        const { description } = causeOfField("value", { expected, actual, agrees: false });
        const [, from, to] = /^In the value, "(.+)" is read as "(.+)"$/u.exec(description) ?? [];
        if (from === undefined || to === undefined) return;
        const parts = expected.split(from);
        const once = [...expected].map((_, at, all) => {
          const rest = all.slice(at).join("");
          return rest.startsWith(from) && all.slice(0, at).join("") + to + rest.slice(from.length);
        });
        expect([parts.join(to), ...once]).toContain(actual);
      }),
      { seed: 1 },
    );
  });
});

describe("gain", () => {
  test("it is what the score rises by when the answers are really mended", () => {
    const invented = { name: "Phone", value: "555", page: 1 };
    const analysis = ofRows([[...lowerCased.slice(0, 6), invented], lowerCased, SHEET]);
    const mended = [
      [[...SHEET.slice(0, 6), invented], SHEET, SHEET],
      [[...lowerCased, invented], lowerCased, SHEET],
      [lowerCased.slice(0, 6), lowerCased, SHEET],
    ];
    expect(analysis.patterns.map(({ count }) => count)).toEqual([14, 2, 1]);
    for (const [place, { gain }] of analysis.patterns.entries()) {
      expect(gain).toBeCloseTo(ofRows(mended[place]!).mean! - analysis.mean!, 12);
    }
  });

  test("a failed case is one error, and would do only as well as the others", () => {
    const { errors, patterns } = ofRows([lowerCased, undefined], SHEET, { kinds: ["failed"] });
    expect(errors).toMatchObject([{ caseId: "c1", row: null, kind: "failed", critical: true }]);
    expect(patterns[0]?.gain).toBeCloseTo(0.7 / 2);
  });
});

test("each field of a row has its own kind and harm, and an unscored flag is no error", () => {
  const truth = [{ ...SHEET[1], flag: "H" }];
  const answer = [{ ...SHEET[1], value: "1.1", unit: "mg/dl" }];
  expect(ofRows([answer], truth).errors).toMatchObject([
    { field: "value", expected: "1.4", got: "1.1", kind: "wrong-digit", critical: true },
    { field: "unit", expected: "mg/dL", got: "mg/dl", kind: "wrong-unit", critical: false },
  ]);
  expect(ofRows([answer], truth, { critical: true }).errors).toHaveLength(1);
  const misdated = ofRows(
    [[{ ...SHEET[0], date: "1970-01-01" }]],
    [{ ...SHEET[0], date: "2026-03-01" }],
  );
  expect(misdated.errors).toMatchObject([{ field: "date", kind: "other-date", critical: true }]);
});

describe("other evals", () => {
  test("an invalid bundle lists each rule that it breaks", () => {
    const report = { resource: { resourceType: "DiagnosticReport", code: { text: "Panel" } } };
    const entry = [report, report];
    const data = {
      input: { results: [] },
      truth: {},
      output: { resourceType: "Bundle", type: "collection", entry },
    };
    const { errors, patterns } = analyse(fhirScoring, [data, data]);
    expect(errors[0]).toMatchObject({ row: "R4 structure", kind: "invalid" });
    expect(errors[0]?.reason).toMatch(/status/);
    expect(patterns).toContainEqual(
      expect.objectContaining({ count: 4, description: errors[0]?.reason?.replace("[0]", "[]") }),
    );
  });

  test("a wrong code and an abstention each gain their case", () => {
    const truth = { code: "2345-7" };
    const outputs = [
      { code: "2339-0" },
      { code: "2339-0" },
      { code: null, reason: "unsure" },
      truth,
    ];
    const data = outputs.map((output) => ({ input: { name: "Glucose" }, truth, output }));
    expect(analyse(loincScoring, data).patterns).toMatchObject([
      {
        description: expect.stringMatching(/^The code "2345-7 .* is given as "2339-0 /),
        gain: 0.5,
      },
      { description: "No answer: unsure", gain: 0.25 },
    ]);
  });

  test("a chain's errors say at which step the row was lost", () => {
    const truth = { parameters: SHEET.slice(0, 2) };
    const output = { parameters: [lowerCased[0], SHEET[1]], stoppedAfter: "recognition" };
    expect(analyse(endToEndScoring, [{ truth, output }]).errors).toMatchObject([
      { field: "unit", kinds: ["wrong-unit", "lost-at-recognition"] },
      { kind: "lost-at-normalization", reason: expect.stringContaining("stopped before it") },
    ]);
  });
});

test("two prompts are compared line by line, whatever their names and line ends", () => {
  const setup = (name: string, text: string, options = {}) => ({
    options,
    prompts: [{ name, text }],
  });
  const a = setup("one", "Read.\r\nLower-case units.\r\nAnswer.", { model: "m", seed: "1" });
  const b = setup("two", "Read.\nKeep units.\nAnswer.\n", { model: "m", temperature: "0" });
  expect(setupChanges(a, b)).toEqual({
    options: [
      { name: "seed", a: "1", b: null },
      { name: "temperature", a: null, b: "0" },
    ],
    prompts: [
      { a: "one", b: "two", lines: [" Read.", "-Lower-case units.", "+Keep units.", " Answer."] },
    ],
  });
  expect(setupChanges(a, a)).toEqual({ options: [], prompts: [] });
});

test("the command lists, filters and writes errors, and compare names the patterns", async () => {
  const directory = temporaryDirectory();
  for (const id of ["a", "b"]) {
    writeFiles(directory, {
      [`datasets/d/${id}.truth.json`]: { parameters: SHEET },
      [`lower/${id}.json`]: { parameters: [...lowerCased, { name: "=cmd()", value: "µ" }] },
      [`short/${id}.json`]: { parameters: SHEET.slice(0, 6) },
    });
  }
  const cli = cliIn(directory);
  for (const name of ["lower", "short"]) {
    await cli(`score --dataset d --predictions ${name} --name ${name}`);
  }

  const { stdout } = await cli("errors lower");
  expect(stdout).toMatch(/^18 errors, 0 critical, in 2 of 2 cases/);
  expect(stdout).toMatch(/16 +2 +\+0\.282 +The unit differs only in letter case/);
  expect(stdout).toMatch(/a +1 +Glucose +unit +mg\/dL +mg\/dl +wrong-unit/);

  const { errors, patterns } = (await cli("errors lower --kind invented --case b --json")).json();
  expect(errors).toMatchObject([{ caseId: "b", row: "=cmd()", expected: null, got: "µ" }]);
  expect(patterns[0].examples[0].review).toMatch(/^\/review\/.*lower.*\?case=b&row=invented/);
  expect((await cli("errors lower --kind units")).stderr).toContain("It has: wrong-unit, invented");

  await cli("errors lower --out errors.csv");
  const lines = readFileSync(join(directory, "errors.csv"), "utf8").trimEnd().split("\n");
  expect(lines[0]).toBe(
    "\ufeffcase,repeat,page,row,field,expected,got,kind,critical,reason,pattern",
  );
  expect(lines).toHaveLength(19);
  expect(lines[9]).toContain("a,0,1,'=cmd(),");
  expect(await cli("errors lower --out errors.html")).toMatchObject({ code: 2 });

  expect((await cli("compare lower short --json")).json().patterns).toMatchObject({
    fixed: [
      { a: 16, b: 0 },
      { a: 2, b: 0 },
    ],
    broken: [{ description: "A whole page is skipped", a: 0, b: 4 }],
  });
  expect((await cli("compare lower short")).stdout).toMatch(
    /Patterns broken in B(.*\n){3} +0 +4 +A whole/,
  );
});

test("predictions for an unlabelled document can be stored, and have errors once it is labelled", async () => {
  const directory = temporaryDirectory({
    "datasets/d/a.pdf": "a",
    "lower/a.json": { parameters: lowerCased },
  });
  const cli = cliIn(directory);
  expect((await cli("score --dataset d --predictions lower --include-unlabelled")).code).toBe(0);
  expect((await cli("errors lower")).stderr).toContain("has no labelled case");
  writeFiles(directory, { "datasets/d/a.truth.json": { parameters: SHEET } });
  expect((await cli("errors lower")).stdout).toMatch(/^8 errors/);
});
