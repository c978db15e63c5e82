import type { Prices } from "@warden/settings";
import { asFields, asList, asNumber, asText, type Fields } from "../common/fields.ts";
import type { HistoryFile } from "../common/history-file.ts";
import { Tally } from "../common/tally.ts";
import type { Link } from "../harness.ts";
import { costOf, findPrice, tierFactor } from "../prices.ts";
import { camelCased } from "./spelling.ts";

/** Prices the tokens of every thread, a subagent's too, by that thread's model and service tier. */
export class Meter {
  readonly #tally: Tally;
  readonly #prices: Prices;
  readonly #models = new Map<unknown, string>();
  readonly #tiers = new Map<unknown, string | null>();
  readonly #ownTurns = new Set<unknown>();
  /** The threads that report each reply as it ends. A resumed one does so only after the reply's tool calls. */
  readonly #prompt = new Set<unknown>();
  readonly #totals = new Map<unknown, unknown>();
  /** How many replies of each thread its totals and its rollout have told of. Neither names them as the other does. */
  readonly #told = { totals: new Map<unknown, number>(), rollout: new Map<unknown, number>() };
  #mainModel: string | null = null;
  #mainTier: string | null = null;

  constructor(link: Pick<Link, "emit">, prices: Prices) {
    this.#tally = new Tally(link);
    this.#prices = prices;
  }

  open(model: string | null): void {
    this.#mainModel = model;
    if (!findPrice(model, this.#prices)) this.#tally.add(null);
  }

  /** A subagent that tells of no tier of its own has that of the main thread. */
  noteTier(threadId: unknown, tier: string | null, isMain: boolean): void {
    this.#tiers.set(threadId, tier);
    if (isMain) this.#mainTier = tier;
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

  /** A resumed thread's rollout has each reply as it ends. */
  readRollout(threadId: string, rollout: HistoryFile): void {
    if (this.#prompt.has(threadId)) return;
    for (const { payload } of rollout.readOn("token_usage_record")) {
      this.#countNext("rollout", threadId, asFields(camelCased(asFields(payload).usage)));
    }
  }

  #readTotals({ threadId, turnId, tokenUsage }: Fields): void {
    const { total, last } = asFields(tokenUsage);
    const { totalTokens } = asFields(total);
    // It repeats the last figures on a resume, and after a failed request.
    const isNew = this.#ownTurns.has(turnId) && totalTokens !== this.#totals.get(threadId);
    this.#totals.set(threadId, totalTokens);
    if (isNew && !this.#prompt.has(threadId)) this.#countNext("totals", threadId, asFields(last));
  }

  #countNext(source: "totals" | "rollout", threadId: unknown, usage: Fields): void {
    const position = (this.#told[source].get(threadId) ?? 0) + 1;
    this.#told[source].set(threadId, position);
    this.#count(threadId, usage, `${asText(threadId)} ${position}`);
  }

  #noteModel(threadIds: unknown[], name: unknown): void {
    const model = asText(name);
    if (model !== null) for (const id of threadIds) this.#models.set(id, model);
  }

  #count(threadId: unknown, usage: Fields, replyId: string | null): void {
    this.countReply(threadId, this.#models.get(threadId) ?? null, usage, replyId);
  }

  countReply(threadId: unknown, model: string | null, usage: Fields, replyId: string | null): void {
    const price = findPrice(model ?? this.#mainModel, this.#prices);
    const tier = this.#tiers.get(threadId);
    const factor = tierFactor(tier === undefined ? this.#mainTier : tier, model ?? this.#mainModel);
    const count = (field: string): number => asNumber(usage[field]) ?? 0;
    const [cacheRead, cacheWrite] = [count("cachedInputTokens"), count("cacheWriteInputTokens")];
    const input = Math.max(0, count("inputTokens") - cacheRead - cacheWrite);
    this.#tally.add(
      price && factor * costOf({ input, output: count("outputTokens"), cacheRead, cacheWrite }, price),
      replyId,
    );
  }
}
