import type { OpenAIProvider } from "@ai-sdk/openai";
import type { Connection } from "../connection.ts";
import type { ModelEntry } from "../model-table.ts";
import { encodeBody } from "./attachments.ts";
import type { JsonSchema } from "./portable-schema.ts";

export type SdkModel = ReturnType<OpenAIProvider["chat"]>;
export type SdkCall = Parameters<SdkModel["doGenerate"]>[0];

export interface ModelSettings extends Pick<ModelEntry, "temperature" | "reasoning" | "extraBody"> {
  readonly maxOutputTokens: number;
}

/** The largest image that is sent as it is. Several must fit in one request. */
export interface ImageLimits {
  readonly maxEdge: number;
  readonly maxBytes: number;
}

interface SdkClient {
  readonly baseURL: string;
  readonly apiKey: string | undefined;
  readonly fetch: typeof fetch;
}

export interface SdkAdapter {
  readonly defaults: ModelSettings;
  readonly imageLimits: ImageLimits;
  /** Roughly, for estimates. */
  readonly tokensPerImage: number;
  /** Whether the service can enforce this schema. If not, the prompt alone describes it. */
  accepts?(schema: string): boolean;
  /** The settings that the SDK leaves out of this model's requests, without an error. */
  drops?(modelId: string, settings: ModelSettings): Record<string, boolean>;
  load(modelId: string, client: SdkClient): Promise<SdkModel>;
  callOptions(settings: ModelSettings): Partial<SdkCall>;
  /** For what the SDK has no option for. Both work on JSON text. */
  editRequest?(body: string, schema: JsonSchema | undefined): string;
  editReply?(body: string): string;
}

const JSON_MODE = '"responseMimeType":"application/json"';

/** A test holds this against the requests that the SDK makes. */
function droppedByOpenAi(
  id: string,
  { temperature, reasoning }: ModelSettings,
): Record<string, boolean> {
  const reasons = /^(o\d|gpt-([5-9]|\d\d)(?!-chat))/.test(id);
  const stopsReasoning = /^gpt-5\.[1-9]/.test(id) && reasoning === "none";
  const hasFewEfforts = /^gpt-([6-9]|\d\d)/.test(id);
  const canSkip = /^gpt-(6-sol|6-luna|6\.1-terra)$/.test(id);
  return {
    temperature: temperature !== undefined && reasons && !stopsReasoning,
    reasoning: hasFewEfforts && (reasoning === "minimal" || (reasoning === "none" && !canSkip)),
  };
}

type Vendor = "openai" | "google" | "anthropic" | "mistral" | "cerebras" | "compatible";

export const SDK_ADAPTERS: Readonly<Record<Vendor, SdkAdapter>> = {
  openai: {
    defaults: { maxOutputTokens: 32_768 },
    imageLimits: { maxEdge: 5_400, maxBytes: 10_000_000 },
    tokensPerImage: 2_500,
    drops: droppedByOpenAi,
    load: async (id, client) => (await import("@ai-sdk/openai")).createOpenAI(client).chat(id),
    callOptions: ({ maxOutputTokens, reasoning }) => ({
      providerOptions: {
        openai: { maxCompletionTokens: maxOutputTokens, reasoningEffort: reasoning },
      },
    }),
  },
  google: {
    defaults: { maxOutputTokens: 32_768 },
    imageLimits: { maxEdge: 8_000, maxBytes: 7_000_000 },
    tokensPerImage: 1_120,
    load: async (id, client) =>
      (await import("@ai-sdk/google")).createGoogleGenerativeAI(client).chat(id),
    callOptions({ maxOutputTokens, reasoning }) {
      const thinkingConfig =
        typeof reasoning === "number"
          ? { thinkingBudget: reasoning }
          : reasoning && { thinkingLevel: reasoning };
      return {
        maxOutputTokens,
        providerOptions: { google: { structuredOutputs: false, thinkingConfig } },
      };
    },
    // The SDK would send the deprecated `responseSchema`, which cannot forbid extra properties.
    editRequest: (body, schema) =>
      schema
        ? body.replace(
            JSON_MODE,
            () => `${JSON_MODE},"responseJsonSchema":${JSON.stringify(schema)}`,
          )
        : body,
    // Given the token, the SDK would go on buying continuations of a cut-off reply without end.
    editReply: (body) => body.replace('"continuationToken"', '"unusedToken"'),
  },
  anthropic: {
    defaults: { maxOutputTokens: 32_000 },
    imageLimits: { maxEdge: 8_000, maxBytes: 3_700_000 },
    tokensPerImage: 2_500,
    accepts: (schema) => schema.split('"anyOf"').length - 1 <= 16,
    load: async (id, client) =>
      (await import("@ai-sdk/anthropic")).createAnthropic(client).chat(id),
    callOptions: ({ maxOutputTokens, reasoning }) => ({
      maxOutputTokens,
      providerOptions: { anthropic: { structuredOutputMode: "outputFormat", effort: reasoning } },
    }),
  },
  mistral: {
    defaults: { maxOutputTokens: 16_384 },
    imageLimits: { maxEdge: 4_096, maxBytes: 7_000_000 },
    tokensPerImage: 3_000,
    // This SDK's types come from an older release of the same contract.
    load: async (id, client) =>
      (await import("@ai-sdk/mistral")).createMistral(client).chat(id) as SdkModel,
    callOptions: ({ maxOutputTokens, reasoning }) => ({
      maxOutputTokens,
      providerOptions: { mistral: { strictJsonSchema: true, reasoningEffort: reasoning } },
    }),
  },
  cerebras: {
    // Its rate limiter reserves the whole cap before it answers.
    defaults: { maxOutputTokens: 16_384 },
    imageLimits: { maxEdge: 4_096, maxBytes: 3_700_000 },
    tokensPerImage: 2_500,
    accepts: (schema) => schema.length <= 5_000,
    load: async (id, client) => (await import("@ai-sdk/cerebras")).createCerebras(client).chat(id),
    callOptions: ({ maxOutputTokens, reasoning }) => ({
      providerOptions: {
        cerebras: { max_completion_tokens: maxOutputTokens, reasoningEffort: reasoning },
      },
    }),
  },
  compatible: {
    // Ollama's temperature would be 1, and it reads only `max_tokens`.
    defaults: { maxOutputTokens: 8_192, temperature: 0 },
    imageLimits: { maxEdge: 4_096, maxBytes: 10_000_000 },
    tokensPerImage: 2_500,
    load: async (id, client) =>
      (await import("@ai-sdk/openai-compatible"))
        .createOpenAICompatible({ ...client, name: "compatible", supportsStructuredOutputs: true })
        .chatModel(id),
    callOptions: ({ maxOutputTokens, reasoning, extraBody }) => ({
      maxOutputTokens,
      providerOptions: { compatible: { ...extraBody, reasoningEffort: reasoning } },
    }),
  },
};

/** The SDK builds requests and reads replies. Sending, limits and HTTP errors stay with us. */
export function loadSdkModel(
  adapter: SdkAdapter,
  connection: Connection,
  modelId: string,
  schema: JsonSchema | undefined,
): Promise<SdkModel> {
  async function send(url: unknown, init: RequestInit = {}): Promise<Response> {
    const body = String(init.body);
    const { text, headers } = await connection.send({
      url: String(url),
      headers: init.headers as Record<string, string>,
      body: encodeBody(adapter.editRequest?.(body, schema) ?? body),
      signal: init.signal as AbortSignal,
    });
    const region = headers["x-ms-region"];
    const passedOn = region ? { headers: { "x-ms-region": String(region) } } : undefined;
    return new Response(adapter.editReply?.(text) ?? text, passedOn);
  }
  return adapter.load(modelId, {
    baseURL: connection.baseUrl,
    apiKey: connection.key,
    fetch: send,
  });
}
