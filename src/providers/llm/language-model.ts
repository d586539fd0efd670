import { InputError } from "../../core/input-error.ts";
import { noEffect } from "../../core/no-effect.ts";
import type { StageFacts, StageHandle, TokenUsage } from "../../core/stage.ts";
import type { StrategyProfile } from "../../core/strategy.ts";
import { type ConnectionSetup, connect } from "../connection.ts";
import { priceTokens } from "../model-price.ts";
import { retirementWarnings } from "../model-retirement.ts";
import { modelTableOf } from "../model-table.ts";
import { type Messages, withAttachments } from "./attachments.ts";
import { chooseAdapter } from "./choose-adapter.ts";
import { answerOf, checkStop, failureOfSdk } from "./read-answer.ts";
import type { ReplyFormat } from "./reply-format.ts";
import {
  type ImageLimits,
  loadSdkModel,
  type ModelSettings,
  type SdkAdapter,
  type SdkCall,
  type SdkModel,
} from "./sdk-adapters.ts";

export interface ModelChoice extends Partial<Omit<ModelSettings, "extraBody">> {
  /** As `provider/id`. */
  readonly model: string;
}

export interface LanguageModel<Reply> {
  readonly id: string;
  readonly profile: Pick<StrategyProfile, "models" | "missingKeys" | "unpriced" | "warnings">;
  /** All that an answer depends on, apart from the messages. It holds no key. */
  readonly identity: unknown;
  readonly textOnly: boolean;
  readonly imageLimits: ImageLimits;
  readonly tokensPerImage: number;
  price(usage: TokenUsage): number | null;
  /** Of a call that was made, by the model that answered it where that one has a price. */
  priceCall(call: StageFacts): number | null;
  /** `compose` runs once the provider has a free slot, so waiting calls hold no images. */
  generate(stage: StageHandle, compose: () => Promise<Messages>): Promise<Reply>;
}

function responseFormatOf(
  { schema, portableSchema }: ReplyFormat<unknown>,
  adapter: SdkAdapter,
): SdkCall["responseFormat"] {
  if (portableSchema && (adapter.accepts?.(JSON.stringify(portableSchema)) ?? true)) {
    return { type: "json", name: "reply", schema: portableSchema };
  }
  return schema?.type === "object" ? { type: "json" } : undefined;
}

export function prepareLanguageModel<Reply>(
  choice: ModelChoice,
  format: ReplyFormat<Reply>,
  setup: ConnectionSetup,
): LanguageModel<Reply> {
  const id = choice.model;
  const { provider, modelId, adapter } = chooseAdapter(id);
  const table = modelTableOf(setup);
  const entry = table[id];
  const connection = connect(provider, setup, entry?.baseUrl, modelId);
  const settings: ModelSettings = {
    maxOutputTokens:
      choice.maxOutputTokens ?? entry?.maxOutputTokens ?? adapter.defaults.maxOutputTokens,
    temperature: choice.temperature ?? entry?.temperature ?? adapter.defaults.temperature,
    reasoning: choice.reasoning ?? entry?.reasoning,
    extraBody: entry?.extraBody,
  };
  if (provider === "anthropic" && settings.temperature !== undefined) {
    throw new InputError(`${id} takes no temperature. Remove that option.`);
  }
  const call = {
    ...adapter.callOptions(settings),
    temperature: settings.temperature,
    responseFormat: responseFormatOf(format, adapter),
  };
  let loading: Promise<SdkModel> | undefined;

  function priceCall({ answeredBy, usage = {} }: StageFacts): number | null {
    return priceTokens(answeredBy && table[answeredBy]?.price ? table[answeredBy] : entry, usage);
  }

  async function request(stage: StageHandle, messages: Messages): Promise<Reply> {
    // Importing the SDK would make the first cases look slow.
    const askedAt = performance.now();
    loading ??= loadSdkModel(adapter, connection, modelId, format.portableSchema);
    const model = await loading;
    stage.excludeWait(performance.now() - askedAt);
    const answer = await withAttachments(messages, (prompt) =>
      stage.callService(connection.label, async () =>
        model.doGenerate({ ...call, prompt, abortSignal: stage.signal }),
      ),
    ).then(answerOf, (error: unknown) => Promise.reject(failureOfSdk(error, connection, stage)));
    const answeredBy = answer.modelId ? `${provider}/${answer.modelId}` : undefined;
    const { usage, text } = answer;
    if (answer.region) stage.record({ notes: { region: answer.region } });
    stage.record({ answeredBy, usage, costUsd: priceCall({ answeredBy, usage }), rawReply: text });
    checkStop(answer, id, settings.maxOutputTokens);
    return format.read(text, id);
  }

  return {
    id,
    profile: {
      models: [id],
      missingKeys: connection.missingKeys,
      unpriced: entry?.price ? [] : [id],
      warnings: [
        ...retirementWarnings(id, entry),
        ...connection.warnings,
        ...noEffect(
          adapter.drops?.(modelId, settings) ?? {},
          `${id} does not take that, and answers with its default`,
        ),
      ],
    },
    identity: { id, endpoint: connection.baseUrl, settings, schema: format.schema },
    textOnly: entry?.textOnly ?? false,
    imageLimits: adapter.imageLimits,
    tokensPerImage: entry?.tokensPerImage ?? adapter.tokensPerImage,
    price: (usage) => priceTokens(entry, usage),
    priceCall,
    generate(stage, compose) {
      stage.record({ model: id });
      return connection.call(stage, async () => request(stage, await compose()));
    },
  };
}
