import Anthropic from "@anthropic-ai/sdk";
import { badInput } from "@warden/base";
import { costOf, findPrice } from "@warden/harnesses";
import { outboundFetch } from "@warden/http";
import type { Price, Prices } from "@warden/settings";
import type { Budget } from "./budget.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { explainFailure, isErrorEvent, isUnbilled } from "./model-errors.ts";
import { noVerdict } from "./opinion.ts";

export interface ModelOptions {
  model: string;
  url: string | undefined;
  prices: Prices;
}

/** The model's thinking counts towards this as well as its answer. */
const MAX_REPLY_TOKENS = 32_000;
const FRAMING_TOKENS = 100;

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
    const costWith = (output: number): number =>
      costOf({ input, output, cacheRead: 0, cacheWrite: 0 }, this.price);
    const settle = this.budget.reserve(costWith(MAX_REPLY_TOKENS));
    // The reply is streamed, since a connection that is silent for as long as the model thinks may be cut.
    const reply = this.api.messages.stream({
      model: this.name,
      max_tokens: MAX_REPLY_TOKENS,
      system: INSTRUCTIONS,
      messages: [{ role: "user", content: document }],
    });
    let hasOutput = false;
    reply.on("streamEvent", ({ type }) => {
      hasOutput ||= type === "content_block_start";
    });
    const { content, usage, stop_reason } = await reply.finalMessage().catch((error: unknown) => {
      if (isUnbilled(error)) settle(0);
      else if (isErrorEvent(error) && !hasOutput) settle(costWith(0));
      throw explainFailure(error, this.api.baseURL);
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
}
