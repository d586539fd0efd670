import { describe, expect, test, vi } from "vitest";
import { readSample } from "../support/read-sample.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";
import { sampleRows } from "../support/stand-ins/sample-report.ts";
import { STAND_IN_KEY } from "../support/stand-ins/stand-in.ts";

const MODELS = {
  openai: "ocr-ids:ocr=mistral,model=openai/gpt-6-luna",
  google: "ocr-ids:ocr=mistral,model=google/gemini-3.8-flash",
  anthropic: "ocr-ids:ocr=mistral,model=anthropic/claude-haiku-5-5",
  cerebras: "ocr-ids:ocr=mistral,model=cerebras/gpt-oss-120b",
  compatible: "ocr-ids:ocr=mistral,model=compatible/priced",
  vertex: "ocr-ids:ocr=mistral,model=vertex/gemini-3.8-flash",
  azure: "ocr-ids:ocr=mistral,model=azure/gpt-6-luna",
  bedrock: "ocr-ids:ocr=mistral,model=bedrock/eu.amazon.nova-pro-v1:0",
  mistralChat: "ocr-ids:ocr=nanonets,model=mistral/mistral-small-latest",
};

const SPECS = {
  ...MODELS,
  datalab: "ocr-ids:ocr=datalab",
  nanonets: "ocr-ids:ocr=nanonets",
  mistral: "ocr-ids:ocr=mistral",
};

type Provider = keyof typeof SPECS;

async function setUp(provider: Provider, ...faults: any[]) {
  const services = await startEveryStandIn();
  const service = services[provider];
  service.faults.push(...faults);
  const stageName = provider in MODELS ? "structure" : "ocr";
  const chatUrl = provider === "mistralChat" ? service.url : undefined;
  async function run({ timeoutSeconds, ...options }: any = {}) {
    const model = SPECS[provider].split("model=")[1] ?? "compatible/priced";
    const models = { [model]: { price: { input: 1, output: 1 }, baseUrl: chatUrl } };
    const settings = { models, providers: { [provider.replace("Chat", "")]: { timeoutSeconds } } };
    const environment = { ...services.environment, ...options.environment };
    const result = await readSample(SPECS[provider], { ...options, settings, environment });
    expect(JSON.stringify(result)).not.toContain(STAND_IN_KEY);
    expect(services.rejections()).toEqual([]);
    return { ...result, stage: result.stages.find(({ name }) => name === stageName)! };
  }
  return { service, run };
}

describe.each(Object.keys(SPECS) as Provider[])("%s", (provider) => {
  test("reads the report", async () => {
    const { output } = await (await setUp(provider)).run();
    expect(output.parameters).toMatchObject(sampleRows(1));
  });

  test.each(["rate-limit", "server-error", "reset"])("recovers from a %s", async (fault) => {
    const { output, stage } = await (await setUp(provider, fault)).run();
    expect(output.parameters).toHaveLength(3);
    expect(stage.attempts).toBe(2);
  });

  test("gives up on a lasting outage, at no cost", async () => {
    const { error, stage } = await (await setUp(provider, "server-error")).run({ retries: 0 });
    expect(error?.kind).toBe("transport");
    expect(stage.costUsd).toBe(0);
  });

  test("stops at a bad key, names its variable and hides its echo", async () => {
    const { service, run } = await setUp(provider);
    const variable = Object.keys(service.environment).find((name) => /_KEY$|_TOKEN/.test(name))!;
    const { error } = await run({ environment: { [variable]: "sk-wrong-key-123" } });
    expect(error?.kind).toBe("key");
    expect(error?.message).toContain(variable);
    expect(error?.message).toContain("provided: [redacted]");
    expect(service.received).toHaveLength(1);
  });

  test("stops at a spent quota", async () => {
    const { service, run } = await setUp(provider, "quota");
    expect((await run()).error?.kind).toBe("quota");
    expect(service.received).toHaveLength(1);
  });

  test("keeps a reply that is not JSON", async () => {
    const { error, stage } = await (await setUp(provider, "not-json")).run();
    expect(error?.kind).toBe("unparsable");
    expect(stage.rawReply).toContain("Welcome to the proxy");
  });

  test("fails on a reply that ends midway", async () => {
    const cutOff = { body: '{"status": "complete", "pages": [{"ind' };
    const { error, stage } = await (await setUp(provider, cutOff)).run();
    expect(error?.kind).toBe("unparsable");
    expect(stage.rawReply).toBe(cutOff.body);
  });

  test.each(["hang", "drip"])("ends a %s at the timeout and hangs up", async (fault) => {
    const { service, run } = await setUp(provider, fault);
    const { error } = await run({ timeoutSeconds: 0.2, retries: 0 });
    expect(error).toMatchObject({ kind: "transport", message: expect.stringContaining("0.2 s") });
    await vi.waitFor(() => expect(service.open).toBe(0));
  });

  test("refuses 100 MB", async () => {
    const { error, stage } = await (await setUp(provider, "huge")).run();
    expect(error?.message).toContain("more than the limit of 20 MB");
    expect(stage.rawReply).toBeUndefined();
  });

  test("hangs up when cancelled", async () => {
    const { service, run } = await setUp(provider, "hang");
    const controller = new AbortController();
    const running = run({ signal: controller.signal }).catch(() => undefined);
    await vi.waitFor(() => expect(service.open).toBe(1), { timeout: 30_000 });
    controller.abort();
    expect((await running)?.output).toBeFalsy();
    await vi.waitFor(() => expect(service.open).toBe(0));
    expect(service.received).toHaveLength(1);
  });
});

describe.each(Object.keys(MODELS) as Provider[])("%s's model", (provider) => {
  test.each([
    ["truncated", "truncated"],
    ["refused", "refused"],
    ["bad-json", "unparsable"],
    ["unknown-stop", "unparsable"],
  ])("a reply that is %s fails as %s, once, with its text and cost", async (fault, kind) => {
    const { error, stage } = await (await setUp(provider, fault)).run();
    expect(error?.kind).toBe(kind);
    expect(stage.attempts).toBe(1);
    expect(stage.costUsd).toBeGreaterThan(0);
    if (fault !== "refused") expect(stage.rawReply).toContain('"parameters"');
  });
});
