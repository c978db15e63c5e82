import type { Prices } from "@warden/settings";
import { asFields, asNumber, asText, type Fields } from "../common/fields.ts";
import { readTokens } from "../common/read-tokens.ts";
import type { Link } from "../harness.ts";
import { costOf, priceIn } from "../prices.ts";

/** It has prices for Anthropic's models, and tells of any other only after a reply. */
export const OWN_MODEL = /claude|opus|sonnet|haiku|fable|^(default|best)\b/i;
const BASELINE = "warden-baseline";
const READING = "warden-usage";

/** Dollars come from `get_usage` and `result`. The usage in `assistant` lines is repeated and incomplete. */
export class CostMeter {
  readonly #link: Link;
  readonly #prices: Prices;
  #baseline = 0;
  #highest = 0;
  #readings = 0;
  #isGuessed = false;

  constructor(link: Link, prices: Prices) {
    this.#link = link;
    this.#prices = prices;
  }

  /** A resumed conversation's total starts at what it had cost, or at less if it was killed. */
  requestBaseline(): void {
    this.#request(BASELINE);
  }

  requestReading(): void {
    this.#request(`${READING}-${++this.#readings}`);
  }

  readResponse(response: Fields): void {
    const session = asFields(asFields(response.response).session);
    const total = this.#repriced(session.total_cost_usd, session.model_usage);
    if (total === null) return;
    if (response.request_id === BASELINE) this.#baseline = total;
    // A reading can come before the first reply is counted, and its zero would be untrue.
    else if (total > this.#baseline && asText(response.request_id)?.startsWith(READING)) this.#report(total);
  }

  readResult(result: Fields): void {
    const total = this.#repriced(result.total_cost_usd, result.modelUsage);
    if (total !== null) this.#report(total);
  }

  #request(id: string): void {
    this.#link.send({ type: "control_request", request_id: id, request: { subtype: "get_usage" } });
  }

  /** Its total, with the config's price for each model that has one. */
  #repriced(reported: unknown, byModel: unknown): number | null {
    let total = asNumber(reported);
    if (total === null) return null;
    for (const [model, value] of Object.entries(asFields(byModel))) {
      const usage = asFields(value);
      const price = priceIn(this.#prices, model);
      this.#isGuessed ||= !price && usage.costBasis === "unknown";
      if (!price) continue;
      const tokens = readTokens(usage, {
        input: "inputTokens",
        output: "outputTokens",
        cacheRead: "cacheReadInputTokens",
        cacheWrite: "cacheCreationInputTokens",
      });
      // These are sums, which do not tell how long any one request was.
      total += costOf(tokens, { ...price, long_context: undefined }) - (asNumber(usage.costUSD) ?? 0);
    }
    return total;
  }

  #report(total: number): void {
    this.#highest = Math.max(this.#highest, total - this.#baseline);
    this.#link.emit({ kind: "cost", usd: this.#isGuessed ? null : this.#highest });
  }
}
