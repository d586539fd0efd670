import { anthropic } from "./anthropic-wire.ts";
import { chatWire, openai } from "./chat-wire.ts";
import { google } from "./google-wire.ts";
import {
  bearerOf,
  checkSchema,
  decodeImage,
  demand,
  type ModelRequest,
  type ModelWire,
  onlyKeys,
  USAGE,
} from "./wire.ts";

const VERTEX_PATH = /^\/v1\/projects\/clinic\/locations\/europe-west4\/publishers\/(\w+)(\/.*)$/;

/** Where no schema is enforced, a model follows the one that the prompt shows. */
function withShownSchema(request: ModelRequest): ModelRequest {
  const shown = request.system.split("JSON Schema:\n")[1];
  return { ...request, schema: request.schema ?? (shown && JSON.parse(shown)) };
}

export const vertex: ModelWire = {
  ...google,
  environment: (url, key) => ({
    GOOGLE_VERTEX_BASE_URL: url,
    GOOGLE_VERTEX_API_KEY: key,
    GOOGLE_VERTEX_PROJECT: "clinic",
    GOOGLE_VERTEX_LOCATION: "europe-west4",
  }),
  keyOf: (request) => google.keyOf(request) ?? bearerOf(request),
  read(request) {
    const [, publisher, path] = VERTEX_PATH.exec(request.path) ?? [];
    if (publisher === "google") return google.read({ ...request, path: `/v1beta${path}` });
    const model = /^\/models\/([^/:]+):rawPredict$/.exec(path)?.[1];
    demand(publisher === "anthropic" && model, `Unknown path ${request.path}`);
    const { anthropic_version, ...body } = JSON.parse(request.bytes.toString());
    demand(anthropic_version === "vertex-2023-10-16" && !body.model, "Not Vertex AI's form");
    return withShownSchema(
      anthropic.read({
        ...request,
        path: "/v1/messages",
        headers: { "anthropic-version": "2023-06-01" },
        bytes: Buffer.from(JSON.stringify({ ...body, model })),
      }),
    );
  },
  write: (text, outcome, model) =>
    (model.startsWith("claude") ? anthropic : google).write(text, outcome, model),
};

export const azure: ModelWire = {
  ...openai,
  environment: (url, key) => ({ AZURE_OPENAI_ENDPOINT: url, AZURE_OPENAI_API_KEY: key }),
  keyOf: (request) => bearerOf(request) ?? (request.headers["api-key"] as string),
  read(request) {
    demand(request.path.startsWith("/openai/"), `Unknown path ${request.path}`);
    return openai.read({ ...request, path: request.path.slice("/openai".length) });
  },
};

export const mistralChat: ModelWire = {
  ...chatWire((body) => onlyKeys(body, "model messages response_format temperature max_tokens")),
  environment: (url, key) => ({ MISTRAL_BASE_URL: url, MISTRAL_API_KEY: key }),
};

const BEDROCK_ERRORS = {
  "bad-key": [403, "AccessDeniedException", ""],
  "rate-limit": [429, "ThrottlingException", "Too many requests. "],
  quota: [429, "ThrottlingException", "Too many tokens per day. "],
  "server-error": [503, "ServiceUnavailableException", ""],
  invalid: [400, "ValidationException", ""],
} as const;

const BEDROCK_STOPS = {
  complete: "end_turn",
  truncated: "max_tokens",
  refused: "guardrail_intervened",
  "unknown-stop": "malformed_model_output",
};

/** The Converse API. */
export const bedrock: ModelWire = {
  environment: (url, key) => ({
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url,
    AWS_BEARER_TOKEN_BEDROCK: key,
    AWS_REGION: "eu-central-1",
  }),
  keyOf: (request) =>
    bearerOf(request) ?? /Credential=([^/]+)/.exec(request.headers.authorization ?? "")?.[1],
  error(kind, message) {
    const [status, type, lead] = BEDROCK_ERRORS[kind];
    return { status, headers: { "x-amzn-errortype": type }, body: { message: lead + message } };
  },
  read({ path, bytes }) {
    const model = /^\/model\/([^/]+)\/converse$/.exec(path)?.[1];
    demand(model, `Unknown path ${path}`);
    const body = JSON.parse(bytes.toString());
    onlyKeys(
      body,
      "system messages inferenceConfig toolConfig additionalModelRequestFields additionalModelResponseFieldPaths",
    );
    const tool = body.toolConfig?.tools[0].toolSpec;
    demand(!tool || model.includes("anthropic"), "This model doesn't support toolChoice");
    const schema =
      tool?.inputSchema.json ?? body.additionalModelRequestFields?.output_config?.format?.schema;
    if (schema) checkSchema(schema);
    const blocks = body.messages.flatMap(({ content }: any) => content);
    const textOf = (list: any[] = []) => list.flatMap(({ text }) => text ?? []).join("\n");
    const images = blocks.flatMap(({ image }: any) =>
      image ? [decodeImage(`image/${image.format}`, image.source.bytes)] : [],
    );
    const [system, text] = [textOf(body.system), textOf(blocks)];
    return withShownSchema({
      model: decodeURIComponent(model),
      system,
      text,
      images,
      schema,
      body,
    });
  },
  write(text, outcome, _, request) {
    const usesTool = request?.body.toolConfig && outcome === "complete";
    const block = usesTool
      ? { toolUse: { toolUseId: "1", name: "json", input: JSON.parse(text) } }
      : { text };
    const inputTokens = USAGE.input - USAGE.cachedInput;
    return {
      output: { message: { role: "assistant", content: [block] } },
      stopReason: usesTool ? "tool_use" : BEDROCK_STOPS[outcome],
      usage: {
        inputTokens,
        cacheReadInputTokens: USAGE.cachedInput,
        outputTokens: USAGE.output,
        totalTokens: USAGE.input + USAGE.output,
      },
    };
  },
};
