import fs from "node:fs";
import { abridge, roundUsd } from "@warden/base";
import { appendLines, readIfPresent, replaceFile } from "@warden/files";
import type { CountedReply, GatewayHooks } from "@warden/gateway";
import type { AttemptFolder } from "@warden/run-folder";
import { type GatewayCount, parseCount } from "@warden/runtimes/for-runner";
import { allowanceOf, countForToday } from "../../limits/allowance.ts";
import { capFailure } from "../../limits/cap.ts";
import { Spend } from "../../limits/spend.ts";
import type { Spender } from "../../limits/spender.ts";
import { newReplies } from "./replies.ts";

export interface CountFiles {
  count: string;
  replies: string;
  statuses: string;
  lastWords: string;
}

/** The agent chooses these names, and the cluster keeps only 4 kB of a container's last words. */
const MAX_NAME_LENGTH = 200;

/** Counts the replies of a pod's gateway and holds them to the attempt's limits. After a restart it goes on from its files. */
export class Counter implements GatewayHooks {
  readonly #files: CountFiles;
  readonly #spender: Spender;
  readonly #count: GatewayCount;
  /** It is not rounded, or many small replies would add up to nothing. */
  #pricedUsd = 0;

  constructor(folder: AttemptFolder, files: CountFiles) {
    const { costByDay = {}, failure = null } = parseCount(readIfPresent(files.count)) ?? {};
    const status: GatewayCount = { usd: 0, hasUnpriced: false, costByDay, failure, isFinal: false };
    this.#files = files;
    this.#count = status;
    this.#spender = {
      folder,
      task: JSON.parse(fs.readFileSync(folder.task, "utf8")),
      spend: new Spend(),
      journal: { status, update: (change) => void Object.assign(status, change) },
    };
    for (const reply of newReplies(files.replies, { offset: 0 })) this.#add(reply);
  }

  whyStopped(): string | null {
    // The daemon may have lowered the allowance since the last reply.
    if (!this.#count.failure) {
      this.#judge();
      if (this.#count.failure) this.publish();
    }
    return this.#count.failure?.detail ?? null;
  }

  isCapped(): boolean {
    return this.#spender.task.limits.maxUsd !== null || allowanceOf(this.#spender) !== null;
  }

  noteStatus(status: number, isOwn: boolean): void {
    appendLines(this.#files.statuses, [{ status, isOwn }]);
  }

  count({ model, session, ...rest }: CountedReply): void {
    const short = (name: string | null): string | null => name && abridge(name, MAX_NAME_LENGTH);
    const reply = { ...rest, model: short(model), session: short(session) };
    appendLines(this.#files.replies, [reply]);
    this.#add(reply);
    this.#judge();
    this.publish();
  }

  /** A pod's gateway is no proxy, so it allows no host. */
  async review(): Promise<boolean> {
    return false;
  }

  publish(): void {
    const text = JSON.stringify(this.#count);
    replaceFile(this.#files.count, text);
    // This is how a daemon learns the count of a pod that ended while it was away.
    fs.writeFileSync(this.#files.lastWords, text);
  }

  conclude(): void {
    this.#count.isFinal = true;
    this.publish();
  }

  #add(reply: CountedReply): void {
    // The harness's word does not count here, so no unpriced reply is left to it.
    this.#spender.spend.count({ ...reply, session: null }, null);
    this.#pricedUsd += reply.usd ?? 0;
    this.#count.usd = roundUsd(this.#pricedUsd);
    this.#count.hasUnpriced ||= reply.usd === null;
  }

  #judge(): void {
    const spender = this.#spender;
    // The replies that have a price count for the day, even beside one that has none.
    const overBudget = countForToday(spender, this.#count.usd) ?? countForToday(spender, spender.spend.usd);
    this.#count.failure ??= capFailure(spender) ?? overBudget;
  }
}
