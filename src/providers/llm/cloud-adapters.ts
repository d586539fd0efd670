import { isClaude } from "../clouds/vertex.ts";
import { SDK_ADAPTERS, type SdkAdapter, type SdkModel } from "./sdk-adapters.ts";

const { openai, google, anthropic } = SDK_ADAPTERS;

const claudeOnVertex: SdkAdapter = {
  ...anthropic,
  // Vertex AI's own SDK does not count on it to enforce a schema.
  accepts: () => false,
  async load(id, { baseURL, fetch }) {
    const { AnthropicMessagesLanguageModel } = await import("@ai-sdk/anthropic/internal");
    return new AnthropicMessagesLanguageModel(id, {
      provider: "anthropic.messages",
      baseURL,
      fetch,
      headers: {},
      buildRequestUrl: () => `${baseURL}/models/${id}:rawPredict`,
      transformRequestBody: ({ model: _, ...body }) => ({
        ...body,
        anthropic_version: "vertex-2023-10-16",
      }),
    });
  },
};

const bedrock: SdkAdapter = {
  // Several of its models refuse a higher cap.
  defaults: { maxOutputTokens: 8_192 },
  imageLimits: { maxEdge: 8_000, maxBytes: 3_700_000 },
  // The SDK would force a tool call, which most of its models refuse.
  accepts: () => false,
  load: async (id, client) =>
    // This SDK's types come from an older release of the same contract.
    (await import("@ai-sdk/amazon-bedrock")).createAmazonBedrock(client)(id) as SdkModel,
  callOptions: ({ maxOutputTokens, reasoning }) => ({
    maxOutputTokens,
    providerOptions: {
      bedrock: {
        reasoningConfig:
          typeof reasoning === "number"
            ? { type: "enabled", budgetTokens: reasoning }
            : reasoning && { maxReasoningEffort: reasoning },
      },
    },
  }),
};

const claudeOnBedrock: SdkAdapter = {
  ...bedrock,
  defaults: anthropic.defaults,
  accepts: anthropic.accepts,
  async refusesTemperature(id) {
    const { getModelCapabilities } = await import("@ai-sdk/anthropic/internal");
    return getModelCapabilities(id).rejectsSamplingParameters;
  },
};

/** A cloud serves other vendors' models, mostly in those vendors' own formats. */
export const CLOUD_ADAPTERS = {
  vertex: (model: string): SdkAdapter => (isClaude(model) ? claudeOnVertex : google),
  azure: (): SdkAdapter => openai,
  bedrock: (model: string): SdkAdapter => (isClaude(model) ? claudeOnBedrock : bedrock),
};
