import { roundUsd } from "@warden/base";
import type { CountedReply } from "@warden/gateway";
import { ModelTraffic } from "./model-traffic.ts";

/** What one attempt has cost, by the harness's word and by the gateway's count. */
export class Spend {
  readonly traffic = new ModelTraffic();
  #earlierProcessesUsd = 0;
  /** Undefined until the harness has told of it, and null if it has no price for its model. */
  #processUsd: number | null | undefined;
  #ownRoutesUsd = 0;
  #otherRoutesUsd = 0;
  #unpricedModel: string | null = null;

  /**
   * Null if any of it has no price. The harness and the gateway both count the harness's own requests, and each sees
   * some that the other does not, so the larger figure stands for those.
   */
  get usd(): number | null {
    if (this.#processUsd === null || this.#unpricedModel !== null) return null;
    return roundUsd(Math.max(this.#harnessUsd, this.#ownRoutesUsd) + this.#otherRoutesUsd);
  }

  /** A model that the gateway has seen and has no price for. */
  get unpricedModel(): string | null {
    return this.#unpricedModel;
  }

  /** A harness that is started again counts from zero. */
  startProcess(): void {
    this.traffic.startProcess();
    this.#earlierProcessesUsd = this.#harnessUsd;
    if (this.#processUsd !== null) this.#processUsd = undefined;
  }

  /** All that the harness's present process has cost. */
  report(usd: number | null): void {
    this.#processUsd = usd;
  }

  /** A harness may have a price that warden lacks, so an unpriced reply in its own conversation is left to it. */
  count({ usd, model, isOwn, session }: CountedReply, ownSession: string | null): void {
    if (usd !== null && isOwn) this.#ownRoutesUsd += usd;
    else if (usd !== null) this.#otherRoutesUsd += usd;
    else if (!(isOwn && session !== null && session === (ownSession ?? session)))
      this.#unpricedModel ??= model ?? "";
  }

  get #harnessUsd(): number {
    return this.#earlierProcessesUsd + (this.#processUsd ?? 0);
  }
}
