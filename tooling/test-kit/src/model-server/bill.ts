import { REPLY_USD } from "./anthropic.ts";
import type { ModelRequest } from "./conversation.ts";
import { GEMINI_REPLY_USD } from "./gemini.ts";
import { OPENAI_REPLY_USD } from "./openai.ts";

/** The price of one scripted reply, worked out by hand so that it does not rest on the product's table. */
const REPLY_PRICES = {
  "claude-sonnet-4-5": REPLY_USD,
  "claude-sonnet-4-6": REPLY_USD,
  "claude-haiku-4-5": 0.001395,
  "claude-haiku-5-5": 0.0001395,
  "gemini-2.5-pro": GEMINI_REPLY_USD,
  "gpt-5.4": OPENAI_REPLY_USD,
};

export function billFor(answered: ModelRequest[]): number {
  return answered.reduce((sum, { model }) => {
    const usd = REPLY_PRICES[model.replace(/-\d{8}$/, "")];
    if (usd === undefined) throw new Error(`the scripted server has no price for ${model}`);
    return sum + usd;
  }, 0);
}
