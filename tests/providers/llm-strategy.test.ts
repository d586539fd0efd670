import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineLlmStrategy } from "../../src/providers/llm/llm-strategy.ts";
import { jsonReply, TEXT_REPLY } from "../../src/providers/llm/reply-format.ts";
import { resolveTestStrategy, runStrategy } from "../support/run-strategy.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";
import { type LlmProvider, startLlmStandIn } from "../support/stand-ins/llm-stand-in.ts";
import { USAGE } from "../support/stand-ins/wire.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

const strategies = [
  defineLlmStrategy({
    prompt: "classify",
    replySchema: z.object({ code: z.string().min(1), note: z.string().optional() }),
  }),
];
const ANSWER = { code: "718-7", note: null };

function ask(options: string, environment: object, prompt = "Classify it.", settings = {}) {
  const directory = temporaryDirectory({ "prompts/classify.md": prompt });
  const given = { strategies, environment: { ...environment }, directory, settings };
  return runStrategy(`llm:${options}`, { name: "Hb" }, given);
}

const PRICED: [LlmProvider, string, number | null][] = [
  ["openai", "gpt-6-luna", 800 * 0.1 + 200 * 0.01 + 300 * 0.5],
  ["openai", "gpt-4o-mini", 800 * 0.15 + 200 * 0.075 + 300 * 0.6],
  ["google", "gemini-3.5-flash-lite", 800 * 0.3 + 200 * 0.03 + 300 * 2.5],
  ["anthropic", "claude-sonnet-5-5", 800 * 2 + 200 * 0.1 + 300 * 10],
  ["cerebras", "gpt-oss-120b", 1000 * 0.35 + 300 * 0.75],
  ["compatible", "org/model:8b", null],
];

test.each(PRICED)("%s/%s answers, with tokens and cost", async (provider, id, microdollars) => {
  const standIn = await startLlmStandIn(provider, () => ANSWER);
  const { output, stages } = await ask(`model=${provider}/${id}`, standIn.environment);
  expect(standIn.rejections).toEqual([]);
  expect(output).toEqual({ code: "718-7" });
  expect(standIn.requests[0]).toMatchObject({ model: id, text: '{"name":"Hb"}' });
  expect(standIn.requests[0]?.schema.required).toEqual(["code", "note"]);
  expect(standIn.requests[0]?.system).toMatch(/^Classify it\..*"code"/s);
  expect(stages[0]).toMatchObject({ answeredBy: `${provider}/${id}`, usage: USAGE });
  expect(stages[0]?.costUsd).toEqual(microdollars && expect.closeTo(microdollars / 1e6, 12));
});

test.each([
  ["openai", "gpt-6-luna", "low", { reasoning_effort: "low" }],
  ["cerebras", "gpt-oss-120b", "low", { reasoning_effort: "low" }],
  ["anthropic", "claude-haiku-5-5", "low", { output_config: { effort: "low" } }],
  [
    "google",
    "gemini-3.8-flash",
    "low",
    { generationConfig: { thinkingConfig: { thinkingLevel: "low" } } },
  ],
  [
    "google",
    "gemini-2.5-flash",
    "0",
    { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } },
  ],
] as const)("%s/%s is told its reasoning effort", async (provider, id, effort, expected) => {
  const standIn = await startLlmStandIn(provider, () => ANSWER);
  await ask(`model=${provider}/${id},reasoning=${effort}`, standIn.environment);
  expect(standIn.requests[0]?.body).toMatchObject(expected);
});

test("a rerouted call names and is priced as the model that answered", async () => {
  const google = await startLlmStandIn("google", () => ANSWER, {
    answerAs: () => "gemini-3.5-flash-lite",
  });
  const { stages, profile } = await ask("model=google/gemini-2.5-pro", google.environment);
  expect(google.requests[0]?.model).toBe("gemini-2.5-pro");
  expect(stages[0]).toMatchObject({
    model: "google/gemini-2.5-pro",
    answeredBy: "google/gemini-3.5-flash-lite",
    costUsd: expect.closeTo(0.000996, 9),
  });
  expect(profile.warnings[0]).toContain("google/gemini-3.8-flash");
});

test("Gemini's offer to continue is a cut-off reply, and is not bought", async () => {
  const google = await startLlmStandIn("google", () => ANSWER);
  const content = { parts: [{ text: '{"co' }] };
  google.faults.push({
    body: { candidates: [{ content, finishReason: "CONTINUATION", continuationToken: "t" }] },
  });
  const { error, stages } = await ask("model=google/gemini-3.8-flash", google.environment);
  expect(error?.kind).toBe("truncated");
  expect(stages[0]).toMatchObject({ rawReply: '{"co', costUsd: null });
  expect(google.received).toHaveLength(1);
});

test("a prompt that Gemini blocks is a refusal", async () => {
  const google = await startLlmStandIn("google", () => ANSWER);
  google.faults.push({ body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } });
  const { error } = await ask("model=google/gemini-3.8-flash", google.environment);
  expect(error?.kind).toBe("refused");
});

test("a gateway's error inside a 200 is retried", async () => {
  const gateway = await startLlmStandIn("compatible", () => ANSWER);
  gateway.faults.push({ body: { error: { code: 502, message: "Upstream. Try again in 1ms" } } });
  const { output } = await ask("model=compatible/any", gateway.environment);
  expect(output).toEqual({ code: "718-7" });
});

test("thoughts and a code fence around the JSON are forgiven", async () => {
  const local = await startLlmStandIn(
    "compatible",
    () => '<think>{}</think>\n```json\n{"code":"1"}\n```',
  );
  expect((await ask("model=compatible/any", local.environment)).output).toEqual({ code: "1" });
});

test("the config prices a model, moves a provider and adds request fields", async () => {
  const local = await startLlmStandIn("compatible", () => ANSWER);
  const { OPENAI_COMPATIBLE_BASE_URL: baseUrl, ...key } = local.environment;
  const { stages, profile } = await ask("model=compatible/mine", key, "Go.", {
    providers: { compatible: { baseUrl } },
    models: { "compatible/mine": { price: { input: 1, output: 10 }, extraBody: { top_k: 1 } } },
  });
  expect(stages[0]?.costUsd).toBeCloseTo(0.004, 9);
  expect(profile.unpriced).toEqual([]);
  expect(local.requests[0]?.body).toMatchObject({ top_k: 1, temperature: 0 });
});

describe("prompts", () => {
  test("variables come from the input and the front matter", async () => {
    const openai = await startLlmStandIn("openai", () => ANSWER);
    const prompt = "---\nvariables:\n  site: Graz\n---\n{{ site }}: {{name}} in {{input}}";
    await ask("model=openai/gpt-6-luna", openai.environment, prompt);
    expect(openai.requests[0]?.text).toBe('Graz: Hb in {"name":"Hb"}');
  });

  test("a missing variable is an error, and nothing is sent", async () => {
    const openai = await startLlmStandIn("openai", () => ANSWER);
    const { error } = await ask("model=openai/gpt-6-luna", openai.environment, "For {{ward}}");
    expect(error?.message).toContain("{{ward}}");
    expect(openai.received).toEqual([]);
  });
});

describe("before a run", () => {
  const resolve = (spec: string, environment = {}) =>
    resolveTestStrategy(`${spec},promptText=Go`, { strategies, environment });

  test("the profile names missing keys and unknown prices", async () => {
    expect((await resolve("llm:model=google/gemini-9")).profile).toMatchObject({
      missingKeys: ["GEMINI_API_KEY"],
      unpriced: ["google/gemini-9"],
    });
    const { profile } = await resolve("llm:model=compatible/x", { OPENAI_COMPATIBLE_BASE_URL: "" });
    expect(profile.missingKeys).toEqual(["OPENAI_COMPATIBLE_BASE_URL"]);
  });

  test.each([
    ["llm:model=gpt-4o", {}, "provider/id"],
    ["llm:model=google/../../files", {}, "provider/id"],
    ["llm:model=anthropic/claude-opus-5-5,temperature=0", {}, "no temperature"],
    [
      "llm:model=openai/x",
      { OPENAI_BASE_URL: "localhost:1" },
      "OPENAI_BASE_URL is not a web address",
    ],
    ["llm:model=openai/x", { OPENAI_API_KEY: "sk-“quoted”" }, "OPENAI_API_KEY holds a character"],
  ])("%s with %j is refused", async (spec, environment, message) => {
    await expect(resolve(spec, environment)).rejects.toThrow(message);
  });
});

describe("how a reply ends", () => {
  async function replying(model: string, body: object) {
    const services = await startEveryStandIn();
    services[model.split("/")[0] as "openai"].faults.push({ body });
    return ask(`model=${model}`, services.environment);
  }
  const chat = (content: string, finish_reason: string | null, completion_tokens = 9) => ({
    choices: [
      {
        index: 0,
        finish_reason,
        message: { role: "assistant", content, refusal: "", tool_calls: null },
      },
    ],
    usage: { prompt_tokens: 9, completion_tokens },
  });

  test.each(["compatible/any", "azure/any"])(
    "%s may give no reason, if its answer is whole",
    async (model) => {
      for (const reason of ["", null]) {
        expect((await replying(model, chat('{"code":"1"}', reason))).output).toEqual({ code: "1" });
      }
      expect((await replying(model, chat('{"code":"1', ""))).error?.kind).toBe("unparsable");
      expect((await replying(model, chat('{"code":"1"}', "", 40_000))).error?.kind).toBe(
        "truncated",
      );
    },
  );

  const stop_details = { type: "refusal", category: "bio", explanation: "Not this." };
  const usage = { input_tokens: 9, output_tokens: 1 };
  const claude = { type: "message", content: [], stop_reason: "refusal", stop_details, usage };

  test.each([
    ["anthropic/claude-haiku-5-5", claude, "(refusal: bio). Not this."],
    ["vertex/claude-haiku-5-5", claude, "(refusal: bio). Not this."],
    [
      "vertex/gemini-3.8-flash",
      { candidates: [{ finishReason: "MODEL_ARMOR", finishMessage: "Filtered." }] },
      "(MODEL_ARMOR). Filtered.",
    ],
    [
      "vertex/gemini-3.8-flash",
      { promptFeedback: { blockReason: "MODEL_ARMOR", blockReasonMessage: "Filtered." } },
      "(MODEL_ARMOR). Filtered.",
    ],
  ])("a refusal of %s says why", async (model, body, cause) => {
    const { error } = await replying(model, body);
    expect(error).toMatchObject({ kind: "refused", message: expect.stringContaining(cause) });
  });
});

test.each([
  ["<think>", "</think>"],
  ["<Thinking>", "</Thinking>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
  ["<seed:think>", "</seed:think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|START_THINKING|>", "<|END_THINKING|>"],
  ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
  ["<|channel>thought", "<channel|>"],
])("the answer after %s is read, and never a draft inside it", (start, end) => {
  const { read } = jsonReply(z.object({ code: z.string() }));
  const draft = 'Perhaps\n```json\n{"code":"draft"}\n```\n';
  for (const answer of [
    '{"code":"1"}',
    '```json\n{"code":"1"}\n```',
    '<answer>{"code":"1"}</answer>',
  ]) {
    expect(read(start + draft + end + answer, "M")).toEqual({ code: "1" });
    expect(read(draft + end + answer, "M")).toEqual({ code: "1" });
  }
  expect(() => read(start + draft, "M")).toThrow("gave no answer");
  expect(() => read(start + draft + end, "M")).toThrow("gave no answer");
  expect(read(JSON.stringify({ code: end }), "M")).toEqual({ code: end });
  expect(TEXT_REPLY.read(`${start}K 9.9${end}\nK 4.1`, "M")).toBe("K 4.1");
});

test.each([
  ["openai/gpt-6-luna,temperature=0,reasoning=low", { reasoning: "low" }, "temperature has no"],
  ["azure/gpt-6-luna,reasoning=minimal", {}, "reasoning has no"],
  ["google/gemini-3.5-flash-lite,temperature=1", {}, "temperature has no"],
  ["vertex/gemini-3.8-flash,temperature=1", {}, "temperature has no"],
  ["vertex/claude-opus-5-5,temperature=1", {}, "temperature has no"],
  ["bedrock/eu.anthropic.claude-sonnet-5-5,temperature=1", {}, "temperature has no"],
  ["bedrock/eu.amazon.nova-pro-v1:0,temperature=2", { temperature: 1 }, "is sent as 1"],
  ["bedrock/eu.amazon.nova-pro-v1:0,reasoning=2000", {}, "reasoning has no"],
])("%s is warned of, and records %j", async (options, settings, warning) => {
  const { environment } = await startEveryStandIn(() => ANSWER);
  const { profile, stages } = await ask(`model=${options}`, environment);
  expect(profile.warnings.join()).toContain(warning);
  expect(stages[0]?.notes?.sent).toEqual({ ...settings, maxOutputTokens: expect.any(Number) });
});

test.each([
  "openai/x",
  "google/x",
  "anthropic/x",
  "mistral/x",
  "cerebras/x",
  "compatible/x",
  "vertex/claude-x",
  "azure/x",
  "bedrock/x",
])("%s refuses a reasoning that it does not know, before the run", async (model) => {
  await expect(ask(`model=${model},reasoning=banana`, {})).rejects.toThrow(
    /does not take reasoning=banana. Choose from .*high/,
  );
});
