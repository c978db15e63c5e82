import type { Journal } from "./journal.ts";

/** Far more than is shown, so that the cut cannot leave half of a secret in that. */
export const TAIL_BYTES = 64 * 1024;

/** Keeps the end of a program's output. */
export class OutputTail {
  readonly #journal: Journal;
  #bytes = Buffer.alloc(0);

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  add(bytes: Buffer): void {
    this.#bytes = Buffer.concat([this.#bytes, bytes]).subarray(-TAIL_BYTES);
  }

  /** The text has no secret and no escape code. */
  last(characters: number): string {
    return this.#journal
      .readable(this.#bytes.toString())
      .slice(-characters)
      .replace(/^\p{Surrogate}/u, "");
  }
}
