import type { MatchLogic, ModelInfo, ModelPrice } from "@pydantic/genai-prices";
import type { ModelEntry, Rates } from "./model-table.ts";

/** By our names. A compatible server may charge anything for a model, or nothing. */
const LISTED_PROVIDERS: Readonly<Record<string, string>> = {
  openai: "openai",
  google: "google",
  anthropic: "anthropic",
  cerebras: "cerebras",
  mistral: "mistral",
  vertex: "google",
  azure: "azure",
  bedrock: "aws",
};

/** The list has resellers' prices for these under their makers' names. */
const OPEN_WEIGHTS = /^((openai|azure)\/gpt-oss|(google|vertex)\/gemma)/;

/** Of a regional endpoint at Vertex AI, from Claude 4.5 on. The list has the global price. */
const REGIONAL_PREMIUM = 1.1;

export interface ListedPrice extends Pick<ModelEntry, "price" | "longContextPrice"> {
  /** The list has one price for a cloud whose regions may charge more. */
  readonly mayCostMore: boolean;
}

/** For a model written as `provider/id`. Undefined unless the list has that very model. */
export type PriceList = (id: string, now?: Date) => ListedPrice | undefined;

function namesIn(match: MatchLogic): string[] {
  if ("or" in match) return match.or.flatMap(namesIn);
  if ("and" in match) return match.and.flatMap(namesIn);
  return "regex" in match ? [] : Object.values(match);
}

/** Without its geography, date and revision. */
function stemOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^(global|regional|us|eu|apac|jp|au|ca|in)\./, "")
    .replace(/([-@]\d{8}|-\d{4}-\d\d-\d\d|-00\d|-latest)?(-v\d(:\d)?|:\d|@)?$/, "");
}

/** The list also matches by prefix, and so would price a new `…-flash-lite` as `…-flash`. */
function isSameModel(modelId: string, { id, match }: ModelInfo): boolean {
  return [id, ...namesIn(match)].map(stemOf).includes(stemOf(modelId));
}

function ratesAbove(tokens: number, prices: ModelPrice, factor: number): Rates | undefined {
  const [input, cachedInput, cacheWrite, output] = ["input", "cache_read", "cache_write", "output"]
    .map((kind) => prices[`${kind}_mtok`])
    .map((rate) =>
      typeof rate === "object"
        ? (rate.tiers.findLast(({ start }) => start <= tokens)?.price ?? rate.base)
        : rate,
    )
    .map((rate) => rate && rate * factor);
  if (input === undefined || output === undefined) return undefined;
  return { input, cachedInput, cacheWrite, output };
}

/** From the data that comes with the package. Nothing is fetched. */
export async function loadPriceList(provider: string, baseUrl = ""): Promise<PriceList> {
  const providerId = LISTED_PROVIDERS[provider];
  if (!providerId) return () => undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const isInRegion = provider === "vertex" && !baseUrl.includes("/locations/global/");
  return (id, timestamp = new Date()) => {
    const modelId = id.slice(provider.length + 1);
    const found = OPEN_WEIGHTS.test(id) ? null : calcPrice({}, modelId, { providerId, timestamp });
    if (!found || !isSameModel(modelId, found.model)) return undefined;
    const { model, model_price: prices } = found;
    const factor = isInRegion && /^claude-(?!3|4-)/.test(model.id) ? REGIONAL_PREMIUM : 1;
    const price = ratesAbove(0, prices, factor);
    const above = typeof prices.input_mtok === "object" && prices.input_mtok.tiers[0]?.start;
    const longRates = above && ratesAbove(above, prices, factor);
    const mayCostMore =
      provider === "azure" ||
      (isInRegion && !model.id.startsWith("claude-")) ||
      (provider === "bedrock" && !/^(global|regional)\./.test(model.id));
    return (
      price && {
        price,
        ...(longRates && { longContextPrice: { ...longRates, above } }),
        mayCostMore,
      }
    );
  };
}
