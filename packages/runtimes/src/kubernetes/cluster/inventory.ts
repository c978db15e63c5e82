import { LABELS } from "../../labels.ts";
import type { Made } from "../../runtime.ts";
import type { Cluster } from "./cluster.ts";
import { jobName, jobNameOf } from "./job.ts";

/** One entry for each attempt that has a Job or a pod. Its Secret belongs to the Job, and goes with it. */
export async function listMade(cluster: Cluster, selector: string): Promise<Made[]> {
  const [jobs, pods] = await Promise.all([cluster.listJobs(selector), cluster.listPods(selector)]);
  const byName = new Map([...jobs, ...pods.items].map((made) => [jobNameOf(made), made.metadata?.labels]));
  return [...byName].map(([name, labels]) => {
    const [runId = "", attempt] = [labels?.[LABELS.run], Number(labels?.[LABELS.attempt])];
    return { name, runId, attempt, remove: () => removeMade(cluster, selector, runId, attempt) };
  });
}

export async function removeMade(
  cluster: Cluster,
  selector: string,
  runId: string,
  attempt: number,
): Promise<void> {
  const { items } = await cluster.listPods(`${selector},${LABELS.run}=${runId},${LABELS.attempt}=${attempt}`);
  await cluster.remove(
    jobName(runId, attempt),
    items.map(({ metadata }) => metadata?.name ?? ""),
  );
}
