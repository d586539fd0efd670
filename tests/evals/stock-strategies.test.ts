import { join } from "node:path";
import { expect, test } from "vitest";
import {
  defineEval,
  defineStrategy,
  documentSchema,
  extract,
  openWorkspace,
  type RecbenchConfig,
  z,
} from "../../src/index.ts";
import { startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { samplePdf } from "../support/stand-ins/sample-report.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

function ownEval(parts: object = {}) {
  return defineEval<any, any>({
    evalId: "own",
    version: "1",
    description: "Tells the specimen",
    inputSchema: z.object({ heading: z.string() }),
    outputSchema: z.strictObject({ specimen: z.string().nullable() }),
    primaryScore: "right",
    scores: { right: { label: "Right", direction: "higher", failed: 0 } },
    evaluate: () => ({ metrics: {}, verdicts: [] }),
    metricsToScores: () => ({}),
    ...parts,
  });
}

async function open(config: RecbenchConfig, environment = {}, files = {}) {
  const workspace = await openWorkspace(temporaryDirectory(files), { config, environment });
  const ask = async (strategy: string, input: unknown = { heading: "Urin" }, evalId = "own") =>
    (await extract<any>(workspace, input, { strategy, evalId })).output;
  return { ask, directory: workspace.directory };
}

test("an own eval has http, command and llm, and presets of them", async () => {
  const model = await startLlmStandIn("openai", () => ({ specimen: "of the model" }));
  const url = await startLoopback(({ path }) => ({ body: { best: { kind: path } } }));
  const options = { url: `${url}/{heading}`, mapping: "specimen=best.kind" };
  const { ask } = await open(
    { evals: [ownEval()], strategies: [{ id: "ours", eval: "own", extends: "http", options }] },
    model.environment,
    { "kind.mjs": `console.log('{"specimen": "of the program"}')` },
  );
  expect(await ask("ours")).toEqual({ specimen: "/Urin" });
  expect(await ask("command:run=node kind.mjs")).toEqual({ specimen: "of the program" });
  expect(await ask("llm")).toEqual({ specimen: "of the model" });
  expect(model.requests[0]?.system).toMatch(/Tells the specimen.*"specimen"/s);
  expect(model.requests[0]?.text).toBe('{"heading":"Urin"}');
});

test("a mapped answer keeps own keys, and may leave a field out", async () => {
  const url = await startLoopback(() => ({ body: { id: "hba1c", quantity: { sure: 0.4 } } }));
  const { ask } = await open({});
  const strategy = `http:url=${url},mapping=analyte=id+value=quantity.n;own.sure=quantity.sure`;
  expect(await ask(strategy, { name: "A1c" }, "normalization")).toEqual({
    analyte: "hba1c",
    sure: 0.4,
  });
});

test("strategies of the user's own win, in the eval or beside it", async () => {
  const mine = (id: string) => defineStrategy({ id, run: () => ({ specimen: `my ${id}` }) });
  const { ask } = await open({
    evals: [ownEval({ strategies: [mine("llm")] })],
    strategies: [{ ...mine("http"), eval: "own" }],
  });
  expect([await ask("llm"), await ask("http")]).toEqual([
    { specimen: "my llm" },
    { specimen: "my http" },
  ]);
});

test("llm sends a document's pages, or their text, and can answer with a list", async () => {
  const model = await startLlmStandIn("openai", () => ({ answer: ["blood"] }));
  const definition = ownEval({ inputSchema: documentSchema, outputSchema: z.array(z.string()) });
  const files = { "a.pdf": await samplePdf(2, "Praxis Nord") };
  const { ask, directory } = await open({ evals: [definition] }, model.environment, files);
  expect(await ask("llm:dpi=50", join(directory, "a.pdf"))).toEqual(["blood"]);
  expect(await ask("llm:ocr=local", join(directory, "a.pdf"))).toEqual(["blood"]);
  expect(model.requests.map(({ images }) => images.length)).toEqual([2, 0]);
  expect(model.requests[1]?.text).toMatch(/Page 1.*Praxis Nord.*Page 2/s);
});

test.each([
  ["own", { heading: "Urin" }, "specimen", "urine", { specimen: "urine" }],
  ["loinc", { name: "Hb" }, "code", "718-7", { code: "718-7", promptOutput: { best: "718-7" } }],
  ["fhir", { results: [] }, "bundle", { resourceType: "Bundle" }, { resourceType: "Bundle" }],
])("a prompt's mapping gives the answer of %s", async (evalId, input, field, best, expected) => {
  const model = await startLlmStandIn("openai", () => JSON.stringify({ best }));
  const schema = { type: "object", properties: { best: {} } };
  const head = JSON.stringify({ schema, mapping: { [field]: "best" } });
  const prompts = { mine: `---\n${head}\n---\nAnswer.` };
  const { ask } = await open({ evals: [ownEval()], prompts }, model.environment);
  expect(await ask("llm:prompt=mine", input, evalId)).toEqual(expected);
});
