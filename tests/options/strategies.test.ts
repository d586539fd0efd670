import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { modelTableOf } from "../../src/providers/model-table.ts";
import { resolveStrategy, settingsOf } from "../../src/runner/resolve-strategy.ts";
import { readSample } from "../support/read-sample.ts";
import { runStrategy } from "../support/run-strategy.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";
import { startLoopback } from "../support/stand-ins/loopback.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";

test("an option that can do nothing is warned of", async () => {
  const workspace = await openWorkspace(temporaryDirectory());
  const unused = async (evalId: string, spec: string) => {
    const { warnings } = (await resolveStrategy(workspace, evalId, spec)).profile;
    return warnings
      .flatMap((text) => /^The option (\w+) .* no effect/.exec(text)?.[1] ?? [])
      .join();
  };
  for (const [evalId, spec, names] of [
    ["recognition", "local-text:language=de,modelDirectory=x", "language,modelDirectory"],
    ["recognition", "local:language=de", ""],
    ["recognition", "ocr-ids:ocr=local,dpi=99,ocrPrompt=vision", "ocrPrompt,dpi"],
    ["recognition", "ocr-ids:ocr=mistral,dpi=99,ocrPrompt=vision", "ocrPrompt,dpi"],
    ["recognition", "ocr-ids:ocr=nanonets-open,dpi=99,ocrPrompt=ocr-page", ""],
    ["recognition", "vision:prompt=unified,promptText=Read", "prompt"],
    ["recognition", "vision:promptText=Read", ""],
    ["recognition", "http:url=http://localhost,pollSeconds=1,done=ok", "pollSeconds,done"],
    ["recognition", "http:url=http://localhost,pollSeconds=1,poll=location", ""],
    ["end-to-end", "chain:fhir=llm,stopAfter=range,model=openai/gpt-4o", "fhir,model"],
    ["end-to-end", "chain:fhir=llm,model=openai/gpt-4o", ""],
    ["end-to-end", "local:stopAfter=range", ""],
  ] as const) {
    expect.soft(await unused(evalId, spec), spec).toBe(names);
  }
  const chain = await resolveStrategy(workspace, "end-to-end", "llm:model=openai/gpt-4o");
  expect(chain.profile.models).toEqual(["openai/gpt-4o"]);
});

test("a model's setting is sent, or else warned of", async () => {
  const services = await startEveryStandIn(() => "{}");
  const workspace = await openWorkspace(temporaryDirectory());
  const { strategies } = await workspace.registry.getEval("range");
  const openai = Object.keys(modelTableOf(settingsOf(workspace))).filter((id) =>
    id.startsWith("openai/"),
  );
  for (const model of [...openai, "openai/o3", "google/gemini-2.5-pro", "cerebras/gpt-oss-120b"]) {
    for (const reasoning of model.startsWith("openai/") ? ["low", "minimal", "none"] : ["low"]) {
      const spec = `llm:model=${model},temperature=0.37,maxOutputTokens=1234,reasoning=${reasoning}`;
      const { environment } = services;
      const { profile } = await runStrategy(spec, { value: "1" }, { strategies, environment });
      const sent = String(services[model.split("/")[0] as "openai"].received.pop()?.bytes);
      const warned = profile.warnings.find((text) => text.includes("no effect")) ?? "";
      expect
        .soft([sent.includes("1234"), sent.includes("0.37"), sent.includes(`"${reasoning}"`)], spec)
        .toEqual([true, !warned.includes("temperature"), !warned.includes("reasoning")]);
    }
  }
});

test("an OCR model is sent its ocrPrompt, and pages at its dpi", async () => {
  const services = await startEveryStandIn(() => "No results");
  const files = { "prompts/mine.md": "Copy the page." };
  for (const dpi of [50, 100])
    await readSample(`ocr-markdown:ocr=nanonets-open,ocrPrompt=mine,dpi=${dpi}`, {
      ...services,
      files,
    });
  const [coarse, fine] = services.compatible.received.map(({ bytes }) => bytes);
  expect(String(coarse)).toContain("Copy the page.");
  expect(fine?.length).toBeGreaterThan(coarse?.length ?? 0);
});

test("http reads a job's state by statusPath, done and failed", async () => {
  const states = ["done", "ready", "broken"];
  const url = await startLoopback(({ method }) => ({
    body: method === "POST" ? {} : { state: states.shift(), parameters: [] },
  }));
  const spec = `http:url=${url},poll=/job,pollSeconds=0.01,statusPath=state,done=ready,failed=broken`;
  expect([(await readSample(spec, {})).status, states]).toEqual(["ok", ["broken"]]);
  expect((await readSample(spec, {})).error?.message).toContain("a failed job");
});
