import type { Link } from "../harness.ts";

/** Adds up what one process spends. One reply with no price leaves the whole unknown. */
export class Tally {
  readonly #link: Pick<Link, "emit">;
  readonly #counted = new Set<string>();
  #usd: number | null = 0;

  constructor(link: Pick<Link, "emit">) {
    this.#link = link;
  }

  /** A reply with an id is counted once, however often it is reported. */
  add(usd: number | null, replyId: string | null = null): void {
    if (replyId !== null && this.#counted.has(replyId)) return;
    if (replyId !== null) this.#counted.add(replyId);
    this.#usd = usd === null || this.#usd === null ? null : this.#usd + usd;
    this.#link.emit({ kind: "cost", usd: this.#usd });
  }
}
