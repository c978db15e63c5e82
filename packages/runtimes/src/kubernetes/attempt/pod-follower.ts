import { EventEmitter } from "node:events";
import type { V1Pod } from "@kubernetes/client-node";
import { abridge, messageOf, plainLine } from "@warden/base";
import { watchFiles } from "@warden/files";
import { readStatus } from "@warden/run-folder";
import type { KubernetesSettings } from "@warden/settings";
import type { Attempt, AttemptStatus } from "../../runtime.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { jobName } from "../cluster/job.ts";
import { Link, PodRefusal } from "../cluster/link.ts";
import { gatewayOf, type Obstacle, stateOf } from "../cluster/pod-state.ts";
import type { PodWatch } from "../cluster/pod-watch.ts";
import { GatewayFollower } from "../gateway/gateway-follower.ts";
import { KEEPER, POD, WORK } from "../pod/layout.ts";
import { RELEASE_COMMAND, signalCommand } from "../pod/scripts.ts";
import { AttemptSync } from "./attempt-sync.ts";
import { collected, findEnd, lost, neverStarted } from "./endings.ts";
import { FolderSync } from "./folder-sync.ts";
import { FOR_THE_RUNNER, Orders } from "./orders.ts";
import { amendPlan, claimFor, type End, isSettled, type Plan, readPlan, readPodClaim } from "./pod-files.ts";
import { obstacleOfJob, StartDeadline } from "./start-deadline.ts";

export interface FollowerParts {
  cluster: Cluster;
  pods: PodWatch;
  /** The folder with the programs that a pod is handed. */
  tools: string;
  settings: KubernetesSettings;
}

const PAUSE_MS = 2000;
const NEWS_WAIT_MS = 5000;
const HURRIED_WAIT_MS = 200;

/**
 * Takes one attempt's pod from its start to its collection. All that it must remember is in the attempt's folder,
 * so a new daemon just goes on. It emits `change` when another look is worthwhile.
 */
export class PodFollower extends EventEmitter {
  status: AttemptStatus | null = null;
  /** Resolves once the attempt is settled. */
  readonly done: Promise<void>;
  private readonly name: string;
  private readonly folders: FolderSync;
  private readonly startDeadline: StartDeadline;
  private readonly gateway: GatewayFollower | null;
  private line: { link: Link; orders: Orders; files: AttemptSync; hasGo?: true } | null = null;
  private hasEnded = false;
  private copiedAt = Date.now();
  private endPause = (): void => {};

  constructor(
    private readonly parts: FollowerParts,
    private readonly attempt: Attempt,
    private readonly plan: Plan,
  ) {
    super();
    this.name = jobName(attempt.runId, attempt.folder.number);
    this.folders = new FolderSync(attempt.folder, plan);
    this.startDeadline = new StartDeadline(parts.settings.start_timeout);
    this.gateway = plan.job.gatewayScript
      ? new GatewayFollower(parts, attempt, () => this.emit("change"))
      : null;
    this.done = this.run();
  }

  readonly wake = (): void => {
    this.endPause();
    this.line?.link.nudge();
    this.gateway?.wake();
  };

  /** Brings the copies here up to date, if the work is under way. */
  async copyBack(): Promise<void> {
    this.copiedAt = Date.now();
    if (this.status?.kind === "unknown") throw new Error(this.status.cause);
    if (this.line?.hasGo) await this.folders.unload(this.line.link);
  }

  /** False if it could not be sent. */
  async signal(name: "TERM" | "KILL"): Promise<boolean> {
    const { line } = this;
    if (!line?.hasGo || this.hasEnded) return false;
    // The runner must find the stop request when the signal comes.
    await line.orders.push();
    await this.parts.cluster.exec(line.link.pod, WORK, signalCommand(name));
    return true;
  }

  private async run(): Promise<void> {
    const { folder } = this.attempt;
    // Without a watch, an order waits for the end of the wait for news.
    const unwatch = watchFiles(
      folder.dir,
      FOR_THE_RUNNER.map((name) => folder[name]),
      this.wake,
    );
    this.parts.pods.on(this.name, this.wake);
    for (let isOver = false; !isOver; ) {
      const woken = new Promise<void>((resolve) => {
        this.endPause = resolve;
      });
      try {
        isOver = isSettled(folder);
        if (isOver || (await this.step())) continue;
      } catch (error) {
        this.line?.link.close();
        this.show({ kind: "unknown", cause: messageOf(error) });
      }
      const timer = setTimeout(this.endPause, PAUSE_MS);
      await woken.finally(() => clearTimeout(timer));
    }
    this.parts.pods.off(this.name, this.wake);
    unwatch?.();
    this.line?.link.close();
    await this.gateway?.stop();
    this.emit("change");
  }

  /** True if the next step can follow at once. */
  private async step(): Promise<boolean> {
    const pods = await this.parts.pods.ofJob(this.name);
    const claim = readPodClaim(this.attempt.folder);
    if (claim.kind !== "taken") return this.begin(pods[0]);

    const pod = pods.find(({ metadata }) => metadata?.uid === claim.uid);
    if (!pod) return this.lose("its pod was deleted or evicted");
    const state = stateOf(pod);
    if (state.kind === "lost") {
      await this.gateway?.finish(pod);
      return this.lose(state.cause);
    }
    if (state.kind === "waiting") throw new Error("its node does not say how its containers are");

    this.gateway?.follow(pod);
    const line = await this.connect(pod);
    const { link, orders, files } = line;
    await orders.push();
    if (!line.hasGo) await link.call("put", POD.go, "");
    line.hasGo = true;
    const ended = await findEnd(link, state);
    this.hasEnded = ended !== null;
    this.show({ kind: "alive", start: { process: null, at: claim.at } });
    if (ended) {
      await this.folders.unload(link);
      await files.drain();
      await this.gateway?.finish(pod);
      const outcome = readStatus(this.attempt.folder)?.outcome ?? null;
      await this.end(collected(readPlan(this.attempt.folder) ?? this.plan, ended, outcome, state.disruption));
      // A grace period that has begun cannot be cut short, and a drain would wait it out.
      if (state.disruption) await this.parts.cluster.exec(link.pod, KEEPER, RELEASE_COMMAND).catch(() => {});
      return true;
    }
    // It may fail: the next one is soon, and the last one is not left to this.
    if (Date.now() - this.copiedAt > this.parts.settings.copy_interval) this.copyBack().catch(() => {});
    await files.pull(state.disruption ? HURRIED_WAIT_MS : NEWS_WAIT_MS);
    this.emit("change");
    return true;
  }

  private async begin(pod: V1Pod | undefined): Promise<boolean> {
    if (!pod) return this.wait(this.status && (await obstacleOfJob(this.parts.cluster, this.name)));
    const state = stateOf(pod);
    if (state.kind === "waiting") return this.wait(state.obstacle);
    if (state.kind === "lost") return this.end(neverStarted(`${state.cause} before the work began`));
    if (state.ended || state.disruption) {
      return this.end(neverStarted(`${state.disruption ?? "its container ended"} before the work began`));
    }
    this.show({ kind: "pending" });
    const needs = `the image ${this.plan.job.image} needs sh, node 20 or later, and git`;
    const { lastWords } = gatewayOf(pod);
    if (lastWords !== null && !readPlan(this.attempt.folder)?.count)
      return this.end(
        neverStarted(`its gateway did not start: ${abridge(plainLine(lastWords), 500)}; ${needs}`),
      );
    try {
      if (this.gateway && !(await this.gateway.start(pod))) return true;
      await this.folders.load((await this.connect(pod)).link, this.parts.tools);
    } catch (error) {
      if (!(error instanceof PodRefusal)) throw error;
      return this.end(neverStarted(`its pod could not be set up: ${error.message}; ${needs}`));
    }
    await claimFor(this.attempt.folder, pod.metadata?.uid ?? "");
    return true;
  }

  private async wait(obstacle: Obstacle | null): Promise<boolean> {
    if (obstacle && this.startDeadline.isHopeless(obstacle)) return this.end(neverStarted(obstacle.text));
    this.show({ kind: "pending", detail: obstacle?.text });
    return false;
  }

  private async lose(cause: string): Promise<boolean> {
    return this.end(lost(readPlan(this.attempt.folder), cause));
  }

  private async end(end: End): Promise<boolean> {
    // No copy may still be writing when the work is saved.
    this.line?.link.close();
    await this.gateway?.stop();
    await this.folders.rest();
    await amendPlan(this.attempt.folder, { end });
    return true;
  }

  private async connect({ metadata }: V1Pod): Promise<NonNullable<PodFollower["line"]>> {
    const pod = metadata?.name ?? "";
    if (this.line?.link.isOpen && this.line.link.pod === pod) return this.line;
    this.line?.link.close();
    const link = await Link.open(this.parts, pod, KEEPER);
    const orders = new Orders(link, this.attempt, FOR_THE_RUNNER);
    this.line = { link, orders, files: new AttemptSync(link, this.attempt, this.plan.outputStart) };
    return this.line;
  }

  private show(status: AttemptStatus): void {
    const isNews = JSON.stringify(status) !== JSON.stringify(this.status);
    this.status = status;
    if (isNews) this.emit("change");
  }
}
