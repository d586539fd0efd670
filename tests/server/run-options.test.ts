import { expect, test, vi } from "vitest";
import { inBrowserWords, REMEDIES } from "../../src/core/remedies.ts";
import { runRequestSchema } from "../../src/server/run-request.ts";
import { listRuns, readRunMetadata } from "../../src/store/run-store.ts";
import { gatedEval } from "../support/gated-eval.ts";
import { serveWorkspace } from "../support/server.ts";
import { writeFiles } from "../support/temporary-directory.ts";

const BODY = { eval: "shouting", dataset: "words", strategies: ["capitals"] };
const line = (id: string, more: object = {}) =>
  `${JSON.stringify({ id, input: { word: id }, ...more })}\n`;
const LABEL = { expectedOutput: { shout: "?" } };
const MIXED =
  line("a", LABEL) +
  line("b", { ...LABEL, metadata: { tags: ["hard"] } }) +
  line("c") +
  line("d", { ...LABEL, metadata: { status: "draft" } });

/** `priced` costs $0.25 a case, and `echo` fails with its word as the message. */
async function serve(more: Record<string, unknown> = {}) {
  const { files, options, open } = gatedEval();
  const [definition] = options.config.evals;
  const [capitals] = definition.strategies;
  const estimate = async () => [{ service: "mine", shareKey: "", perRepeat: true, costUsd: 0.25 }];
  const priced = {
    ...capitals,
    id: "priced",
    prepare: (...args) => ({ ...capitals.prepare(...args), estimate }),
  };
  const echo = {
    ...capitals,
    id: "echo",
    prepare: () => ({ run: ({ word }) => Promise.reject(new Error(word)) }),
  };
  const config = { evals: [{ ...definition, strategies: [capitals, priced, echo] }] };
  const served = await serveWorkspace(
    { ...files, "datasets/mixed/cases.jsonl": MIXED, ...more },
    { config },
  );
  const ended = (id: string) =>
    vi.waitFor(
      async () => {
        const { body } = await served.call("GET", `/run/${id}`);
        expect(body.run.status).not.toBe("running");
        return body;
      },
      { timeout: 30_000, interval: 10 },
    );
  async function run(fields: object) {
    const { body } = await served.call("POST", "/run", { ...BODY, dataset: "mixed", ...fields });
    if (body.error) return body;
    const detail = await ended(body.runs[0].id);
    const { settings } = readRunMetadata(served.workspace, detail.run.id);
    return { ...detail, settings, ids: detail.cases.map(({ id }) => id).join("") };
  }
  return { ...served, open, ended, run };
}

/** For each field, a request that sets it and what must come of that. */
const EFFECTS = {
  eval: [{ eval: "nope" }, { error: expect.stringContaining('"nope"') }],
  dataset: [{}, { run: { dataset: "mixed" }, ids: "ab" }],
  strategies: [{ strategies: ["priced"] }, { run: { strategy: "priced" } }],
  cases: [{ cases: ["b"] }, { ids: "b" }],
  tags: [{ tags: ["hard"] }, { ids: "b" }],
  excludeTags: [{ excludeTags: ["hard"] }, { ids: "a" }],
  limit: [{ limit: 1 }, { ids: "a" }],
  includeUnlabelled: [{ includeUnlabelled: true }, { ids: "abcd", run: { includeDrafts: false } }],
  includeDrafts: [{ includeDrafts: true }, { ids: "abd", run: { includeDrafts: true } }],
  name: [{ name: "mine" }, { run: { name: "mine" } }],
  repeats: [{ repeats: 3 }, { progress: { done: 6 } }],
  cache: [{ cache: false }, { settings: { cache: false } }],
  timeoutSeconds: [
    { dataset: "words", cases: ["slow"], timeoutSeconds: 0.01 },
    { cases: [{ job: { error: { kind: "timeout" } } }] },
  ],
  langfuse: [{ langfuse: true }, { error: expect.stringContaining("LANGFUSE_PUBLIC_KEY") }],
  maxCostUsd: [
    { strategies: ["priced"], maxCostUsd: 0.1 },
    { progress: { done: 1 }, canResume: true },
  ],
};

test("every field of a run's request has its effect", async () => {
  const { run } = await serve();
  expect([...Object.keys(EFFECTS), "once"].sort()).toEqual(
    Object.keys(runRequestSchema.shape).sort(),
  );
  for (const [name, [fields, effect]] of Object.entries(EFFECTS)) {
    expect(await run(fields), name).toMatchObject(effect);
  }
  expect((await run({ cases: [] })).error).toContain("list of cases is empty");
});

test("a repeated submit joins the runs under way, and a repeated resume is refused", async () => {
  const { call, workspace, ended } = await serve();
  const submit = (fields = {}) => call("POST", "/run", { ...BODY, once: true, ...fields });
  const [first, second] = await Promise.all([submit(), submit()]);
  expect(second.body).toEqual(first.body);
  expect((await submit()).body).toEqual(first.body);
  expect(listRuns(workspace).runs).toHaveLength(1);
  await submit({ cache: false });
  await submit({ once: false });
  expect(listRuns(workspace).runs).toHaveLength(3);

  const [{ id }] = first.body.runs;
  await call("POST", `/run/${id}/cancel`);
  await ended(id);
  const resumes = await Promise.all([1, 2].map(() => call("POST", `/run/${id}/resume`, {})));
  expect(resumes.map(({ status }) => status).sort()).toEqual([202, 409]);
});

test("a resume keeps to its own budget", async () => {
  const { call, run, ended } = await serve();
  const { id } = (await run({ strategies: ["priced"], includeUnlabelled: true, maxCostUsd: 0.1 }))
    .run;
  await call("POST", `/run/${id}/resume`, { maxCostUsd: 0.1 });
  expect((await ended(id)).progress).toMatchObject({ done: 2, total: 4 });
});

test("an estimate counts what would be sent, never calls an unknown price 0, and starts nothing", async () => {
  const { call, workspace } = await serve();
  const estimate = async (fields: object) =>
    (await call("POST", "/run/estimate", { ...BODY, dataset: "mixed", ...fields })).body;
  expect(await estimate({ strategies: ["priced"], repeats: 2 })).toMatchObject({
    skipped: 2,
    destinations: [{ service: "mine", cases: 2, calls: 4, costUsd: 1 }],
  });
  expect(await estimate({ strategies: ["priced", "capitals"] })).toMatchObject({
    costUsd: null,
    isLocal: false,
  });
  expect(listRuns(workspace).runs).toEqual([]);
});

test("pre-labelling and the catalogue follow the eval and strategy that are asked for", async () => {
  const { call } = await serve();
  const route = "/datasets/mixed/prelabel";
  const asked = { eval: "shouting", strategy: "priced" };
  expect((await call("GET", `${route}/estimate?${new URLSearchParams(asked)}`)).body).toMatchObject(
    { cases: 1, costUsd: 0.25 },
  );
  expect((await call("POST", route, { strategy: "local" })).body.error).toContain(
    '"recognition" cannot read',
  );
  expect((await call("POST", "/datasets/mixed/cases/a/prelabel", asked)).body).toMatchObject({
    expectedOutput: { shout: "A" },
    metadata: { seededBy: "priced" },
  });
  expect((await call("POST", route, asked)).body).toMatchObject({ strategy: "priced", total: 1 });
  expect((await call("GET", "/strategies?eval=shouting")).body.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["capitals", "priced"]),
  );
  const check = async (spec: string) => (await call("GET", `/strategies/check?spec=${spec}`)).body;
  expect((await check("vision:model=anthropic/claude-sonnet-5-5")).missingKeys).toEqual([
    "ANTHROPIC_API_KEY",
  ]);
  expect((await check("vision:temperature=9")).error).toBe(
    'The strategy "vision": field "temperature": give 2 or less.',
  );
  expect((await check("vision:temperature=hot")).error).toContain("give a number");
});

test("a prompt is replaced only if the request allows it", async () => {
  const { call } = await serve({ "prompts/mine.md": "First." });
  const version = async () => (await call("GET", "/prompt-versions")).body.mine;
  const before = await version();
  for (const name of ["mine", "MINE", "vision"]) {
    expect(
      (await call("PUT", `/prompts/${name}`, { content: "Second.", replace: false })).status,
    ).toBe(409);
  }
  expect(await version()).toBe(before);
  const { body } = await call("PUT", "/prompts/mine", { content: "Second." });
  expect([await version(), body.version === before]).toEqual([body.version, false]);
  expect((await call("GET", "/prompts/mine")).body.content).toBe("Second.");
});

test("messages name controls, stored ones too, and users' own words stay as they are", async () => {
  const own = {
    id: "x",
    input: { word: "bad flag --timeout" },
    expectedOutput: { shout: "?", error: REMEDIES.raiseTimeout },
  };
  const { call, run } = await serve({ "datasets/own/cases.jsonl": JSON.stringify(own) });
  expect((await run({ cases: ["c"] })).error).toContain(
    'tick "Also run cases without verified labels"',
  );
  expect((await run({ maxCostUsd: 1 })).error).toMatch(
    /^A budget cannot hold.*Leave "Budget" empty/,
  );
  const late = await run({ dataset: "words", cases: ["slow"], timeoutSeconds: 0.01 });
  expect(late.cases[0].job.error.message).toContain('a higher "Time limit"');
  const failed = await run({ dataset: "own", strategies: ["echo"] });
  expect(failed.cases[0].job.error.message).toBe("bad flag --timeout");
  expect((await call("GET", "/datasets/own/cases/x/label")).body.label.expectedOutput).toEqual(
    own.expectedOutput,
  );
  expect(inBrowserWords(Object.values(REMEDIES).join(" "))).not.toMatch(/--|schema/);
});

test("keys that come into .env or leave it while the server runs are hidden", async () => {
  const word = "sk-first-secret sk-second-secret";
  const { call, directory } = await serve({
    ".env": "MY_API_KEY=sk-first-secret",
    "datasets/own/cases.jsonl": JSON.stringify({ id: "x", input: { word } }),
  });
  writeFiles(directory, { ".env": "MY_API_KEY=sk-second-secret" });
  expect((await call("GET", "/datasets/own/cases/x/label")).body.input).toEqual({
    word: "[redacted] [redacted]",
  });
});
