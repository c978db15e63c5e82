import { messageOf, WardenError } from "@warden/base";
import type { Environment } from "@warden/protocol";
import type { KubernetesSettings } from "@warden/settings";
import type { Cluster } from "./cluster.ts";
import { connect } from "./connect.ts";
import { PodWatch } from "./pod-watch.ts";
import { ClusterError } from "./requests.ts";

const RIGHTS_HOLD_MS = 600_000;
const GRANT = "bind the Role of deploy/kubernetes/rbac.yaml to the daemon's login, in that namespace";

/** The daemon's way into its cluster. It makes no request unasked, and watches only while someone holds the watch. */
export class Access {
  private connecting: Promise<Cluster> | null = null;
  private watch: { pods: PodWatch; stop: AbortController; holders: number } | null = null;
  private rightsCheckedAt = 0;

  constructor(
    private readonly settings: KubernetesSettings,
    private readonly env: Environment,
    readonly selector: string,
  ) {}

  cluster(): Promise<Cluster> {
    this.connecting ??= connect(this.settings, this.env).catch((error: unknown) => {
      this.connecting = null;
      throw error;
    });
    return this.connecting;
  }

  holdWatch(cluster: Cluster): { pods: PodWatch; release(): void } {
    const stop = new AbortController();
    this.watch ??= { pods: new PodWatch(cluster, this.selector, stop.signal), stop, holders: 0 };
    const { watch } = this;
    watch.holders += 1;
    const release = (): void => {
      if (--watch.holders > 0) return;
      watch.stop.abort();
      this.watch = null;
    };
    return { pods: watch.pods, release };
  }

  async probe(): Promise<string> {
    const cluster = await this.cluster();
    const missing = await this.look(cluster).catch((error: unknown) => {
      // The kubeconfig may have a new login by the next probe.
      if (!this.watch) this.connecting = null;
      throw unavailable(error);
    });
    if (missing.length === 0) return `Jobs can be run in ${cluster.place}`;
    throw new WardenError(
      "runtime_unavailable",
      `in ${cluster.place}, warden may not ${missing.join(", ")}`,
      GRANT,
    );
  }

  private async look(cluster: Cluster): Promise<string[]> {
    await (this.watch?.pods.all() ?? cluster.listPods(this.selector));
    if (Date.now() - this.rightsCheckedAt < RIGHTS_HOLD_MS) return [];
    const missing = await cluster.missingRights();
    if (missing.length === 0) this.rightsCheckedAt = Date.now();
    return missing;
  }
}

export function unavailable(error: unknown): WardenError {
  if (error instanceof WardenError) return error;
  const isForbidden = error instanceof ClusterError && error.status === 403;
  const nextStep = isForbidden ? GRANT : "see whether `kubectl get pods` works with the daemon's kubeconfig";
  return new WardenError("runtime_unavailable", messageOf(error), nextStep);
}
