import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { fhirInputSchema } from "../../src/evals/fhir/schema.ts";
import { loincInputSchema } from "../../src/evals/loinc/schema.ts";
import { openWorkspace, planResume, planRuns, runAndReport } from "../../src/index.ts";
import { defineHttpStrategy } from "../../src/providers/custom/http-strategy.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { resolveTestStrategy, runStrategy } from "../support/run-strategy.ts";
import { formOf, type Received, startLoopback } from "../support/stand-ins/loopback.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const outputSchema = z.unknown();
const targets = {
  loinc: { inputKind: "json", inputSchema: loincInputSchema, outputSchema },
  fhir: { inputKind: "json", inputSchema: fhirInputSchema, outputSchema },
  document: { inputKind: "document", outputSchema },
} as const;
const environment = { LAB_PASS: "s3cret/value" };
const NAME = 'Hb "a&b"\n{unit}/ü';

async function send(kind: keyof typeof targets, options: string, input: unknown) {
  const received: Received[] = [];
  const url = await startLoopback((request) => {
    received.push(request);
    return { body: { echo: `${request.path} ${request.bytes}` } };
  });
  const strategies = [defineHttpStrategy(targets[kind])];
  const result = await runStrategy(`http:url=${url}${options}`, input, { strategies, environment });
  const request = received[0] as Received;
  return { ...result, request, json: () => JSON.parse(String(request.bytes)) };
}

function documentOf(name: string, files: Record<string, string>) {
  const directory = temporaryDirectory(files);
  return { name, hash: "h", paths: Object.keys(files).map((file) => join(directory, file)) };
}

describe("a JSON input", () => {
  test.each([
    ",body=q.text={name}+q.unit={unit}+q.lab={input.lab}+about=of {input.lab}+limit=5",
    ',body={"q": {"text": "{name}", "unit": "{unit}", "lab": "{{input.lab}}"}, "about": "of {input.lab}", "limit": 5},timeoutSeconds=9',
  ])("is typed and escaped in %s", async (options) => {
    const { json } = await send("loinc", options, { name: NAME, lab: 7 });
    expect(json()).toEqual({ q: { text: NAME, lab: 7 }, about: "of 7", limit: 5 });
  });

  test("repeats an item for each of a list's", async () => {
    const results = [
      { name: "Hb", value: 13 },
      { name: "K", value: null },
    ];
    const body =
      ",body=tests[].label={results[].name}+tests[].n={results[].value}+all={results[].name}";
    expect((await send("fhir", body, { results })).json()).toEqual({
      tests: [
        { label: "Hb", n: 13 },
        { label: "K", n: null },
      ],
      all: ["Hb", "K"],
    });
  });

  test("in the address is a GET, whose secret is never stored", async () => {
    const options = "/find/{name}?keyword={name}&unit={unit}&key={env.LAB_PASS}";
    const { request, output } = await send("loinc", options, { name: NAME, unit: null });
    const name = encodeURIComponent(NAME);
    expect([request.method, request.bytes.length]).toEqual(["GET", 0]);
    expect(request.path).toBe(`/find/${name}?keyword=${name}&key=s3cret%2Fvalue`);
    expect(output.echo).toContain("key=[redacted]");
  });

  test("goes as a form", async () => {
    const { request } = await send("loinc", ",fields=q={name}+u={unit},method=put", {
      name: "a b",
    });
    expect([request.method, String(request.bytes)]).toEqual(["PUT", "q=a+b"]);
  });

  test.each([
    ["/tests/{name}", { name: ".." }, "another address"],
    [",body=q={input.lba}", { name: "Hb", lab: 1 }, "which this case lacks"],
    [",body=q={name}+k={env.UNSET_ONE}", { name: "Hb" }, "needs UNSET_ONE"],
  ])("is not sent for %s", async (options, input, message) => {
    const { request, error } = await send("loinc", options, input);
    expect(error?.message).toContain(message);
    expect(request).toBeUndefined();
  });
});

test("a key that no case has is refused before the run, and one that some have is not", async () => {
  const line = (id: string, more = {}) =>
    JSON.stringify({ id, input: { name: "Hb", ...more }, expectedOutput: { code: "718-7" } });
  const cwd = temporaryDirectory({
    "datasets/d/cases.jsonl": `${line("a")}\n${line("b", { lab: 1 })}`,
  });
  const url = await startLoopback(() => ({ body: { code: "718-7" } }));
  const run = (strategy: string) =>
    cliIn(cwd)(`run --eval loinc --dataset d --json --strategy ${strategy}`);
  for (const typo of [`http:url=${url}?q={input.lba}`, "llm:promptText={{lba}}"]) {
    expect(await run(typo)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/can send no case.*lba/),
    });
  }
  expect(existsSync(join(cwd, "results"))).toBe(false);
  expect((await run(`http:url=${url}?q={input.lab} --dry-run`)).json().total.calls).toBe(1);
  expect((await run(`http:url=${url},mapping=code=a,candidates=b`)).stderr).toContain(
    'join the pairs of "mapping" by +',
  );
});

describe("a document", () => {
  test("goes under the service's own name, with more fields", async () => {
    const options = ",fileField=scan,fields=mode=fast+options[name]={fileName}";
    const { request } = await send(
      "document",
      options,
      documentOf("a.pdf", { "a.pdf": "%PDF-1.4" }),
    );
    const form = await formOf(request);
    expect([...form.keys()]).toEqual(["mode", "options[name]", "scan"]);
    expect(form.get("options[name]")).toBe("a.pdf");
    expect(await (form.get("scan") as File).text()).toBe("%PDF-1.4");
  });

  test("goes as base64", async () => {
    const options = ",body=data={base64}+type={mediaType}+name={fileName}";
    const { json } = await send("document", options, documentOf("a.pdf", { "a.pdf": "%PDF-1.4" }));
    expect(json()).toEqual({ data: btoa("%PDF-1.4"), type: "application/pdf", name: "a.pdf" });
  });

  test("that is a folder goes whole or not at all", async () => {
    const folder = documentOf("scan", { "1.png": "one", "2.png": "two" });
    const { json } = await send("document", ",body=pages[].data={files[].base64}", folder);
    expect(json()).toEqual({ pages: [{ data: btoa("one") }, { data: btoa("two") }] });
    const { error, request } = await send("document", ",body=data={base64}", folder);
    expect(error?.message).toContain("{files[].base64}");
    expect(request).toBeUndefined();
  });
});

test.each([
  ["loinc", ",body=q={nmae}", 'there is no "nmae". Choose from name, unit'],
  ["loinc", "/?q={name", "brace that is no placeholder"],
  ["loinc", ",body=q={name+u={unit}", "brace that is no placeholder"],
  ["loinc", ',body={"q": {name}}', "is not JSON"],
  ["loinc", ",body=q=name", "the same for every case"],
  ["loinc", ",method=GET", "the same for every case"],
  ["loinc", ",body=q={name}+q.r={unit}", "does not fit"],
  ["loinc", ",body=q={name}+auth.apiKey=abc", "{env.NAME}"],
  ["loinc", "/?q={name}&token=abc", "token={env.NAME}"],
  ["loinc", ",body=q={name},method=GET", 'a GET has no "body"'],
  ["loinc", ",body=file:none.json", "none.json"],
  ["loinc", ",fileField=scan", "is no file"],
  ["fhir", ",body=q={results.name}", "results[].name"],
  ["document", ",body=q={paths}", 'there is no "paths"'],
  ["document", "/?q={base64}", "cannot hold the document"],
] as const)("%s refuses %s before the run", async (kind, options, message) => {
  const strategies = [defineHttpStrategy(targets[kind])];
  await expect(
    resolveTestStrategy(`http:url=http://127.0.0.1:1${options}`, { strategies }),
  ).rejects.toThrow(message);
});

test("an edited template is noticed by the cache and by resume, and no request may set one", async () => {
  const bodies: string[] = [];
  const url = await startLoopback(({ bytes }) => {
    bodies.push(String(bytes));
    return { body: { code: "718-7" } };
  });
  const directory = temporaryDirectory({
    "body.json": '{"q": "{name}"}',
    "datasets/names/cases.jsonl":
      '{"id":"1","input":{"name":"Hb"},"expectedOutput":{"code":"718-7"}}',
  });
  const options = { url, body: "file:body.json", version: "1" };
  const config = { strategies: [{ id: "ours", eval: "loinc", extends: "http", options }] };
  const workspace = await openWorkspace(directory, { config });
  const request = { evalId: "loinc", dataset: "names", strategies: ["ours"] };
  await runAndReport(workspace, request);
  await runAndReport(workspace, request);
  writeFileSync(join(directory, "body.json"), '{"text": "{name}"}');
  await expect(planResume(workspace, "latest")).rejects.toThrow('the option "body" was');
  await runAndReport(workspace, request);
  expect(bodies).toEqual(['{"q":"Hb"}', '{"text":"Hb"}']);
  await expect(
    planRuns(workspace, { ...request, strategies: ["ours:body=k={env.HOME}"], fromRequest: true }),
  ).rejects.toThrow('cannot set "body"');
});
