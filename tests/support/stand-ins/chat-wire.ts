import {
  bearerOf,
  checkSchema,
  decodeImage,
  demand,
  type ErrorKind,
  type ModelWire,
  onlyKeys,
  RETRY_HINT_MS,
  splitDataUri,
  USAGE,
} from "./wire.ts";

const COMMON_FIELDS = "model messages response_format temperature reasoning_effort";

const ERRORS: Record<ErrorKind, [status: number, type: string, code: string | null]> = {
  "bad-key": [401, "invalid_request_error", "invalid_api_key"],
  "rate-limit": [429, "requests", "rate_limit_exceeded"],
  quota: [429, "insufficient_quota", "insufficient_quota"],
  "server-error": [503, "server_error", "server_is_overloaded"],
  invalid: [400, "invalid_request_error", null],
};

export function chatWire(
  check: (body: any, schema: any, images: Buffer[]) => void,
): Omit<ModelWire, "environment"> {
  return {
    keyOf: bearerOf,
    error(kind, message) {
      const [status, type, code] = ERRORS[kind];
      const headers =
        kind === "rate-limit"
          ? { "retry-after-ms": `${RETRY_HINT_MS}`, "retry-after": "60" }
          : undefined;
      return { status, headers, body: { error: { message, type, param: null, code } } };
    },
    read({ method, path, bytes }) {
      demand(method === "POST" && path === "/v1/chat/completions", `Unknown path ${path}`);
      const body = JSON.parse(bytes.toString());
      const partsOf = (roles: string[]) =>
        body.messages
          .filter(({ role }: any) => roles.includes(role))
          .flatMap(({ content }: any) => (Array.isArray(content) ? content : { text: content }));
      const textOf = (parts: any[]) => parts.flatMap(({ text }) => text ?? []).join("\n");
      const parts = partsOf(["user"]);
      const system = textOf(partsOf(["system", "developer"]));
      const images = parts.flatMap(({ image_url }: any) =>
        image_url ? [decodeImage(...splitDataUri(image_url.url ?? image_url))] : [],
      );
      const { type, json_schema: format } = body.response_format ?? {};
      demand(type !== "json_schema" || (format.name && format.strict), "A schema needs a name");
      demand(type !== "json_object" || /json/i.test(system + textOf(parts)), "Mention JSON");
      check(body, format?.schema, images);
      return {
        model: body.model,
        system,
        text: textOf(parts),
        images,
        schema: format?.schema,
        body,
      };
    },
    write(text, outcome, model) {
      const refusal = outcome === "refused" ? "I cannot help with that." : null;
      const reason =
        { truncated: "length", "unknown-stop": "surprise" }[outcome as string] ?? "stop";
      const message = { role: "assistant", content: refusal ? null : text, refusal };
      return {
        id: "chatcmpl-1",
        object: "chat.completion",
        created: 1,
        model,
        choices: [{ index: 0, message, finish_reason: reason }],
        usage: {
          prompt_tokens: USAGE.input,
          completion_tokens: USAGE.output,
          total_tokens: USAGE.input + USAGE.output,
          prompt_tokens_details: { cached_tokens: USAGE.cachedInput },
          completion_tokens_details: { reasoning_tokens: USAGE.reasoning },
        },
      };
    },
  };
}

export const openai: ModelWire = {
  ...chatWire((body, schema) => {
    onlyKeys(body, `${COMMON_FIELDS} max_completion_tokens`);
    const isReasoning = !body.model.startsWith("gpt-4");
    demand(!isReasoning || body.temperature === undefined, "Unsupported parameter: temperature");
    demand(isReasoning || body.reasoning_effort === undefined, "Unsupported: reasoning_effort");
    demand(body.model !== "gpt-4o-mini" || body.max_completion_tokens <= 16_384, "Cap too large");
    if (schema)
      checkSchema(schema, { keywords: "minimum maximum pattern format minItems maxItems" });
  }),
  environment: (url, key) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key }),
};

export const cerebras: ModelWire = {
  ...chatWire((body, schema, images) => {
    onlyKeys(body, `${COMMON_FIELDS} max_completion_tokens`);
    demand(images.length === 0, "This model takes text only");
    if (!schema) return;
    demand(JSON.stringify(schema).length <= 5000, "The schema is over 5000 characters");
    checkSchema(schema);
  }),
  environment: (url, key) => ({ CEREBRAS_BASE_URL: url, CEREBRAS_API_KEY: key }),
  error(kind, message) {
    const [status, type, code] = ERRORS[kind];
    if (kind === "quota") return { status: 402, body: { message, type: "payment_required" } };
    return { status, body: { message, type, param: null, code: code ?? "wrong_api_format" } };
  },
};

export const compatible: ModelWire = {
  ...chatWire((body) => demand(body.max_tokens, "Ollama would ignore any cap but max_tokens")),
  environment: (url, key) => ({
    OPENAI_COMPATIBLE_BASE_URL: `${url}/v1`,
    OPENAI_COMPATIBLE_API_KEY: key,
  }),
  error(kind, message) {
    const [status, type] = kind === "quota" ? [402, "payment_required"] : ERRORS[kind];
    return { status, body: { error: { code: status, message, type } } };
  },
};
