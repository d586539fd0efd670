import type { StageFacts, TokenUsage } from "../core/stage.ts";
import type { ModelEntry, ModelTable, Rates } from "./model-table.ts";
import type { PriceList } from "./price-list.ts";

function ratesFor(entry: ModelEntry, inputTokens: number, now: number): Rates | undefined {
  const { price, longContextPrice, laterPrice } = entry;
  if (longContextPrice && inputTokens > longContextPrice.above) return longContextPrice;
  return laterPrice && now >= Date.parse(laterPrice.from) ? laterPrice : price;
}

/** In USD. Null when the price or a token count is unknown, which is not the same as free. */
export function priceTokens(
  entry: ModelEntry | undefined,
  { input, output, cachedInput = 0, cacheWrite = 0 }: TokenUsage,
  now = Date.now(),
): number | null {
  const rates = entry && ratesFor(entry, input ?? 0, now);
  if (!rates) return null;
  if (rates.input === 0 && rates.output === 0) return 0;
  if (input === undefined || output === undefined) return null;
  const microdollars =
    Math.max(0, input - cachedInput - cacheWrite) * rates.input +
    cachedInput * (rates.cachedInput ?? rates.input) +
    cacheWrite * (rates.cacheWrite ?? rates.input) +
    output * rates.output;
  return microdollars / 1e6;
}

export function pricePages(entry: ModelEntry | undefined, pages: number): number | null {
  return entry?.pagePrice === undefined ? null : entry.pagePrice * pages;
}

export interface ModelPricing {
  readonly isKnown: boolean;
  readonly warnings: readonly string[];
  /** By the model that answered the call, where that one has a price. */
  priceCall(call: StageFacts): number | null;
}

/** A price of the user's own replaces every tier of the list's, or it would lapse unnoticed. */
export function pricingOf(id: string, table: ModelTable, list: PriceList): ModelPricing {
  const entries = new Map<string, ModelEntry & { mayCostMore?: boolean }>();
  function entryOf(model: string): ModelEntry & { mayCostMore?: boolean } {
    const own = table[model];
    const entry = entries.get(model) ?? (own?.price ? own : { ...list(model), ...own });
    entries.set(model, entry);
    return entry;
  }
  const asked = entryOf(id);
  return {
    isKnown: asked.price !== undefined,
    warnings: asked.mayCostMore
      ? [
          `${id} is costed at its list price, and your region may charge more. Give yours as "price" under "models" in the config.`,
        ]
      : [],
    priceCall({ answeredBy = id, usage = {} }) {
      // A reply mostly names a dated snapshot, whose list price must not overrule the user's.
      const keepsOwn = table[id]?.price && !table[answeredBy];
      const answered = keepsOwn ? asked : entryOf(answeredBy);
      return priceTokens(answered.price ? answered : asked, usage);
    },
  };
}
