import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import { messageOf, WardenError } from "@warden/base";
import type { Environment, RunSpec } from "@warden/protocol";
import { readStopRequest, requestStop, type Task, withdrawClaim } from "@warden/run-folder";
import type { Settings } from "@warden/settings";
import { LABELS, labelsOf } from "../labels.ts";
import type { Attempt, AttemptStatus, Inside, Inventory, Runtime, StopOptions } from "../runtime.ts";
import { commandInPod } from "./attempt/command-inside.ts";
import { lost, neverStarted } from "./attempt/endings.ts";
import {
  amendPlan,
  type End,
  isSettled,
  readPlan,
  readPodClaim,
  readVariables,
} from "./attempt/pod-files.ts";
import { PodFollower } from "./attempt/pod-follower.ts";
import { prepareForPod } from "./attempt/prepare.ts";
import { stopInPod } from "./attempt/stop.ts";
import { Access, unavailable } from "./cluster/access.ts";
import { listMade, removeMade } from "./cluster/inventory.ts";
import { jobOf, secretOf } from "./cluster/job.ts";
import { ClusterError } from "./cluster/requests.ts";
import { refuseUnsupported } from "./unsupported.ts";

export interface KubernetesOptions {
  settings: Pick<Settings, "kubernetes" | "sandbox">;
  installation: string;
  /** The daemon's. */
  env: Environment;
  /** The folder with the programs that a pod is handed. */
  tools: string;
}

/** The statuses that asking again would not change. */
const REFUSALS = new Set([400, 403, 404, 413, 422]);

/** Someone may delete a Job that has no pod yet. */
const RELAUNCH_MS = 30_000;

/** Runs each attempt as a Job, with the runner inside its pod. */
export class KubernetesRuntime implements Runtime {
  readonly name = "kubernetes";
  readonly sandboxed = true;
  readonly defaultNetwork = "open";
  readonly hasPanes = false;
  readonly hasImage = true;
  readonly isRemote = true;
  readonly isConfigured: boolean;
  readonly inventory: Inventory = {
    noun: ["Kubernetes Job", "Kubernetes Jobs"],
    nextStep: "look at such a Job's pod, which may hold work, and end it with `kubectl delete job NAME`",
    list: async () => listMade(await this.access.cluster(), this.access.selector),
  };
  private readonly access: Access;
  /** These three go by the attempt's folder. */
  private readonly followers = new Map<string, PodFollower>();
  private readonly launchedAt = new Map<string, number>();
  private readonly changes = new EventEmitter();

  constructor(private readonly options: KubernetesOptions) {
    const { settings, env, installation } = options;
    const { kubeconfig, context, namespace } = settings.kubernetes;
    this.isConfigured = Boolean(kubeconfig ?? context ?? namespace);
    this.access = new Access(settings.kubernetes, env, `${LABELS.installation}=${installation}`);
  }

  probe(): Promise<string> {
    return this.access.probe();
  }

  refuse(spec: RunSpec): void {
    refuseUnsupported(spec);
  }

  sees(): boolean {
    return false;
  }

  /** The cluster's scheduler has the last word. */
  capacity(): number {
    return Number.POSITIVE_INFINITY;
  }

  isPrepared({ folder }: Attempt): boolean {
    return fs.existsSync(folder.pod);
  }

  prepare(attempt: Attempt, task: Omit<Task, "mark">, env: Environment): void {
    const { memory, cpus } = this.options.settings.sandbox;
    prepareForPod(attempt, task, env, { memoryBytes: memory, cpus });
  }

  async launch(attempt: Attempt): Promise<boolean> {
    const { folder } = attempt;
    const plan = readPlan(folder);
    const earlier = this.launchedAt.get(folder.dir);
    if (!plan || Date.now() - (earlier ?? 0) < RELAUNCH_MS) return false;
    const cluster = await this.access.cluster();
    await amendPlan(folder, { place: cluster.place });
    const job = jobOf(
      plan.job,
      labelsOf(this.options.installation, attempt),
      this.options.settings.kubernetes,
    );
    const environment = JSON.stringify(readVariables(folder).work);
    try {
      await cluster.create(job, (made) => secretOf(made, environment));
    } catch (error) {
      if (!(error instanceof ClusterError && REFUSALS.has(error.status ?? 0))) throw unavailable(error);
      await amendPlan(folder, { end: neverStarted(error.message) });
    }
    this.launchedAt.set(folder.dir, Date.now());
    this.changes.emit(folder.dir);
    return earlier === undefined;
  }

  withdraw({ folder }: Attempt): boolean {
    const isWithdrawn = withdrawClaim(folder);
    this.followers.get(folder.dir)?.wake();
    return isWithdrawn;
  }

  async observe(attempt: Attempt): Promise<AttemptStatus> {
    const status = await this.look(attempt);
    if (status.kind !== "unknown" || attempt.hasStarted || fs.existsSync(attempt.folder.claim)) return status;
    // With no claim nothing has begun, whatever the cluster is doing, so the run can still be cancelled.
    return { kind: "pending", detail: status.cause };
  }

  private async look(attempt: Attempt): Promise<AttemptStatus> {
    const { folder } = attempt;
    try {
      const plan = readPlan(folder);
      if (!plan && attempt.hasStarted) return await this.clearAway(attempt, lost(null, "its folder is gone"));
      if (isSettled(folder)) return await this.clearAway(attempt, readPlan(folder)?.end ?? { exit: null });
      const follower = await this.followerOf(attempt);
      if (follower && !follower.status) await Promise.race([once(follower, "change"), follower.done]);
      return isSettled(folder) ? this.look(attempt) : (follower?.status ?? { kind: "pending" });
    } catch (error) {
      return { kind: "unknown", cause: messageOf(error) };
    }
  }

  async stop(attempt: Attempt, { actor, graceMs }: StopOptions): Promise<void> {
    if (actor !== null) requestStop(attempt.folder, actor);
    const follower = await this.followerOf(attempt);
    if (follower) await stopInPod(follower, graceMs);
  }

  watch({ folder }: Attempt, onChange: () => void): () => void {
    this.changes.on(folder.dir, onChange);
    return () => void this.changes.off(folder.dir, onChange);
  }

  async fetchWork({ folder }: Attempt): Promise<void> {
    const follower = this.followers.get(folder.dir);
    await follower?.copyBack().catch((error: unknown) => {
      // Its last copy may have been made meanwhile.
      if (!isSettled(folder)) throw unavailable(new Error(`cannot see the run's files: ${messageOf(error)}`));
    });
  }

  async commandInside(attempt: Attempt, inside: Inside): Promise<{ argv: string[]; env: Environment }> {
    const { settings, env } = this.options;
    const { namespace } = await this.access.cluster();
    return { argv: commandInPod(attempt, inside, { ...settings.kubernetes, namespace }, env), env };
  }

  /** Null if there is no Job to follow. */
  private async followerOf(attempt: Attempt): Promise<PodFollower | null> {
    const { dir } = attempt.folder;
    const present = this.followers.get(dir);
    if (present) return present;
    const plan = readPlan(attempt.folder);
    if (!plan?.place || isSettled(attempt.folder)) return null;
    const cluster = await this.access.cluster();
    if (plan.place !== cluster.place) {
      const what = `it was sent to ${plan.place}, and the daemon now looks at ${cluster.place}`;
      throw new WardenError(
        "runtime_unavailable",
        what,
        "put the earlier setting back, and restart the daemon",
      );
    }
    if (this.followers.has(dir)) return this.followerOf(attempt);

    const { pods, release } = this.access.holdWatch(cluster);
    const { tools, settings } = this.options;
    const follower = new PodFollower({ cluster, pods, tools, settings: settings.kubernetes }, attempt, plan);
    this.followers.set(
      dir,
      follower.on("change", () => this.changes.emit(dir)),
    );
    void follower.done.then(() => this.followers.delete(dir)).then(release);
    return follower;
  }

  private async clearAway(attempt: Attempt, { exit, mishap }: End): Promise<AttemptStatus> {
    const { folder, runId, hasStarted } = attempt;
    this.launchedAt.delete(folder.dir);
    // Nothing of it can run or be lost any more, so what cannot be removed now is left to `leaks`.
    await this.access
      .cluster()
      .then((cluster) => removeMade(cluster, this.access.selector, runId, folder.number))
      .catch(() => {});
    const claim = readPodClaim(folder);
    const at = claim.kind === "taken" ? claim.at : null;
    return {
      kind: "gone",
      start: at || hasStarted ? { process: null, at } : null,
      exit: exit && { code: exit.code, at: new Date(exit.at) },
      stoppedBy: readStopRequest(folder),
      leftovers: false,
      runtimeFailure: mishap,
    };
  }
}
