import { z } from "zod";
import type { StrategySetup } from "../core/strategy.ts";

const dollars = z.number().nonnegative();

/** USD for a million tokens. Cached and cache-write tokens cost as input unless given. */
const ratesSchema = z.strictObject({
  input: dollars,
  cachedInput: dollars.optional(),
  cacheWrite: dollars.optional(),
  output: dollars,
});

export type Rates = z.infer<typeof ratesSchema>;

const modelEntrySchema = z.strictObject({
  price: ratesSchema.optional(),
  /** Rates for a request with more input tokens than `above`. */
  longContextPrice: ratesSchema.extend({ above: z.number() }).optional(),
  /** Rates that take over on a known day. */
  laterPrice: ratesSchema.extend({ from: z.iso.date() }).optional(),
  /** USD a page, for OCR. */
  pagePrice: dollars.optional(),
  retires: z.iso.date().optional(),
  successor: z.string().optional(),
  /** Once it is retired, the provider answers with the successor instead of an error. */
  rerouted: z.boolean().optional(),
  /** For estimates, in place of the rule that goes by an image's pixels. */
  tokensPerImage: z.number().positive().optional(),
  textOnly: z.boolean().optional(),
  /** Sent only when given, since many reasoning models reject it. */
  temperature: z.number().min(0).optional(),
  /** The service takes a temperature without an error, and does nothing with it. */
  ignoresTemperature: z.boolean().optional(),
  maxOutputTokens: z.number().int().positive().optional(),
  /** The provider's word for the effort, such as `low`, or a Gemini 2.5 token budget. */
  reasoning: z.union([z.number().int(), z.string()]).optional(),
  /** Further request fields for a compatible server, such as `repetition_penalty`. */
  extraBody: z.record(z.string(), z.json()).optional(),
  /** For a model on a server of its own, as vLLM serves them. */
  baseUrl: z.string().optional(),
  /** False for a Mistral OCR model that cannot return boxes. */
  blocks: z.boolean().optional(),
});

export type ModelEntry = z.infer<typeof modelEntrySchema>;

/** The config's `models` section, by `provider/id`. An entry is laid over the built-in one. */
export const modelsSettingSchema = z.record(
  z.string().regex(/^[a-z]+\/./, "write a model as provider/id"),
  modelEntrySchema,
);

export type ModelTable = Readonly<Record<string, ModelEntry>>;

const GPT_4: ModelEntry = {
  retires: "2027-01-14",
  successor: "openai/gpt-6-luna",
  temperature: 0,
  maxOutputTokens: 16_384,
};

const GPT_5: ModelEntry = { retires: "2026-12-11", successor: "openai/gpt-6-luna" };

/** The models that we suggest, with their quirks and announced dates. `price-list.ts` prices them. */
export const MODELS: ModelTable = {
  "google/gemini-2.5-flash": {
    retires: "2026-12-01",
    successor: "google/gemini-3.5-flash-lite",
    rerouted: true,
  },
  "google/gemini-2.5-pro": {
    retires: "2026-12-01",
    successor: "google/gemini-3.8-flash",
    rerouted: true,
  },
  "google/gemini-3-pro-preview": {
    retires: "2026-03-09",
    successor: "google/gemini-3.1-pro-preview",
  },
  "google/gemini-3.1-pro-preview": {},
  "google/gemini-3.1-flash-lite": {
    retires: "2027-05-07",
    successor: "google/gemini-3.5-flash-lite",
  },
  "google/gemini-3.5-flash-lite": {},
  "google/gemini-3.5-flash": { successor: "google/gemini-3.6-flash", rerouted: true },
  "google/gemini-3.6-flash": {},
  "google/gemini-3.7-flash": { successor: "google/gemini-3.8-flash", rerouted: true },
  "google/gemini-3.8-flash": {},
  "google/gemini-4-argon": {},

  "openai/gpt-4.1-nano": { ...GPT_4, retires: "2026-10-23" },
  "openai/gpt-4o-mini": GPT_4,
  "openai/gpt-4o": GPT_4,
  "openai/gpt-4.1": GPT_4,
  "openai/gpt-4.1-mini": GPT_4,
  "openai/gpt-5": GPT_5,
  "openai/gpt-5-mini": GPT_5,
  "openai/gpt-5-nano": GPT_5,
  "openai/gpt-5.6-luna": {},
  "openai/gpt-6-luna": {},
  "openai/gpt-6-astra": {},
  "openai/gpt-6.1-sol": {},

  "cerebras/gpt-oss-120b": { textOnly: true, temperature: 0 },

  "anthropic/claude-haiku-4-5": {},
  "anthropic/claude-haiku-5-5": {},
  "anthropic/claude-sonnet-5-5": {},
  "anthropic/claude-opus-4-5": { retires: "2027-01-22", successor: "anthropic/claude-opus-5-5" },
  "anthropic/claude-opus-5-5": {},
  "anthropic/claude-fable-5-1": {},

  "compatible/nanonets/Nanonets-OCR-s": { maxOutputTokens: 10_000 },
  "compatible/nanonets/Nanonets-OCR2-3B": {
    maxOutputTokens: 15_000,
    extraBody: { repetition_penalty: 1 },
  },

  // Only an estimate: a Datalab job reports what it cost, and that is what a run records.
  "datalab/fast": { pagePrice: 0.01 },
  "datalab/balanced": { pagePrice: 0.01 },
  "datalab/accurate": { pagePrice: 0.01 },

  "mistral/mistral-ocr-latest": { pagePrice: 0.004 },
  "mistral/mistral-ocr-4": { pagePrice: 0.004 },
  "mistral/mistral-ocr-4-1": { pagePrice: 0.004 },
  "mistral/mistral-ocr-4-0": { pagePrice: 0.004 },
  "mistral/mistral-ocr-2512": { pagePrice: 0.002, blocks: false },
  "mistral/mistral-ocr-2505": {
    pagePrice: 0.001,
    blocks: false,
    retires: "2026-05-31",
    successor: "mistral/mistral-ocr-4-0",
  },
};

/** The built-in table with the config's entries laid over it. */
export function modelTableOf(setup: Pick<StrategySetup, "setting">): ModelTable {
  const table = { ...MODELS };
  for (const [id, entry] of Object.entries(setup.setting("models", modelsSettingSchema) ?? {})) {
    table[id] = { ...table[id], ...entry };
  }
  return table;
}

/** Reported of Gemini 3.5 Flash-Lite, and of every Gemini from 3.6 on, wherever it is served. */
export function ignoresTemperature(id: string, entry: ModelEntry | undefined): boolean {
  const named =
    /^(google|vertex)\/gemini-(3\.5-flash-lite|3\.([6-9]|\d\d)|[4-9]|flash(-lite)?-latest)/;
  return entry?.ignoresTemperature ?? named.test(id);
}
