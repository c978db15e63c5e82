import type { Tokens } from "@warden/harnesses";

/** What one reply of a model used. */
export interface MeteredReply {
  tokens: Tokens;
  /** As the request named it, and as the reply did. */
  models: { asked: string | null; answered: string | null };
  /** OpenAI's or Anthropic's `service_tier`. */
  tier: string | null;
  /** Of the tokens written to Anthropic's cache, those that it keeps for an hour. */
  cacheWriteHour: number;
  webSearches: number;
  /** Anthropic's fast mode, and its inference in one country. */
  isFast: boolean;
  isRegional: boolean;
  isEstimate: boolean;
}
