import { costOf, fastFactor, findPrice, priceIn, tierFactor } from "@warden/harnesses";
import type { Price, Prices } from "@warden/settings";
import type { MeteredReply } from "./usage.ts";

const WEB_SEARCH_USD = 0.01;
/** Anthropic's factors: of the input's price for an hour in the cache, and of the whole for inference in one country. */
const [HOUR_IN_CACHE, REGIONAL] = [2, 1.1];
const RELEASE_DATE = /-(\d{8}|\d{4}-\d\d-\d\d)$/;

/** `tables` come before the built-in prices. The cost is null if none of them has the model. */
export function priceReply(
  reply: MeteredReply,
  tables: Prices[],
): { usd: number | null; model: string | null } {
  const { asked, answered } = reply.models;
  const names = [answered, asked].flatMap((name) =>
    name === null ? [] : [name, name.replace(RELEASE_DATE, "")],
  );
  const lookups = [
    ...tables.map((table) => (name: string) => priceIn(table, name)),
    (name: string) => findPrice(name, {}),
  ];
  for (const lookUp of lookups)
    for (const model of names) {
      const price = lookUp(model);
      if (price) return { usd: costAt(reply, price, model), model };
    }
  const isEmpty = Object.values(reply.tokens).every((count) => count === 0);
  return { usd: isEmpty ? 0 : null, model: asked ?? answered };
}

function costAt(reply: MeteredReply, price: Price, model: string): number {
  const { tokens, cacheWriteHour, tier, isFast, isRegional, webSearches } = reply;
  const forHour = Math.max(0, HOUR_IN_CACHE * price.input - (price.cache_write ?? price.input));
  const listed = costOf(tokens, price) + (cacheWriteHour * forHour) / 1e6;
  // Anthropic's priority tier is bought in advance, and has no price of its own.
  const ofTier = model.includes("claude") ? 1 : tierFactor(tier, model.replace(RELEASE_DATE, ""));
  return (
    listed *
      ofTier *
      (isFast ? fastFactor(model.replace(RELEASE_DATE, "")) : 1) *
      (isRegional ? REGIONAL : 1) +
    webSearches * WEB_SEARCH_USD
  );
}
