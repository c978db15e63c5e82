import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster.ts";
import { jobNameOf } from "./job.ts";

const PAUSE_MS = 1000;

/**
 * The installation's pods. Every watch begins with a whole listing, so one that expires or breaks misses nothing.
 * It emits a Job's name when one of its pods changes.
 */
export class PodWatch extends EventEmitter {
  /** Why the last listing failed. */
  private failure: Error | null = null;
  private pods = new Map<string, V1Pod>();
  private readonly firstListing: Promise<string | null>;

  constructor(
    private readonly cluster: Pick<Cluster, "listPods" | "watchPods">,
    private readonly selector: string,
    private readonly signal: AbortSignal,
  ) {
    super();
    this.firstListing = this.list();
    void this.follow();
  }

  /** Throws while the cluster cannot be seen: no pod is ever taken for gone on a failed look. */
  async all(): Promise<V1Pod[]> {
    await this.firstListing;
    if (this.failure) throw this.failure;
    return [...this.pods.values()];
  }

  async ofJob(name: string): Promise<V1Pod[]> {
    return (await this.all()).filter((pod) => jobNameOf(pod) === name);
  }

  private async follow(): Promise<void> {
    for (let version = await this.firstListing; !this.signal.aborted; version = await this.list()) {
      const pause = sleep(PAUSE_MS, null, { ref: false });
      if (version !== null)
        await this.cluster.watchPods(this.selector, version, this.signal, (...event) => this.note(...event));
      await pause;
      if (this.signal.aborted) return;
    }
  }

  private async list(): Promise<string | null> {
    const before = [...this.pods.values()];
    try {
      const { items, metadata } = await this.cluster.listPods(this.selector);
      this.pods = new Map(items.map((pod) => [pod.metadata?.uid ?? "", pod]));
      this.failure = null;
      return metadata?.resourceVersion ?? "";
    } catch (error) {
      this.failure = error as Error;
      return null;
    } finally {
      for (const name of new Set([...before, ...this.pods.values()].map(jobNameOf))) this.emit(name);
    }
  }

  private note(type: string, pod: V1Pod): void {
    const uid = pod.metadata?.uid ?? "";
    if (type === "DELETED") this.pods.delete(uid);
    else this.pods.set(uid, pod);
    this.emit(jobNameOf(pod));
  }
}
