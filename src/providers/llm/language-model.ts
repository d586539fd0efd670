import type { Size } from "../../core/box.ts";
import { InputError } from "../../core/input-error.ts";
import type { StageFacts, StageHandle, TokenUsage } from "../../core/stage.ts";
import type { StrategyProfile } from "../../core/strategy.ts";
import { type ConnectionSetup, connect } from "../connection.ts";
import { pricingOf } from "../model-price.ts";
import { retirementWarnings } from "../model-retirement.ts";
import { ignoresTemperature, MODELS, modelTableOf } from "../model-table.ts";
import { loadPriceList } from "../price-list.ts";
import { type Messages, withAttachments } from "./attachments.ts";
import { chooseAdapter } from "./choose-adapter.ts";
import { imageTokens } from "./image-tokens.ts";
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
import {
  badReasoning,
  rehearse,
  SETTING_NAMES,
  type SentSettings,
  settingsIn,
  settingWarnings,
} from "./sent-settings.ts";

export interface ModelChoice extends Partial<Omit<ModelSettings, "extraBody">> {
  /** As `provider/id`. */
  readonly model: string;
}

export interface LanguageModel<Reply> {
  readonly id: string;
  readonly profile: Pick<StrategyProfile, "models" | "missingKeys" | "unpriced" | "warnings">;
  /** All that an answer depends on, apart from the messages. It holds no key. */
  readonly identity: unknown;
  /** As `identity`, with only the settings that will reach the model. */
  readonly asSent: unknown;
  readonly textOnly: boolean;
  readonly imageLimits: ImageLimits;
  /** Roughly, for estimates. */
  imageTokens(size: Size): number;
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

export async function prepareLanguageModel<Reply>(
  choice: ModelChoice,
  format: ReplyFormat<Reply>,
  setup: ConnectionSetup,
): Promise<LanguageModel<Reply>> {
  const id = choice.model;
  const chosen = chooseAdapter(id);
  const { provider, modelId, adapter } = chosen;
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
  const { reasoning, maxOutputTokens } = settings;
  // The config may give a server's own word.
  if (
    adapter.efforts &&
    reasoning !== entry?.reasoning &&
    !adapter.efforts.includes(`${reasoning}`)
  ) {
    throw badReasoning(id, reasoning, adapter.efforts);
  }
  const isDropped =
    settings.temperature !== undefined &&
    (ignoresTemperature(id, entry) || (await adapter.refusesTemperature?.(modelId)));
  const temperature = isDropped ? undefined : settings.temperature;
  const call = {
    ...adapter.callOptions(settings),
    temperature,
    responseFormat: responseFormatOf(format, adapter),
  };
  // Our own defaults need no check, which spares a listing of strategies from loading any SDK.
  const setByUser = SETTING_NAMES.filter(
    (name) => (choice[name] ?? entry?.[name]) !== MODELS[id]?.[name],
  );
  const expected: SentSettings =
    setByUser.length > 0
      ? await rehearse(chosen, call, reasoning)
      : { temperature, reasoning, maxOutputTokens };
  const asked = Object.fromEntries(setByUser.map((name) => [name, settings[name]]));
  const pricing = pricingOf(id, table, await loadPriceList(provider, connection.baseUrl));
  const { priceCall } = pricing;
  let loading: Promise<SdkModel> | undefined;
  let sent: SentSettings | undefined;

  async function request(stage: StageHandle, messages: Messages): Promise<Reply> {
    // Importing the SDK would make the first cases look slow.
    const askedAt = performance.now();
    loading ??= loadSdkModel(adapter, connection, modelId, format.portableSchema, (body) => {
      sent ??= settingsIn(body);
    });
    const model = await loading;
    stage.excludeWait(performance.now() - askedAt);
    const answer = await withAttachments(messages, (prompt) =>
      stage.callService(connection.label, async () =>
        model.doGenerate({ ...call, prompt, abortSignal: stage.signal }),
      ),
    )
      .finally(() => sent && stage.record({ notes: { sent } }))
      .then(answerOf, (error: unknown) => Promise.reject(failureOfSdk(error, connection, stage)));
    const answeredBy = answer.modelId ? `${provider}/${answer.modelId}` : undefined;
    const { usage, text } = answer;
    if (answer.region) stage.record({ notes: { region: answer.region } });
    stage.record({ answeredBy, usage, costUsd: priceCall({ answeredBy, usage }), rawReply: text });
    checkStop(answer, id, Number(sent?.maxOutputTokens ?? maxOutputTokens));
    return format.read(text, id);
  }

  return {
    id,
    profile: {
      models: [id],
      missingKeys: connection.missingKeys,
      unpriced: pricing.isKnown ? [] : [id],
      warnings: [
        ...retirementWarnings(id, entry),
        ...connection.warnings,
        ...pricing.warnings,
        ...settingWarnings(id, asked, expected),
      ],
    },
    identity: { id, endpoint: connection.baseUrl, settings, schema: format.schema },
    asSent: [id, connection.baseUrl, expected, settings.extraBody, format.schema],
    textOnly: entry?.textOnly ?? false,
    imageLimits: adapter.imageLimits,
    imageTokens: (size) => entry?.tokensPerImage ?? imageTokens(id, size),
    price: (usage) => priceCall({ usage }),
    priceCall,
    generate(stage, compose) {
      stage.record({ model: id });
      return connection.call(stage, async () => request(stage, await compose()));
    },
  };
}
