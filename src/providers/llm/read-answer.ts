import { CaseFailure } from "../../core/failure.ts";
import { messageOf } from "../../core/input-error.ts";
import type { StageHandle, TokenUsage } from "../../core/stage.ts";
import { failureOfReply } from "../http/reply-failure.ts";
import type { Service } from "../http/service.ts";
import { textAt, valueAt } from "../json-path.ts";
import { excerpt, tryParseJson } from "../reply-text.ts";
import type { SdkModel } from "./sdk-adapters.ts";

type SdkResult = Awaited<ReturnType<SdkModel["doGenerate"]>>;

export interface Answer {
  readonly text: string;
  readonly usage: TokenUsage;
  /** The model's id as the reply gives it. */
  readonly modelId: string | undefined;
  /** Where the call was served, which only Azure tells. */
  readonly region: string | undefined;
  readonly stop: SdkResult["finishReason"];
  /** What the service says of a refusal, beside the model's text. */
  readonly category: string | undefined;
  readonly explanation: string | undefined;
}

const COMPLETE = new Set(["stop", "STOP", "end_turn", "stop_sequence"]);
const CUT_OFF = new Set(["CONTINUATION", "model_context_window_exceeded"]);
const BLOCKED = new Set(["LANGUAGE", "ESCALATION", "MODEL_ARMOR"]);

function usageOf({ usage: { inputTokens, outputTokens } }: SdkResult): TokenUsage {
  // The SDK reports a missing count as 0, and no real request has no input.
  if (!inputTokens.total) return {};
  return {
    input: inputTokens.total,
    cachedInput: inputTokens.cacheRead || undefined,
    cacheWrite: inputTokens.cacheWrite || undefined,
    output: outputTokens.total,
    reasoning: outputTokens.reasoning || undefined,
  };
}

export function answerOf(result: SdkResult): Answer {
  const body = result.response?.body;
  const details = valueAt(body, "stop_details");
  // Not every adapter of the SDK notices this.
  const refusal = textAt(body, "choices.0.message.refusal");
  return {
    text: refusal || result.content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    usage: usageOf(result),
    modelId: result.response?.modelId ?? textAt(body, "modelVersion"),
    region: result.response?.headers?.["x-ms-region"],
    stop: refusal ? { unified: "content-filter", raw: "refusal" } : result.finishReason,
    category: textAt(details, "category"),
    explanation:
      textAt(details, "explanation") ??
      textAt(body, "candidates.0.finishMessage") ??
      textAt(body, "promptFeedback.blockReasonMessage"),
  };
}

/**
 * The providers' lists of reasons grow, so any but the known good ones is a failure. Some gateways
 * give none, and their answer stands if it ended below the cap and can be read.
 */
export function checkStop(answer: Answer, model: string, maxOutputTokens: number): void {
  const { stop, text, usage, category, explanation } = answer;
  const reason = stop.raw || "no reason";
  if (stop.unified === "content-filter" || BLOCKED.has(reason)) {
    const cause = category ? `${reason}: ${excerpt(category)}` : reason;
    throw new CaseFailure(
      "refused",
      `${model} refused to answer (${cause}). ${excerpt(explanation ?? text)}`.trim(),
    );
  }
  const endsAtCap = !stop.raw && (usage.output ?? 0) >= maxOutputTokens;
  if (stop.unified === "length" || CUT_OFF.has(reason) || endsAtCap) {
    throw new CaseFailure(
      "truncated",
      `${model} was cut off (${reason}) with a cap of ${maxOutputTokens} output tokens. ` +
        "Raise maxOutputTokens, or ask for less at a time.",
    );
  }
  if (!stop.raw && text.trim() !== "") return;
  // Bedrock enforces some models' schemas by having them call a tool, which the SDK counts as a stop.
  if (!COMPLETE.has(reason) && !(reason === "tool_use" && stop.unified === "stop")) {
    throw new CaseFailure("unparsable", `${model} stopped without finishing (${reason}).`);
  }
}

/** Turns what the SDK threw into a failure. Its errors hold the request, so none is passed on. */
export function failureOfSdk(error: unknown, service: Service, stage: StageHandle): unknown {
  if (stage.signal.aborted) return stage.signal.reason;
  if (error instanceof CaseFailure) return error;
  const data = valueAt(error, "data");
  const text = textAt(error, "responseBody") ?? (data === undefined ? data : JSON.stringify(data));
  if (text === undefined) {
    const reason = excerpt(messageOf(valueAt(error, "cause") ?? error));
    return new CaseFailure("rejected", `The request to ${service.label} is not valid: ${reason}`);
  }
  stage.record({ rawReply: text });
  // A gateway that has already sent its 200 reports the upstream error in the body.
  const status = Number(textAt(tryParseJson(text), "error.code"));
  if (status >= 400) return failureOfReply({ status, headers: {}, text }, service);
  return new CaseFailure(
    "unparsable",
    `${service.label} answered with "${excerpt(text)}", which is not a model's reply.`,
  );
}
