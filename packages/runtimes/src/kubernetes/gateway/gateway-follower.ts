import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { V1Pod } from "@kubernetes/client-node";
import { syncPath } from "@warden/files";
import type { AttemptFolder } from "@warden/run-folder";
import * as z from "zod";
import type { Attempt } from "../../runtime.ts";
import { Orders } from "../attempt/orders.ts";
import { folderInPod, readVariables } from "../attempt/pod-files.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { Link } from "../cluster/link.ts";
import { gatewayOf } from "../cluster/pod-state.ts";
import { GATEWAY, POD } from "../pod/layout.ts";
import { type GatewayCount, parseCount } from "./count.ts";
import { keepCount } from "./counted-status.ts";
import { planForPod } from "./plan-for-pod.ts";

interface Line {
  link: Link;
  orders: Orders;
  /** The count as this link last gave it. */
  known: string;
  isLoaded?: true;
}

/** The files with its limits. */
const FOR_THE_GATEWAY = ["task", "allowance", "lent"] as const;
const News = z.object({ status: z.string() });
const NEWS_WAIT_MS = 5000;
const PAUSE_MS = 1000;

/**
 * The daemon's side of a pod's gateway. It has a link and a loop of its own, because the agent can hold up the keeper's:
 * git runs there, with the workspace's config.
 */
export class GatewayFollower {
  private readonly there: AttemptFolder;
  private readonly stopping = new AbortController();
  private line: Line | null = null;
  private following: Promise<void> | null = null;

  constructor(
    private readonly parts: { cluster: Cluster; tools: string },
    private readonly attempt: Attempt,
    private readonly onCount: () => void,
  ) {
    this.there = folderInPod(attempt);
  }

  /** Hands the gateway its program, keys and limits. True once it listens. */
  async start(pod: V1Pod): Promise<boolean> {
    const line = await this.connect(pod);
    if (!line.isLoaded) await this.load(line);
    line.isLoaded = true;
    return (await this.exchange(line)) !== null;
  }

  /** From now on, carries revised limits in and the count out. */
  follow(pod: V1Pod): void {
    this.following ??= this.keepInStep(pod);
  }

  wake(): void {
    this.line?.link.nudge();
  }

  /** Closes the gateway and keeps its last count. Throws if it is said to run and cannot be reached. */
  async finish(pod: V1Pod): Promise<void> {
    const { folder } = this.attempt;
    await this.stop();
    const { isRunning, lastWords } = gatewayOf(pod);
    if (isRunning) {
      const line = await this.connect(pod);
      await line.link.call("put", this.there.stop, "");
      const deadline = Date.now() + NEWS_WAIT_MS;
      while (!(await this.exchange(line))?.isFinal)
        if (Date.now() > deadline) throw new Error("its gateway has not given its last count");
    } else {
      const count = parseCount(lastWords);
      if (count) keepCount(folder, count);
    }
    await syncPath(folder.status);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.line?.link.close();
    await this.following;
    // The loop may have been opening another.
    this.line?.link.close();
  }

  private async keepInStep(pod: V1Pod): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        const line = await this.connect(pod);
        if (!signal.aborted) await this.exchange(line);
      } catch {
        // The cluster starts a dead gateway again, and the pod's own follower reports a cluster that is out of reach.
        this.line?.link.close();
        await sleep(PAUSE_MS, null, { signal }).catch(() => {});
      }
    }
  }

  private async load({ link, orders }: Line): Promise<void> {
    const { gatewayPlan } = readVariables(this.attempt.folder);
    if (!gatewayPlan) throw new Error("the plan of its gateway is gone");
    const { plan, files } = planForPod(gatewayPlan);
    const program = fs.readFileSync(path.join(this.parts.tools, path.basename(POD.gatewayProgram)), "utf8");
    const all = { ...files, [POD.gatewayProgram]: program, [POD.gatewayPlan]: JSON.stringify(plan) };
    for (const [file, content] of Object.entries(all)) await link.call("put", file, content);
    await orders.push();
    await link.call("put", POD.go, "");
  }

  /** Waits a while for a new count. There is none until the gateway listens. */
  private async exchange(line: Line): Promise<GatewayCount | null> {
    await line.orders.push();
    const question = { logs: [], status: { file: POD.count, known: line.known }, waitMs: NEWS_WAIT_MS };
    const { status } = News.parse(await line.link.call("news", question));
    const count = parseCount(status);
    if (count && status !== line.known) {
      keepCount(this.attempt.folder, count);
      this.onCount();
    }
    line.known = status;
    return count;
  }

  private async connect({ metadata }: V1Pod): Promise<Line> {
    const pod = metadata?.name ?? "";
    if (this.line?.link.isOpen && this.line.link.pod === pod) return this.line;
    this.line?.link.close();
    const link = await Link.open(this.parts, pod, GATEWAY);
    this.line = { link, orders: new Orders(link, this.attempt, FOR_THE_GATEWAY), known: "" };
    return this.line;
  }
}
