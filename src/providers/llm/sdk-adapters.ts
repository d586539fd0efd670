import type { OpenAIProvider } from "@ai-sdk/openai";
import { isRecord } from "../../core/canonical-json.ts";
import type { Connection } from "../connection.ts";
import { valueAt } from "../json-path.ts";
import type { ModelEntry } from "../model-table.ts";
import { tryParseJson } from "../reply-text.ts";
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
  /** The words for `reasoning`, where the SDK would pass on any. */
  readonly efforts?: readonly string[];
  /** Whether the service can enforce this schema. If not, the prompt alone describes it. */
  accepts?(schema: string): boolean;
  /** Where the SDK would send a temperature that the model refuses. */
  refusesTemperature?(modelId: string): Promise<boolean>;
  load(modelId: string, client: SdkClient): Promise<SdkModel>;
  callOptions(settings: ModelSettings): Partial<SdkCall>;
  /** For what the SDK has no option for. Both change the parsed JSON in place. */
  editRequest?(body: unknown, schema: JsonSchema | undefined): void;
  editReply?(body: unknown): void;
}

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "default"];

type Vendor = "openai" | "google" | "anthropic" | "mistral" | "cerebras" | "compatible";

export const SDK_ADAPTERS: Readonly<Record<Vendor, SdkAdapter>> = {
  openai: {
    defaults: { maxOutputTokens: 32_768 },
    imageLimits: { maxEdge: 5_400, maxBytes: 10_000_000 },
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
    editRequest(body, schema) {
      const config = valueAt(body, "generationConfig");
      if (schema && isRecord(config)) Object.assign(config, { responseJsonSchema: schema });
    },
    // Given the token, the SDK would go on buying continuations of a cut-off reply without end.
    editReply(body) {
      const candidate = valueAt(body, "candidates.0");
      if (isRecord(candidate)) Object.assign(candidate, { continuationToken: undefined });
    },
  },
  anthropic: {
    defaults: { maxOutputTokens: 32_000 },
    imageLimits: { maxEdge: 8_000, maxBytes: 3_700_000 },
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
    efforts: EFFORTS,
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
    efforts: EFFORTS,
    imageLimits: { maxEdge: 4_096, maxBytes: 10_000_000 },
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

function edited(text: string, edit: ((body: unknown) => void) | undefined): string {
  const body = edit && tryParseJson(text);
  if (!edit || !isRecord(body)) return text;
  edit(body);
  return JSON.stringify(body);
}

/** The SDK builds requests and reads replies. Sending, limits and HTTP errors stay with us. */
export function loadSdkModel(
  adapter: SdkAdapter,
  connection: Connection,
  modelId: string,
  schema: JsonSchema | undefined,
  onRequest: (body: string) => void,
): Promise<SdkModel> {
  const { editRequest, editReply } = adapter;
  async function send(url: unknown, init: RequestInit = {}): Promise<Response> {
    const body = edited(String(init.body), editRequest && ((json) => editRequest(json, schema)));
    onRequest(body);
    const { text, headers } = await connection.send({
      url: String(url),
      headers: init.headers as Record<string, string>,
      body: encodeBody(body),
      signal: init.signal as AbortSignal,
    });
    const region = headers["x-ms-region"];
    const passedOn = region ? { headers: { "x-ms-region": String(region) } } : undefined;
    return new Response(edited(text, editReply), passedOn);
  }
  return adapter.load(modelId, {
    baseURL: connection.baseUrl,
    apiKey: connection.key,
    fetch: send,
  });
}
