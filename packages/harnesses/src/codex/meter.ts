import type { Prices } from "@warden/protocol";
import { asFields, asList, asNumber, asText, type Fields } from "../fields.ts";
import type { Link } from "../harness.ts";
import { costOf, findPrice } from "../prices.ts";
import { Tally } from "../tally.ts";

/** Prices the tokens of every thread, a subagent's too, by that thread's model. */
export class Meter {
  readonly #tally: Tally;
  readonly #prices: Prices;
  readonly #models = new Map<unknown, string>();
  readonly #ownTurns = new Set<unknown>();
  /** The threads that report each reply as it ends. A resumed one does so only after the reply's tool calls. */
  readonly #prompt = new Set<unknown>();
  readonly #totals = new Map<unknown, unknown>();
  #mainModel: string | null = null;

  constructor(link: Pick<Link, "emit">, prices: Prices) {
    this.#tally = new Tally(link);
    this.#prices = prices;
  }

  open(model: string | null): void {
    this.#mainModel = model;
    if (!findPrice(model, this.#prices)) this.#tally.add(null);
  }

  read(method: string, params: Fields): void {
    const { threadId } = params;
    const item = asFields(params.item);
    if (method === "turn/started") this.#ownTurns.add(asFields(params.turn).id);
    // A turn in which no reply was bought is known to have cost nothing.
    else if (method === "turn/completed") this.#tally.add(0);
    else if (method === "model/rerouted") this.#noteModel([threadId], params.toModel);
    else if (item.type === "collabAgentToolCall") this.#noteModel(asList(item.receiverThreadIds), item.model);
    else if (item.type === "subAgentActivity") this.#noteModel([item.agentThreadId], item.model);
    else if (method === "thread/tokenUsage/updated") this.#readTotals(params);
    else if (method === "rawResponse/completed" && params.usage) {
      this.#prompt.add(threadId);
      this.#count(threadId, asFields(params.usage), asText(params.responseId));
    }
  }

  #readTotals({ threadId, turnId, tokenUsage }: Fields): void {
    const { total, last } = asFields(tokenUsage);
    const { totalTokens } = asFields(total);
    // It repeats the last figures on a resume, and after a failed request.
    const isNew = this.#ownTurns.has(turnId) && totalTokens !== this.#totals.get(threadId);
    this.#totals.set(threadId, totalTokens);
    if (isNew && !this.#prompt.has(threadId)) this.#count(threadId, asFields(last), null);
  }

  #noteModel(threadIds: unknown[], name: unknown): void {
    const model = asText(name);
    if (model !== null) for (const id of threadIds) this.#models.set(id, model);
  }

  #count(threadId: unknown, usage: Fields, replyId: string | null): void {
    this.countReply(this.#models.get(threadId) ?? null, usage, replyId);
  }

  countReply(model: string | null, usage: Fields, replyId: string | null): void {
    const price = findPrice(model ?? this.#mainModel, this.#prices);
    const count = (field: string): number => asNumber(usage[field]) ?? 0;
    const [cacheRead, cacheWrite] = [count("cachedInputTokens"), count("cacheWriteInputTokens")];
    const input = Math.max(0, count("inputTokens") - cacheRead - cacheWrite);
    this.#tally.add(
      price && costOf({ input, output: count("outputTokens"), cacheRead, cacheWrite }, price),
      replyId,
    );
  }
}
