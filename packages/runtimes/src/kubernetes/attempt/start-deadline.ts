import type { Cluster } from "../cluster/cluster.ts";
import type { Obstacle } from "../cluster/pod-state.ts";

const SHORT_PATIENCE_MS = 60_000;

/** Judges how long a pod that cannot start is waited for. */
export class StartDeadline {
  private since: Partial<Record<Obstacle["patience"], number>> = {};

  constructor(private readonly timeoutMs: number) {}

  /** It is counted from when this daemon first saw such an obstacle. */
  isHopeless({ patience }: Obstacle): boolean {
    this.since[patience] ??= Date.now();
    const limitMs = { none: 0, short: Math.min(SHORT_PATIENCE_MS, this.timeoutMs), long: this.timeoutMs };
    return Date.now() - this.since[patience] >= limitMs[patience];
  }
}

/** Why a Job has no pod, if the cluster has said. A quota or an admission rule shows only in its events. */
export async function obstacleOfJob(cluster: Cluster, name: string): Promise<Obstacle | null> {
  const job = await cluster.findJob(name);
  if (job?.status?.failed) return { text: "its pod was deleted before it started", patience: "none" };
  const warning = job && (await cluster.latestWarning(job.metadata?.uid ?? ""));
  return warning ? { text: `its pod cannot be made: ${warning}`, patience: "long" } : null;
}
