import { formatSize } from "@warden/base";
import type { Reason } from "@warden/protocol";
import type { RunnerOutcome } from "@warden/run-folder";
import type { Link } from "../cluster/link.ts";
import type { PodState, WorkEnd } from "../cluster/pod-state.ts";
import { POD } from "../pod/layout.ts";
import type { End, Plan } from "./pod-files.ts";

type Up = Extract<PodState, { kind: "up" }>;

const TERMINATED = 143;
/** How a process looks to the runner when the kernel has killed it. */
const LOOKS_KILLED = new Set<Reason>(["exit_code", "harness_error", "setup_failed", "check_failed"]);

export function neverStarted(detail: string): End {
  return { exit: null, mishap: { reason: "spawn_failed", detail } };
}

/** The work has ended, and all of it is here. */
export function collected(
  plan: Plan,
  { exit, ranOutOfMemory }: WorkEnd,
  outcome: RunnerOutcome | null,
  disruption: string | null,
): End {
  const end = { exit: { code: exit.code, at: exit.at.toISOString() } };
  if (ranOutOfMemory && (!outcome || (outcome.failure && LOOKS_KILLED.has(outcome.failure.reason)))) {
    const detail = `it ran out of memory at its limit of ${formatSize(plan.job.memoryBytes)} (sandbox.memory)`;
    return { ...end, mishap: { reason: "out_of_memory", detail } };
  }
  // The agent may have killed the runner before it saw the count, or forged its outcome.
  const limit = plan.count?.failure;
  if (limit && outcome?.failure?.reason !== limit.reason) return { ...end, mishap: limit };
  if (outcome || !disruption) return end;
  const saved = hasClone(plan) ? "its work and output were" : "its output was";
  return { ...end, mishap: { reason: null, detail: `${disruption}; ${saved} collected first` } };
}

/** Null while the work goes on. The pod's own note of its end is the agent's to forge, and only fills two gaps. */
export async function findEnd(link: Link, { ended, disruption }: Up): Promise<WorkEnd | null> {
  if (!ended && !disruption) return null;
  const noted = await link.call("timeOf", POD.ended);
  if (typeof noted !== "number") return ended;
  // While a pod is being deleted, the cluster says nothing of its containers until all of them are gone.
  if (!ended) return { exit: { code: TERMINATED, at: new Date() }, ranOutOfMemory: false };
  // The cluster's times are in whole seconds.
  const isClose = Math.abs(noted - ended.exit.at.getTime()) < 2000;
  return isClose ? { ...ended, exit: { ...ended.exit, at: new Date(noted) } } : ended;
}

/** The pod went before it could be collected. */
export function lost(plan: Plan | null, cause: string): End {
  if (plan && !hasClone(plan)) {
    return {
      exit: null,
      mishap: { reason: null, detail: `${cause}; its output may be incomplete`, isLoss: true },
    };
  }
  const since = plan?.copiedAt ? `since ${plan.copiedAt}` : "in this attempt";
  const loss = `the work that it did ${since} is lost, and its output may be incomplete`;
  return { exit: null, mishap: { reason: null, detail: `${cause}; ${loss}`, isLoss: true } };
}

function hasClone({ folders }: Plan): boolean {
  return folders.some(({ pod }) => pod === POD.workspace);
}
