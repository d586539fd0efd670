import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { pullDataset } from "../../src/langfuse/datasets/pull-dataset.ts";
import { pushDataset } from "../../src/langfuse/datasets/push-dataset.ts";
import { pushRuns } from "../../src/langfuse/runs/push-runs.ts";
import { planResume } from "../../src/runner/resume-plan.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";
import { setUp, TRUTH } from "./support.ts";

const text = { type: "string" };
const object = (properties: object) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const SCHEMA = object({
  tests: { type: "array", items: object({ label: text, result: text, u: text, ref: text }) },
});
const MAPPING = { rows: "tests", name: "label", value: "result", unit: "u", range: "ref" };
const ANSWER = {
  tests: TRUTH.parameters.map((row) => ({
    label: row.name,
    result: row.value,
    u: row.unit,
    ref: row.range,
  })),
};

function prompt(name: string, version: number, labels: string[], more = {}) {
  const config = { schema: SCHEMA, mapping: MAPPING };
  return { name, version, labels, prompt: `Text of ${name} ${version}`, config, ...more };
}

/** A real PDF, with a comment of this size after its end. */
async function largePdf(bytes: number) {
  const pdf = await samplePdf();
  const tail = pdf.subarray(pdf.lastIndexOf("startxref"));
  return Buffer.concat([pdf, Buffer.from(`%${randomBytes(bytes / 2).toString("hex")}\n`), tail]);
}

test("a dataset makes the round trip, with a 5 MB document and pages too large to list", async () => {
  const { cli, langfuse, write, read, readJson } = await setUp(["a", "b", "c", "large"]);
  write({
    "datasets/d/b.pdf": await largePdf(3_000_000),
    "datasets/d/c.pdf": await largePdf(3_000_000),
    "datasets/d/large.pdf": await largePdf(5_000_000),
    "datasets/d/a.truth.json": { language: "de", labelledBy: "generator", ...TRUTH },
  });
  const pushed = await cli("langfuse push --dataset d");
  expect(pushed.stderr).toMatch(/^The documents themselves will be uploaded/);
  expect(pushed.stdout).toContain("4 items created");
  expect(langfuse.items.get("d-a")).toMatchObject({
    input: { totalPages: 1, promptName: "recognition" },
    expectedOutput: TRUTH,
    metadata: {
      scenario: "a",
      generatedAt: expect.any(String),
      totalParams: 3,
      annotatedBy: "generator",
    },
  });
  expect(langfuse.items.get("d-b").input.pdf.slice(0, 28)).toBe("data:application/pdf;base64,");
  expect(langfuse.items.get("d-large").input.pdf).toMatch(
    /^@@@langfuseMedia:type=application\/pdf/,
  );

  expect((await cli("langfuse pull d --as copy")).code).toBe(0);
  for (const id of ["a", "b", "c", "large"]) {
    expect(read(`datasets/copy/${id}.pdf`).equals(read(`datasets/d/${id}.pdf`))).toBe(true);
    const { formatVersion: _, ...truth } = readJson(`datasets/copy/${id}.truth.json`);
    expect(truth).toEqual(readJson(`datasets/d/${id}.truth.json`));
  }
  langfuse.requests.length = 0;
  expect((await cli("langfuse push --dataset d")).stdout).toContain("4 unchanged");
  expect([langfuse.writes(), langfuse.rejections]).toEqual([[], []]);
});

test("a team's dataset in its prompt's schema runs unchanged, under each item's prompt", async () => {
  const { cli, langfuse, openai, workspace, write, readJson } = await setUp([], {
    answer: () => ANSWER,
  });
  langfuse.prompts.push(prompt("lab/one", 4, ["production"]), prompt("two", 7, ["production"]));
  langfuse.datasets.set("team/cbc", { id: "dataset-1" });
  const pdf = `data:application/pdf;base64,${(await samplePdf()).toString("base64")}`;
  for (const [id, promptName] of [
    ["x/1", "lab/one"],
    ["y", "lab/one"],
    ["z", "two"],
  ]) {
    const input = { pdf, totalPages: 1, promptName };
    langfuse.items.set(id!, { id, datasetName: "team/cbc", input, expectedOutput: ANSWER });
  }
  const items = structuredClone(langfuse.items);

  // Two items have one document and prompt, so with the cache the count of calls would be a race.
  const ran = await cli(
    "run --dataset langfuse:team/cbc --strategy vision --langfuse --json --no-cache",
  );
  const [run] = JSON.parse(ran.stdout).runs;
  expect(run).toMatchObject({ cases: 3, failed: 0, scores: { f1: 1, value_accuracy: 1 } });
  expect(langfuse.items).toEqual(items);
  expect(langfuse.requests.filter(({ route }) => route.includes("prompts"))).toHaveLength(2);
  expect(openai.received.map(({ bytes }) => /Text of \S+ \d/.exec(`${bytes}`)?.[0]).sort()).toEqual(
    ["Text of lab/one 4", "Text of lab/one 4", "Text of two 7"],
  );
  const traces = langfuse.roots().map(({ attributes, traceId }) => {
    expect(attributes["observation.output"]).toEqual(ANSWER);
    expect(attributes["experiment.item.expected_output"]).toEqual(ANSWER);
    const call = langfuse.spans.find((span) => span.traceId === traceId && span.parentSpanId);
    return [attributes["experiment.item.id"], call.attributes["observation.prompt.version"]];
  });
  expect(Object.fromEntries(traces)).toEqual({ "x/1": 4, y: 4, z: 7 });

  langfuse.prompts.length = 0;
  const resumed = await planResume(workspace, run.id);
  expect(resumed.strategy.profile.prompts.map(({ version }) => version)).toEqual(["4", "7"]);

  const path = `datasets/${run.dataset}/y.truth.json`;
  const truth = readJson(path);
  write({ [path]: { ...truth, parameters: truth.parameters.slice(1) } });
  await expect(pullDataset(workspace, "team/cbc", { as: run.dataset })).rejects.toThrow(
    /changes that Langfuse lacks, in y/,
  );
  langfuse.items.get("z").expectedOutput = { tests: [] };
  await pushRuns(workspace, [run.id]);
  expect(langfuse.items.get("y")).toMatchObject({
    input: { pdf },
    expectedOutput: { tests: ANSWER.tests.slice(1) },
  });
  expect(langfuse.items.get("z").expectedOutput).toEqual({ tests: [] });
  expect(langfuse.rejections).toEqual([]);
});

test("labels are pushed in the prompt's schema, and come back whole", async () => {
  const config = { langfuse: { prompts: { theirs: { mapping: MAPPING } } } };
  const { langfuse, workspace, readJson } = await setUp(["a"], { config });
  const wrapped = { response_format: { json_schema: { name: "tests", schema: SCHEMA } } };
  langfuse.prompts.push(prompt("theirs", 2, ["staging"], { config: wrapped }));
  await pushDataset(workspace, "d", { prompt: "langfuse:theirs@staging" });
  expect(langfuse.items.get("d-a").expectedOutput).toEqual(ANSWER);
  await pullDataset(workspace, "d", { as: "copy" });
  expect(readJson("datasets/copy/a.truth.json")).toMatchObject({
    ...TRUTH,
    metadata: { promptName: "theirs" },
  });

  langfuse.items.get("d-a").expectedOutput = { tests: ANSWER.tests.slice(2) };
  await pullDataset(workspace, "d", { as: "copy" });
  expect(readJson("datasets/copy/a.truth.json").parameters).toMatchObject([
    { name: "LDL Cholesterol" },
  ]);
});

test("many JSON cases are paged, and an id in another dataset is named", async () => {
  const { langfuse, workspace, write, read } = await setUp([]);
  const lines = Array.from({ length: 70 }, (_, index) => ({
    id: `b-${index}`,
    input: { name: "Kalium" },
    expectedOutput: { code: "2823-3" },
    metadata: {},
  }));
  write({ "datasets/a/cases.jsonl": lines.map((line) => `${JSON.stringify(line)}\n`).join("") });
  await pushDataset(workspace, "a", { evalId: "loinc" });
  expect(await pullDataset(workspace, "a", { as: "copy" })).toMatchObject({ evalId: "loinc" });
  expect(String(read("datasets/copy/cases.jsonl"))).toBe(String(read("datasets/a/cases.jsonl")));

  write({ "datasets/a-b/cases.jsonl": JSON.stringify({ ...lines[0], id: "0" }) });
  const { undelivered, problems } = await pushDataset(workspace, "a-b", { evalId: "loinc" });
  expect([undelivered, problems]).toEqual([["0"], [expect.stringContaining("another dataset")]]);
  expect(langfuse.items.get("a-b-0").datasetName).toBe("a");
});

test("a prompt is found by label or version, and a missing one or variable is an error", async () => {
  const { langfuse, run, readJson } = await setUp(["a"], { answer: () => ANSWER });
  const chat = [{ role: "system", content: "Read {{language}}." }];
  langfuse.prompts.push(prompt("p", 1, []), prompt("p", 2, ["next"], { prompt: chat }));
  const id = await run("vision:prompt=langfuse:p@1");
  expect(readJson(`results/${id}/metadata.json`).prompts).toMatchObject([
    { source: "langfuse", version: "1", text: "Text of p 1" },
  ]);
  await expect(run("vision:prompt=langfuse:p@next")).rejects.toThrow("uses {{language}}");
  await expect(run("vision:prompt=langfuse:p")).rejects.toThrow('with the label "production"');
  await expect(run("vision:prompt=item")).rejects.toThrow("has no promptName");
});

test("a document that has only tags goes there and back with no label, and stays held out", async () => {
  const { cli, write, read, readJson } = await setUp(["a", "b"]);
  write({
    "datasets/d/b.pdf": await largePdf(10),
    "datasets/d/b.truth.json": { tags: ["held-out"], unlabelled: true },
  });
  await cli("dataset split d");
  const record = read("datasets/d/.split.json");
  expect((await cli("langfuse push --dataset d")).code).toBe(0);
  expect(await cli("langfuse pull d --force")).toMatchObject({ code: 0 });
  expect(readJson("datasets/d/b.truth.json")).toEqual({
    formatVersion: 1,
    tags: ["held-out"],
    unlabelled: true,
  });
  expect(read("datasets/d/.split.json")).toEqual(record);
});
