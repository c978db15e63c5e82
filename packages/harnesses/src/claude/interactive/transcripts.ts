import fs from "node:fs";
import path from "node:path";
import type { Prices } from "@warden/settings";
import { asFields, asText } from "../../common/fields.ts";
import { HistoryFile } from "../../common/history-file.ts";
import { readTokens } from "../../common/read-tokens.ts";
import type { Locate } from "../../harness.ts";
import { costOf, findPrice } from "../../prices.ts";

/** Prices the replies in a conversation's transcript and in those of its subagents. */
export class Transcripts {
  readonly #prices: Prices;
  readonly #locate: Locate;
  readonly #startedAt = Date.now();
  readonly #files = new Map<string, HistoryFile>();
  /** A reply's usage is repeated with each of its blocks, and may grow. */
  readonly #counted = new Map<unknown, number>();

  constructor(prices: Prices, locate: Locate) {
    this.#locate = locate;
    this.#prices = prices;
  }

  /** What the replies since the last call cost. Null if one of them has no price. */
  readOn(transcript: string): number | null {
    const replies = [transcript, ...subagentsOf(transcript, this.#locate)].flatMap((name) => {
      const file = this.#files.get(name) ?? new HistoryFile(name, this.#startedAt, this.#locate);
      this.#files.set(name, file);
      return [...file.readOn("assistant")];
    });
    let usd: number | null = 0;
    for (const { message, requestedModel } of replies) {
      const { id, model, usage } = asFields(message);
      const tokens = readTokens(usage, {
        input: "input_tokens",
        output: "output_tokens",
        cacheRead: "cache_read_input_tokens",
        cacheWrite: "cache_creation_input_tokens",
      });
      // An error is written as a reply with no tokens.
      if (Object.values(tokens).every((each) => each === 0)) continue;
      const price = findPrice(asText(requestedModel), this.#prices) ?? findPrice(asText(model), this.#prices);
      const before = this.#counted.get(id) ?? 0;
      const cost = price && Math.max(before, costOf(tokens, price));
      this.#counted.set(id, cost ?? 0);
      usd = cost === null || usd === null ? null : usd + cost - before;
    }
    return usd;
  }
}

function subagentsOf(transcript: string, locate: Locate): string[] {
  const folder = path.join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const found = locate(folder);
  const names = found === null ? [] : fs.readdirSync(found, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".jsonl")).map((name) => path.join(folder, name));
}
