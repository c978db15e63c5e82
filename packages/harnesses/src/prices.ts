import type { Price, Prices } from "@warden/settings";

/** `input` leaves out what was read from the cache or written to it. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** List prices for those that are told only tokens: Codex, the gateway and the judge. */
const BUILT_IN: Prices = {
  "claude-3-5-haiku": claude(0.8, 4),
  "claude-3-5-sonnet": claude(3, 15),
  "claude-3-7-sonnet": claude(3, 15),
  "claude-fable-5": claude(10, 50),
  "claude-fable-5-1": claude(10, 50, 0.25),
  "claude-fable-5-2": claude(8, 40, 0.2),
  "claude-haiku-4-5": claude(1, 5),
  "claude-haiku-5-5": { ...claude(0.1, 0.5), long_context: { above: 100_000, ...claude(0.5, 2.5) } },
  "claude-mythos-5": claude(10, 50),
  "claude-mythos-5-1": claude(10, 50, 0.25),
  "claude-mythos-5-2": claude(8, 40, 0.2),
  "claude-opus-4": claude(15, 75),
  "claude-opus-4-0": claude(15, 75),
  "claude-opus-4-1": claude(15, 75),
  "claude-opus-4-5": claude(5, 25),
  "claude-opus-4-6": claude(5, 25),
  "claude-opus-4-7": claude(5, 25),
  "claude-opus-4-8": claude(5, 25),
  "claude-opus-5": claude(5, 25),
  "claude-opus-5-5": claude(4, 20, 0.2),
  "claude-opus-5-6": claude(4, 20, 0.2),
  "claude-sonnet-4": claude(3, 15),
  "claude-sonnet-4-0": claude(3, 15),
  "claude-sonnet-4-5": claude(3, 15),
  "claude-sonnet-4-6": claude(3, 15),
  "claude-sonnet-5": claude(2, 10),
  "claude-sonnet-5-5": claude(2, 10, 0.1),
  "claude-sonnet-5-6": claude(2, 10, 0.1),
  "gemini-2.5-flash": price(0.3, 2.5, 0.03),
  "gemini-2.5-flash-lite": price(0.1, 0.4, 0.01),
  "gemini-2.5-pro": tiered(1.25, 10, 0.125, 1.25, 200_000),
  "gemini-3-flash-preview": price(0.5, 3, 0.05),
  "gemini-3.1-flash-lite": price(0.25, 1.5, 0.025),
  "gemini-3.1-pro-preview": tiered(2, 12, 0.2, 2, 200_000),
  "gemini-3.1-pro-preview-customtools": tiered(2, 12, 0.2, 2, 200_000),
  "gemini-3.5-flash": price(1.5, 9, 0.15),
  "gemini-3.5-flash-lite": price(0.3, 2.5, 0.03),
  "gemini-3.6-flash": price(0.75, 3.75, 0.075),
  "gemini-3.7-flash": price(0.75, 3.75, 0.075),
  "gemini-3.8-flash": price(0.75, 3.75, 0.075),
  "gemini-4-argon": price(4, 20, 0.2),
  "gemini-4-carbon": price(4, 20, 0.2),
  "gemini-4-hydrogen": price(1.5, 7.5, 0.075),
  "gemini-4-neon": price(3, 15, 0.15),
  "gpt-5": price(1.25, 10, 0.125),
  "gpt-5-mini": price(0.25, 2, 0.025),
  "gpt-5.1": price(1.25, 10, 0.125),
  "gpt-5.2": price(1.75, 14, 0.175),
  "gpt-5.3-codex": price(1.75, 14, 0.175),
  "gpt-5.4": tiered(2.5, 15, 0.25),
  "gpt-5.4-mini": price(0.75, 4.5, 0.075),
  "gpt-5.5": tiered(5, 30, 0.5),
  "gpt-5.6-luna": tiered(0.2, 1.2, 0.02, 0.25),
  "gpt-5.6-sol": tiered(4, 20, 0.4, 5),
  "gpt-5.6-terra": tiered(2, 12, 0.2, 2.5),
  "gpt-6-astra": tiered(10, 50, 1, 12.5),
  "gpt-6-luna": tiered(0.1, 0.5, 0.01, 0.125),
  "gpt-6-sol": tiered(2, 10, 0.2, 2.5),
  "gpt-6.1-sol": tiered(2, 10, 0.1, 2.5),
  "gpt-6.1-terra": tiered(1, 5, 0.05, 1.25),
  "gpt-6.2-astra": tiered(8, 40, 0.4, 10),
  "gpt-6.2-sol": tiered(2, 10, 0.1, 2.5),
  "gpt-6.3-astra": tiered(8, 40, 0.4, 10),
};

/** The config's prices come first. */
export function findPrice(model: string | null, configured: Prices): Price | null {
  return priceIn(configured, model) ?? priceIn(BUILT_IN, model);
}

/** A name matches with or without its `provider/`, and never by likeness. */
export function priceIn(table: Prices, model: string | null): Price | null {
  const names = model === null ? [] : [model, model.slice(model.indexOf("/") + 1)];
  const name = names.find((each) => Object.hasOwn(table, each));
  return name === undefined ? null : (table[name] ?? null);
}

/** Of one reply, in dollars. */
export function costOf({ input, output, cacheRead, cacheWrite }: Tokens, listed: Price): number {
  const { long_context: long } = listed;
  const rate = long && input + cacheRead + cacheWrite > long.above ? long : listed;
  const cached = cacheRead * (rate.cache_read ?? rate.input) + cacheWrite * (rate.cache_write ?? rate.input);
  return (input * rate.input + output * rate.output + cached) / 1e6;
}

/** What OpenAI's service tier multiplies a model's price by. Codex's `fast` is the API's `priority`. */
export function tierFactor(tier: string | null, model: string | null): number {
  if (tier === "flex") return 0.5;
  if (tier !== "priority" && tier !== "fast") return 1;
  return model?.split("/").at(-1) === "gpt-5.5" ? 2.5 : 2;
}

/** What Anthropic's fast mode multiplies a model's price by. */
export function fastFactor(model: string): number {
  return /claude-opus-4-[67]$/.test(model) ? 6 : 2;
}

function claude(input: number, output: number, cacheRead = input / 10): Price {
  return price(input, output, cacheRead, 1.25 * input);
}

function price(input: number, output: number, cache_read: number, cache_write = input): Price {
  return { input, output, cache_read, cache_write };
}

/** OpenAI and Google charge more for the whole of a long request. */
function tiered(
  input: number,
  output: number,
  cacheRead: number,
  cacheWrite = input,
  above = 272_000,
): Price {
  const long = price(2 * input, 1.5 * output, 2 * cacheRead, 2 * cacheWrite);
  return { ...price(input, output, cacheRead, cacheWrite), long_context: { above, ...long } };
}
