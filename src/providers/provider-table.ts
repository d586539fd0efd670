import { z } from "zod";

export interface Provider {
  readonly label: string;
  /** `llm` for one that has language models, whether or not it has OCR too. */
  readonly kind: "llm" | "ocr";
  /** The first is the usual one. Where several are set the last wins, as in the vendor's SDK. */
  readonly keyVariables: readonly [string, ...string[]];
  readonly keyOptional?: boolean;
  readonly baseUrlVariable: string;
  readonly defaultBaseUrl?: string;
  /** Where the documents go, by host, if the provider has one for each region. */
  readonly places?: ReadonlyMap<string, string>;
  /** Added to a base URL that lacks it, where the vendor's own variable leaves it out. */
  readonly versionPath?: string;
  /** Requests at once, over all the strategies of a process. */
  readonly concurrency: number;
  /** For one whole request, so that a reply that drips ends too, and for one polled job. */
  readonly timeoutSeconds: number;
}

const TABLE = {
  openai: {
    label: "OpenAI",
    kind: "llm",
    keyVariables: ["OPENAI_API_KEY"],
    baseUrlVariable: "OPENAI_BASE_URL",
    defaultBaseUrl: "https://api.openai.com/v1",
    concurrency: 16,
    timeoutSeconds: 300,
  },
  google: {
    label: "Google Gemini",
    kind: "llm",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
    defaultBaseUrl: "https://generativelanguage.googleapis.com",
    versionPath: "/v1beta",
    concurrency: 16,
    timeoutSeconds: 300,
  },
  anthropic: {
    label: "Anthropic",
    kind: "llm",
    keyVariables: ["ANTHROPIC_API_KEY"],
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    defaultBaseUrl: "https://api.anthropic.com",
    versionPath: "/v1",
    concurrency: 16,
    timeoutSeconds: 300,
  },
  cerebras: {
    label: "Cerebras",
    kind: "llm",
    keyVariables: ["CEREBRAS_API_KEY"],
    baseUrlVariable: "CEREBRAS_BASE_URL",
    defaultBaseUrl: "https://api.cerebras.ai",
    versionPath: "/v1",
    concurrency: 4,
    timeoutSeconds: 120,
  },
  compatible: {
    label: "The OpenAI-compatible server",
    kind: "llm",
    keyVariables: ["OPENAI_COMPATIBLE_API_KEY"],
    keyOptional: true,
    baseUrlVariable: "OPENAI_COMPATIBLE_BASE_URL",
    concurrency: 16,
    timeoutSeconds: 600,
  },
  vertex: {
    label: "Vertex AI",
    kind: "llm",
    keyVariables: ["GOOGLE_APPLICATION_CREDENTIALS"],
    baseUrlVariable: "GOOGLE_VERTEX_BASE_URL",
    concurrency: 16,
    timeoutSeconds: 300,
  },
  azure: {
    label: "Azure OpenAI",
    kind: "llm",
    keyVariables: ["AZURE_OPENAI_API_KEY"],
    baseUrlVariable: "AZURE_OPENAI_ENDPOINT",
    concurrency: 16,
    timeoutSeconds: 300,
  },
  bedrock: {
    label: "Amazon Bedrock",
    kind: "llm",
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    baseUrlVariable: "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
    concurrency: 8,
    timeoutSeconds: 300,
  },
  datalab: {
    label: "Datalab",
    kind: "ocr",
    keyVariables: ["DATALAB_API_KEY"],
    baseUrlVariable: "DATALAB_HOST",
    defaultBaseUrl: "https://www.datalab.to",
    concurrency: 8,
    timeoutSeconds: 900,
  },
  nanonets: {
    label: "Nanonets",
    kind: "ocr",
    keyVariables: ["NANONETS_API_KEY", "DOCSTRANGE_API_KEY"],
    baseUrlVariable: "NANONETS_BASE_URL",
    defaultBaseUrl: "https://extraction-api.nanonets.com",
    concurrency: 4,
    timeoutSeconds: 300,
  },
  mistral: {
    label: "Mistral",
    kind: "llm",
    keyVariables: ["MISTRAL_API_KEY"],
    baseUrlVariable: "MISTRAL_BASE_URL",
    defaultBaseUrl: "https://api.mistral.ai",
    places: new Map([
      ["api.mistral.ai", "which names no region. For the EU, use api.eu.mistral.ai"],
      ["api.eu.mistral.ai", "in the EU"],
      ["api.us.mistral.ai", "in the US"],
    ]),
    versionPath: "/v1",
    concurrency: 4,
    timeoutSeconds: 300,
  },
} as const satisfies Record<string, Provider>;

export type ProviderId = keyof typeof TABLE;

export const PROVIDERS: Readonly<Record<ProviderId, Provider>> = TABLE;

const settingsSchema = z.strictObject({
  baseUrl: z.string().optional(),
  concurrency: z.number().int().min(1).optional(),
  timeoutSeconds: z.number().positive().optional(),
  requestsPerMinute: z.number().min(10).optional(),
  region: z.string().optional(),
  project: z.string().optional(),
});

const WITH_REGION = ["vertex", "azure", "bedrock"];

/** The config's `providers` section. Keys have no place in it. */
export const providersSettingSchema = z
  .partialRecord(z.enum(Object.keys(TABLE) as ProviderId[]), settingsSchema)
  // Whoever sets a region believes that the documents stay in it.
  .refine(
    (all) => Object.entries(all).every(([id, { region }]) => !region || WITH_REGION.includes(id)),
    `only ${WITH_REGION.join(", ")} take a region; for another, give the region's baseUrl`,
  )
  .refine(
    (all) => Object.entries(all).every(([id, { project }]) => !project || id === "vertex"),
    "only vertex takes a project",
  )
  .refine(
    (all) => Object.entries(all).every(([id, one]) => !one.requestsPerMinute || id === "datalab"),
    "only datalab takes requestsPerMinute; for another, lower its concurrency",
  );
