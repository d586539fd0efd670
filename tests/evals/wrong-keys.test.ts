import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { labelWarnings } from "../../src/core/label-warnings.ts";
import { findReplyFault } from "../../src/core/reply-fault.ts";
import { BUILT_IN_EVALS } from "../../src/project/built-in-evals.ts";
import { replyReader } from "../../src/providers/custom/map-reply.ts";
import { resolveFieldMapping } from "../../src/providers/custom/resolve-field-mapping.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const answer = z.object({ specimen: z.string().optional(), volume: z.number().optional() });
const OWN = { inputSchema: z.unknown(), outputSchema: answer, truthSchema: answer };
const evalOf = async (id: string): Promise<any> => (BUILT_IN_EVALS as any)[id]?.() ?? OWN;
const rows = (...more: object[]) => ({
  parameters: more.map((row) => ({ name: "Kalium", value: "4,1", ...row })),
});
const lines = (...cases: object[]) => cases.map((one) => JSON.stringify(one)).join("\n");

test.each([
  ["recognition", rows({}, { Unit: "g" }), "Unit", "unit"],
  ["recognition", rows({ referenceRange: { low: 1 } }), "referenceRange", "range"],
  ["recognition", rows({ unit: null, Einheit: "g" }), "Einheit", "unit"],
  ["recognition", rows({ unit: "l", UNIT: "g" }), "UNIT", "unit"],
  ["recognition", rows({ rnage: "1-2" }), "rnage", "range"],
  ["recognition", rows({ ref_low: 1 }), "ref_low", "range"],
  ["end-to-end", rows({ loincCode: "2823-3" }), "loincCode", "loinc"],
  ["end-to-end", rows({ interpretaton: "low" }), "interpretaton", "interpretation"],
  ["normalization", { analyte: "glucose", number: 5.55 }, "number", "value"],
  ["normalization", { analyte: "glucose", ucum: "g" }, "ucum", "unit"],
  ["loinc", { code: "1", accepted: ["2"] }, "accepted", "accept"],
  ["range", { low: 1, max: 2 }, "max", "high"],
  ["range", { low: 1, low_inclusive: true }, "low_inclusive", "lowInclusive"],
  ["fhir", { results: [{ name: "K", loinc: "2823-3" }] }, "loinc", "code"],
  ["own", { volume: 1, Specimen: "blood" }, "Specimen", "specimen"],
])("a %s label %j is told that %s means %s", async (id, truth, key, meant) => {
  expect(labelWarnings(await evalOf(id), truth).map(({ message }) => message)).toEqual([
    `The key "${key}" is not scored. If it means "${meant}", rename it.`,
  ]);
});

test.each([
  ["recognition", { ...rows({ note: "x", age: 4, data: {}, result: "ok", ucum: "g" }), lab: "A" }],
  ["loinc", { code: null, comment: "no test", mode: "manual" }],
  ["range", { low: 1, high: null, row: 3, source: "a" }],
  ["fhir", {}, { results: [{ name: "K" }] }],
  ["own", { specimen: "blood", reviewer: "me" }],
] as const)("a user's own keys in a %s label are not reported", async (id, truth, input?: any) => {
  expect(labelWarnings(await evalOf(id), truth, input)).toEqual([]);
});

test.each([
  ["recognition", rows(), undefined, /no rows/],
  ["end-to-end", rows({ unit: "g", unscored: ["value", "unit"] }), undefined, /any answer agrees/],
  ["recognition", { ...rows({}), Date: "2024-01-01" }, undefined, /outside the rows.*"date"/],
  ["fhir", {}, { results: [] }, /no rows/],
  ["fhir", {}, { results: [{ name: "K", Unit: "g" }] }, /"Unit" is not scored/],
  ["own", { reviewer: "me" }, undefined, /nothing in it is scored/],
])("a %s label %j that tests too little is warned of", async (id, truth, input, message) => {
  expect(labelWarnings(await evalOf(id), truth, input)).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test.each([
  ["loinc", {}, /none of code/],
  ["loinc", { code: null, error: { message: "down" } }, /reports an error/],
  ["loinc", { code: null, success: false }, /reports an error/],
  ["loinc", { code: 503, message: "down" }, /reports an error/],
  ["loinc", { loinc_code: "6690-2", reason: "exact" }, /mapping code=loinc_code/],
  ["loinc", { detail: "Not Found" }, /its keys are \["detail"\]/],
  ["normalization", { status: 500, reason: "Internal Server Error" }, /reports an error/],
  ["range", { interpretation: "unknown", status: "failed" }, /reports an error/],
  ["range", { min: 1, max: 2 }, /low=min,high=max/],
  ["recognition", { parameters: [], error: "timeout" }, /reports an error/],
  ["end-to-end", { parameters: [], tests: rows({}).parameters }, /mapping rows=tests/],
  ["fhir", { error: "down" }, /no FHIR resource/],
  ["fhir", { resourceType: "OperationOutcome" }, /reports an error/],
  ["own", { error: "down" }, /reports an error/],
  ["own", { label: "blood" }, /none of specimen/],
])("the %s reply %j is no abstention", async (id, reply, message) => {
  expect(findReplyFault(await evalOf(id), reply)).toMatch(message);
});

test.each([
  ["loinc", { code: null, error: null, requestId: 7 }],
  ["loinc", { reason: "no test" }],
  ["normalization", { name: "Foo", reason: "unknown name" }],
  ["range", { interpretation: "unknown", errors: [] }],
  ["recognition", { parameters: [] }],
  ["recognition", { ...rows({}), errors: ["page 2 is blurred"] }],
  ["fhir", { entry: [] }],
  ["own", {}],
])("the %s reply %j stands", async (id, reply) => {
  expect(findReplyFault(await evalOf(id), reply, { input: { name: "Foo" } })).toBeUndefined();
});

test("a reply fails for a misnamed field only where that field is labelled", async () => {
  const [range, reply] = [await evalOf("range"), { low: 1, high: 2, flag: "H" }];
  expect(findReplyFault(range, reply, { truth: { low: 1 } })).toBeUndefined();
  expect(findReplyFault(range, reply, { truth: { interpretation: "high" } })).toMatch(/=flag/);
});

async function map(id: string, pairs: string, reply: unknown) {
  const mapping = resolveFieldMapping(pairs, { workspaceDirectory: "", setting: () => undefined });
  return replyReader(await evalOf(id), mapping)(reply, "It");
}

const BUNDLE = { resourceType: "Bundle" };

test.each([
  ["loinc", "code=r.best.id", { code: 200, r: { best: { id: "1" } } }, { code: "1" }],
  [
    "loinc",
    "code=r.best.id",
    { r: { best: null }, reason: "none" },
    { code: null, reason: "none" },
  ],
  [
    "loinc",
    "code=m[0].id,candidates=m[].id",
    { m: [{ id: "1" }, { id: "2" }] },
    { code: "1", candidates: ["1", "2"] },
  ],
  ["loinc", "code=m[0].id", { m: [] }, { code: null }],
  ["normalization", "value=q.n", { q: { n: 5 }, unit: "g", id: 1 }, { value: 5, unit: "g" }],
  ["fhir", "bundle=data.fhir", { data: { fhir: BUNDLE } }, BUNDLE],
  ["own", "specimen=label", { label: "blood" }, { specimen: "blood" }],
  ["recognition", "unit=Unit", rows({ Unit: "g" }), rows({ unit: "g" })],
  [
    "end-to-end",
    "rows=r",
    { r: rows({ low: 1, interpretation: "H" }).parameters, bundle: BUNDLE },
    { ...rows({ low: 1 }), bundle: BUNDLE },
  ],
  [
    "end-to-end",
    "rows=r,loinc=c,bundle=out.fhir",
    { r: rows({ c: "1" }).parameters, out: { fhir: BUNDLE } },
    { ...rows({ loinc: "1" }), bundle: BUNDLE },
  ],
])("%s takes the mapping %s", async (id, pairs, reply, output) => {
  expect(await map(id, pairs, reply)).toEqual(output);
});

test.each([
  ["loinc", "code=r.id", { r: null, error: "down" }, /reports an error/],
  ["loinc", "code=r.idd", { r: { id: "1" } }, /nothing at "r.idd"/],
  ["loinc", "cod=id", {}, /gives "cod".*Choose from code/],
  ["recognition", "rows=r", { r: [], error: "down" }, /reports an error/],
])("%s with the mapping %s fails on %j", async (id, pairs, reply, message) => {
  await expect(map(id, pairs, reply)).rejects.toThrow(message);
});

test("replies of the wrong shape fail in score, run and stored runs, and a mapping mends them", async () => {
  const replies = { a: { loincCode: "6690-2" }, b: { error: "model not loaded" } };
  const cwd = temporaryDirectory({
    "datasets/d/cases.jsonl": lines(
      { id: "a", input: { name: "a" }, expectedOutput: { code: "6690-2" } },
      { id: "b", input: { name: "b" }, expectedOutput: { code: null } },
    ),
    "out/a.json": JSON.stringify(replies.a),
    "out/b.json": JSON.stringify(replies.b),
  });
  const url = await startLoopback(({ bytes }) => ({
    body: replies[JSON.parse(String(bytes)).name as "a"],
  }));
  const outcome = async (command: string) => {
    const [run] = (await cliIn(cwd)(`${command} --json`)).json().runs;
    return [run.scores.top1, ...run.items.map(({ status }: any) => status)];
  };
  const score = "score --eval loinc --dataset d --predictions out";
  const run = `run --eval loinc --dataset d --strategy http:url=${url}`;
  expect(await outcome(score)).toEqual([0, "failed", "failed"]);

  const [id = ""] = readdirSync(join(cwd, "results")).filter((name) => /^\d/.test(name));
  const path = join(cwd, "results", id, "raw-results.jsonl");
  const asAnswered = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const { metadata, ...result } = JSON.parse(line);
      const extractedData = replies[result.caseId as "a"];
      return {
        ...result,
        extractedData,
        metadata: { ...metadata, status: "ok", error: undefined },
      };
    });
  writeFileSync(path, `${lines(...asAnswered)}\n`);
  expect(await outcome(`report ${id}`)).toEqual([0, "failed", "failed"]);

  expect(await outcome(run)).toEqual([0, "failed", "failed"]);
  expect(await outcome(`${score} --field-mapping code=loincCode`)).toEqual([0.5, "ok", "failed"]);
  expect(await outcome(`${run},mapping=code=loincCode`)).toEqual([0.5, "ok", "failed"]);
});

test("score, report and dataset check name a misnamed key until it is mended", async () => {
  const cwd = temporaryDirectory({
    "datasets/d/a.truth.json": JSON.stringify(rows({ Unit: "mmol/l", range: "3 - 5", flag: "H" })),
    "out/a.json": JSON.stringify(rows({ rangeText: "3 - 5" })),
  });
  const cli = cliIn(cwd);
  const warning = 'a.truth.json: The key "Unit" is not scored. If it means "unit", rename it.';
  const { stderr } = await cli("score --dataset d --predictions out");
  expect(stderr).toContain(warning);
  expect(stderr).toContain("give the field mapping range=rangeText.");
  expect(stderr).toContain('The labels have "flag", which no prediction has.');
  expect((await cli("report latest --json")).json().runs[0].warnings).toContain(`d/${warning}`);
  expect((await cli("dataset check d")).stdout).toContain(warning);
  expect(
    (await cli("score --dataset d --predictions out --field-mapping name=name")).stderr,
  ).toContain("range=rangeText");

  writeFileSync(join(cwd, "datasets/d/a.truth.json"), JSON.stringify(rows({ range: "3 - 5" })));
  const mended = await cli(
    "score --dataset d --predictions out --field-mapping range=rangeText --json",
  );
  expect(mended.json().runs[0]).toMatchObject({ warnings: [], scores: { range_accuracy: 1 } });
});

test("run and dataset check name the misnamed keys of cases.jsonl, and labels that expect nothing", async () => {
  const input = { name: "Glükóz", value: "5,55", unit: "mmol/l" };
  const cli = cliIn(
    temporaryDirectory({
      "datasets/d/cases.jsonl": lines(
        { id: "a", input, expectedOutput: { analyte: null, number: 5.55 } },
        { id: "b", input: { name: "K" }, expected_output: { analyte: "potassium" } },
      ),
    }),
  );
  const { stderr } = await cli("run --eval normalization --dataset d --strategy local");
  const { stdout } = await cli("dataset check d --eval normalization");
  for (const text of [stderr, stdout]) {
    expect(text).toMatch(/cases\.jsonl.*"number" is not scored. If it means "value"/);
    expect(text).toMatch(/cases\.jsonl, line 2.*"expected_output".*"expectedOutput"/);
    expect(text).toContain("No label has a value");
  }
});
