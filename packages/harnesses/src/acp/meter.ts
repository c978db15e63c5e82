import { asFields, asNumber, type Fields } from "../common/fields.ts";
import type { Assignment, Link } from "../harness.ts";

/** Reads the dollars that an agent reports, which are those of its whole conversation. */
export class Meter {
  readonly #link: Link;
  readonly #earlierUsd: number;
  #totalUsd: number;

  constructor(link: Link, { resumeSession, conversationUsd }: Assignment) {
    this.#link = link;
    this.#earlierUsd = resumeSession === null ? 0 : (conversationUsd ?? 0);
    this.#totalUsd = this.#earlierUsd;
  }

  /** A new conversation must not be measured from the total of one that was lost. */
  open(): void {
    this.#link.emit({ kind: "conversation_cost", usd: this.#totalUsd });
  }

  /** An agent reports 0 for a model that it has no price for, and that is no cost to record. */
  read({ cost }: Fields): void {
    const { amount, currency } = asFields(cost);
    const usd = currency === "USD" ? (asNumber(amount) ?? 0) : 0;
    if (usd <= this.#totalUsd) return;
    this.#totalUsd = usd;
    this.#link.emit({ kind: "conversation_cost", usd });
    // After a kill, the total has replies that the gateway has already counted for the earlier attempt.
    if (!this.#link.providerStatus?.()) this.#link.emit({ kind: "cost", usd: usd - this.#earlierUsd });
  }
}
