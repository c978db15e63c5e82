import type { Prices } from "@warden/settings";
import { asFields, asNumber, asText, type Fields } from "../common/fields.ts";
import { readTokens } from "../common/read-tokens.ts";
import { Tally } from "../common/tally.ts";
import type { Link } from "../harness.ts";
import { costOf, findPrice, priceIn } from "../prices.ts";
import { isPricedByPi, modelName } from "./catalogue.ts";

/** Takes Pi's own figure, unless the config has a price or Pi has none. */
export class Meter {
  readonly #tally: Tally;
  readonly #prices: Prices;
  #model: string | null = null;
  #isPricedByPi = true;

  constructor(link: Pick<Link, "emit">, prices: Prices) {
    this.#tally = new Tally(link);
    this.#prices = prices;
  }

  open(model: Fields, available: unknown): void {
    this.#model = modelName(model);
    this.#isPricedByPi = isPricedByPi(model, available);
    this.#tally.add(this.#isPricedByPi || findPrice(this.#model, this.#prices) ? 0 : null);
  }

  /** Of a session's entries, only those from `appendUsage` are reported in no other way. */
  countEntry(entry: Fields): void {
    if (entry.type === "usage") this.count({ ...entry, responseId: entry.id });
  }

  /** A reply, a compaction, or the result of a tool that asked a model. */
  count({ usage, responseId, role, provider, model: id }: Fields): void {
    if (usage === undefined) return;

    const model = role === "toolResult" ? null : (modelName({ provider, id }) ?? this.#model);
    const isGuess = !this.#isPricedByPi && model === this.#model;
    const price = isGuess ? findPrice(model, this.#prices) : priceIn(this.#prices, model);
    const tokens = readTokens(usage, {
      input: "input",
      output: "output",
      cacheRead: "cacheRead",
      cacheWrite: "cacheWrite",
    });
    const own = isGuess ? null : asNumber(asFields(asFields(usage).cost).total);
    this.#tally.add(price ? costOf(tokens, price) : own, asText(responseId));
  }
}
