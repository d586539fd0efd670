import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import { valueAt } from "../json-path.ts";
import { tryParseJson } from "../reply-text.ts";
import type { ChosenAdapter } from "./choose-adapter.ts";
import type { SdkCall } from "./sdk-adapters.ts";

/** Where the providers' request formats keep each setting. */
const PATHS = {
  temperature: ["temperature", "generationConfig.temperature", "inferenceConfig.temperature"],
  reasoning: [
    "reasoning_effort",
    "output_config.effort",
    "generationConfig.thinkingConfig.thinkingLevel",
    "generationConfig.thinkingConfig.thinkingBudget",
    "additionalModelRequestFields.thinking.budget_tokens",
    "additionalModelRequestFields.output_config.effort",
    "additionalModelRequestFields.reasoning_effort",
    "additionalModelRequestFields.reasoning.effort",
    "additionalModelRequestFields.reasoningConfig.maxReasoningEffort",
  ],
  maxOutputTokens: [
    "max_completion_tokens",
    "max_tokens",
    "generationConfig.maxOutputTokens",
    "inferenceConfig.maxTokens",
  ],
} as const;

export const SETTING_NAMES = Object.keys(PATHS) as (keyof typeof PATHS)[];

export type SentSettings = { readonly [Name in keyof typeof PATHS]?: unknown };

export function settingsIn(request: string): SentSettings {
  const body = tryParseJson(request);
  return Object.fromEntries(
    SETTING_NAMES.flatMap((name) => {
      const values = PATHS[name].map((path) => valueAt(body, path));
      const value = values.find((one) => one !== undefined && one !== null);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

export function badReasoning(id: string, reasoning: unknown, choices: unknown): InputError {
  const remedy = Array.isArray(choices)
    ? `Choose from ${choices.join(", ")}`
    : "Give a level such as low";
  return new InputError(`${id} does not take reasoning=${reasoning}. ${remedy}, or leave it out.`);
}

/**
 * Has the SDK build a request that goes nowhere. Each SDK drops and caps settings by rules of its
 * own, and not always with a warning, so only the request tells what a model will get.
 */
export async function rehearse(
  { provider, modelId, adapter }: ChosenAdapter,
  call: Partial<SdkCall>,
  reasoning: unknown,
): Promise<SentSettings> {
  let request: string | undefined;
  const model = await adapter.load(modelId, {
    baseURL: "https://rehearsal.invalid",
    apiKey: "unused",
    async fetch(_, init) {
      request = String(init?.body);
      throw new Error("A rehearsal sends nothing.");
    },
  });
  try {
    await model.doGenerate({
      ...call,
      prompt: [{ role: "user", content: [{ type: "text", text: "." }] }],
    });
  } catch (error) {
    const issue = valueAt(error, "cause.cause.issues.0");
    if (issue) throw badReasoning(`${provider}/${modelId}`, reasoning, valueAt(issue, "values"));
    if (request === undefined) throw error;
  }
  return settingsIn(request ?? "");
}

export function settingWarnings(id: string, asked: SentSettings, sent: SentSettings): string[] {
  const dropped = SETTING_NAMES.map((name) => [name, sent[name] === undefined && asked[name]]);
  const capped = SETTING_NAMES.filter((name) => Number(sent[name]) < Number(asked[name]));
  return [
    ...noEffect(
      Object.fromEntries(dropped),
      `${id} does not take that, and answers with its default`,
    ),
    ...capped.map((name) => `${name} is sent as ${sent[name]}, the most that ${id} takes.`),
  ];
}
