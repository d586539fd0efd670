import { anthropic } from "./anthropic-wire.ts";
import { cerebras, compatible, openai } from "./chat-wire.ts";
import { azure, bedrock, mistralChat, vertex } from "./cloud-wires.ts";
import { google } from "./google-wire.ts";
import { startStandIn } from "./stand-in.ts";
import { demand, fitsSchema, type ModelOutcome, type ModelRequest } from "./wire.ts";

const WIRES = {
  openai,
  google,
  anthropic,
  cerebras,
  compatible,
  vertex,
  azure,
  bedrock,
  mistralChat,
};

export type LlmProvider = keyof typeof WIRES;

/**
 * Text is sent as it is. Anything else is sent as JSON and must fit the schema that was asked
 * for, as a real model's answer would.
 */
export type Answerer = (request: ModelRequest) => unknown;

/**
 * A provider's API on loopback. Give its `environment` to the code under test:
 *
 *     const openai = await startLlmStandIn("openai", ({ text }) => ({ echo: text }));
 *     openai.faults.push("rate-limit", "truncated");
 */
export async function startLlmStandIn(
  provider: LlmProvider,
  answer: Answerer,
  { answerAs = (model: string) => model } = {},
) {
  const wire = WIRES[provider];
  const requests: ModelRequest[] = [];
  const standIn = await startStandIn<Exclude<ModelOutcome, "complete"> | "bad-json">(
    wire,
    async (received, fault) => {
      const request = wire.read(received);
      requests.push(request);
      const answered = await answer(request);
      const isText = typeof answered === "string";
      demand(
        isText || !request.schema || fitsSchema(answered, request.schema),
        "The test's answer does not fit the schema",
      );
      const whole = isText ? answered : JSON.stringify(answered);
      const text = fault === "truncated" || fault === "bad-json" ? whole.slice(0, -3) : whole;
      const outcome = fault === undefined || fault === "bad-json" ? "complete" : fault;
      return { body: wire.write(text, outcome, answerAs(request.model), request) };
    },
  );
  return Object.assign(standIn, { requests });
}
