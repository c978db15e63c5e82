import Anthropic, { APIError } from "@anthropic-ai/sdk";
import { badInput, messageOf, WardenError } from "@warden/base";
import { costOf, findPrice } from "@warden/harnesses";
import { outboundFetch } from "@warden/http";
import type { Price, Prices } from "@warden/settings";
import type { Budget } from "./budget.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { noVerdict } from "./opinion.ts";

export interface ModelOptions {
  model: string;
  url: string | undefined;
  prices: Prices;
}

const MAX_REPLY_TOKENS = 8000;
const FRAMING_TOKENS = 100;
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|bad port|certificate|Proxy response|not a valid URL/;

/** A model with no tools, within a budget. */
export class Model {
  readonly name: string;
  private readonly price: Price;
  private readonly api: Anthropic;

  constructor(
    { model, url, prices }: ModelOptions,
    private readonly budget: Budget,
  ) {
    const price = findPrice(model, prices);
    if (!price) {
      const what = `the judge cannot keep to its budget, since the price of "${model}" is not known`;
      throw badInput(what, "add it under `prices` in config.yaml");
    }
    if (!process.env.ANTHROPIC_API_KEY && !process.env.ANTHROPIC_AUTH_TOKEN) {
      throw badInput("the judge has no key for its model", "set ANTHROPIC_API_KEY");
    }
    this.name = model;
    this.price = price;
    // A retry of the SDK's own could be billed, and the budget would not know of it.
    this.api = new Anthropic({ baseURL: url, maxRetries: 0, openTelemetry: false, fetch: outboundFetch() });
  }

  async ask(document: string): Promise<{ text: string; costUsd: number }> {
    // No token is shorter than a byte.
    const input = Buffer.byteLength(INSTRUCTIONS + document) + FRAMING_TOKENS;
    const settle = this.budget.reserve(
      costOf({ input, output: MAX_REPLY_TOKENS, cacheRead: 0, cacheWrite: 0 }, this.price),
    );
    const { content, usage, stop_reason } = await this.api.messages
      .create({
        model: this.name,
        max_tokens: MAX_REPLY_TOKENS,
        system: INSTRUCTIONS,
        messages: [{ role: "user", content: document }],
      })
      .catch((error: unknown) => {
        if (isUnbilled(error)) settle(0);
        throw this.explain(error);
      });
    if (!Array.isArray(content) || typeof usage?.input_tokens !== "number")
      throw noVerdict("it is not a message of the Messages API");

    const tokens = {
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens ?? 0,
      cacheWrite: usage.cache_creation_input_tokens ?? 0,
    };
    const costUsd = costOf(tokens, this.price);
    settle(costUsd);
    if (stop_reason !== "end_turn") throw noVerdict(`it stopped with "${stop_reason}"`);
    return { text: content.map((block) => (block.type === "text" ? block.text : "")).join(""), costUsd };
  }

  private explain(error: unknown): WardenError {
    const status = error instanceof APIError ? error.status : undefined;
    const what = `the judge's model at ${new URL(this.api.baseURL).origin} failed: ${messageOf(error)}`;
    if (status === 401 || status === 403)
      return new WardenError("unauthorized", what, "check ANTHROPIC_API_KEY");
    if (status === 404) return badInput(what, "check --url and --model");
    if (status === 400 || status === 413) return new WardenError("check_failed", what, "try another --model");
    return new WardenError("provider_unavailable", what, "try again later");
  }
}

/** A request that was refused, or never left. One that broke off midway may have been billed. */
function isUnbilled(error: unknown): boolean {
  if (error instanceof APIError && error.status !== undefined) return true;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (NEVER_SENT.test(`${"code" in cause && cause.code} ${cause.message}`)) return true;
  }
  return false;
}
