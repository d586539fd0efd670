import { expect, test } from "vitest";
import { imageTokens } from "../../src/providers/llm/image-tokens.ts";
import { priceTokens, pricingOf } from "../../src/providers/model-price.ts";
import { MODELS } from "../../src/providers/model-table.ts";
import { loadPriceList } from "../../src/providers/price-list.ts";

async function listed(id: string, day = "2026-12-25", baseUrl = "") {
  return (await loadPriceList(id.split("/")[0]!, baseUrl))(id, new Date(day));
}

test.each([
  ["google/gemini-3.5-flash", 1.5, false],
  ["openai/gpt-6-luna-2026-09-22", 0.1, false],
  ["mistral/mistral-small-2603", 0.15, false],
  ["vertex/gemini-3.8-flash", 0.75, true],
  ["vertex/claude-haiku-4-5@20251001", 1.1, false],
  ["azure/gpt-6-luna", 0.1, true],
  ["bedrock/eu.anthropic.claude-sonnet-5-5", 2.2, false],
  ["bedrock/global.anthropic.claude-haiku-4-5-20251001-v1:0", 1, false],
  ["bedrock/eu.amazon.nova-pro-v1:0", 0.8, true],
])("%s costs $%s for a million input tokens", async (id, input, mayCostMore) => {
  expect(await listed(id)).toMatchObject({ price: { input: expect.closeTo(input) }, mayCostMore });
});

test.each([
  "google/gemini-3.8-flash-lite",
  "anthropic/claude-haiku-4-5-turbo",
  "azure/not-o4-mini",
  "openai/gpt-oss-120b",
  "compatible/gpt-6-luna",
])("%s gets no other model's price", async (id) => {
  expect(await listed(id)).toBeUndefined();
});

test("every hosted model that we suggest has a price", async () => {
  for (const [id, { pagePrice }] of Object.entries(MODELS)) {
    if (!pagePrice && !id.startsWith("compatible/"))
      expect.soft(await listed(id), id).toBeDefined();
  }
});

test("prices follow the day, the region and the length of the input, and unknown is not zero", async () => {
  const usage = { input: 1e5, output: 1e5 };
  const flash = "google/gemini-3.8-flash";
  expect(priceTokens(await listed(flash, "2026-12-31"), usage)).toBeCloseTo(0.45);
  expect(priceTokens(await listed(flash, "2027-01-01"), usage)).toBeCloseTo(0.9);
  expect(
    priceTokens(await listed("google/gemini-3.1-pro-preview"), { input: 1e6, output: 0 }),
  ).toBe(4);
  expect(
    priceTokens(await listed("openai/gpt-6-luna"), { input: 1e5, cacheWrite: 1e5, output: 0 }),
  ).toBe(0.0125);
  expect(
    priceTokens(await listed("vertex/claude-sonnet-5-5", undefined, "/locations/global/"), usage),
  ).toBeCloseTo(1.2);
  expect(priceTokens(await listed(flash), {})).toBeNull();
  expect(priceTokens(undefined, usage)).toBeNull();
});

test("the config's price overrules that of the snapshot which answers", async () => {
  const id = "openai/gpt-6-luna";
  const { priceCall } = pricingOf(
    id,
    { [id]: { price: { input: 7, output: 0 } } },
    await loadPriceList("openai"),
  );
  expect(priceCall({ answeredBy: `${id}-2026-09-22`, usage: { input: 1e6, output: 0 } })).toBe(7);
});

test.each([
  ["openai/gpt-6-luna", 14_100],
  ["azure/our-deployment", 14_100],
  ["openai/gpt-4o", 765],
  ["bedrock/eu.anthropic.claude-sonnet-5-5", 4_784],
  ["anthropic/claude-haiku-4-5", 1_568],
  ["vertex/gemini-3.8-flash", 1_120],
])("a photo of 12 MP on %s is %s tokens", (model, tokens) => {
  expect(imageTokens(model, { width: 4_000, height: 3_000 })).toBe(tokens);
});
