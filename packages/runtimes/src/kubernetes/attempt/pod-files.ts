import fs from "node:fs";
import { errnoOf } from "@warden/base";
import { PRIVATE_FILE, readIfPresent, replaceFile, syncPath } from "@warden/files";
import type { GatewayPlan } from "@warden/gateway";
import type { Environment } from "@warden/protocol";
import { type AttemptFolder, attemptFolder, GATEWAY_VARIABLE, runFolder } from "@warden/run-folder";
import type { Attempt, RuntimeFailure } from "../../runtime.ts";
import type { JobOrder } from "../cluster/job.ts";
import type { GatewayCount } from "../gateway/count.ts";
import { POD } from "../pod/layout.ts";

/** What the daemon keeps of an attempt on a cluster, beside the usual files. None of it is the agent's to write. */
export interface Plan {
  job: JobOrder;
  /** Copied in before the work begins, and back while it runs and when it has ended: all, or `only` some names. */
  folders: { host: string; pod: string; only?: string[] }[];
  /** Copied in, and never back. */
  inputs?: { host: string; pod: string }[];
  /** In the pod. */
  cwd: string;
  /** Where this attempt's output begins in the run's. */
  outputStart: number;
  /** The cluster and namespace that it was sent to. */
  place?: string;
  /** When its folders were last copied back. */
  copiedAt?: string;
  /** The latest that its gateway has given. */
  count?: GatewayCount;
  /** Once this is set, nothing more is needed from the cluster. */
  end?: End;
}

export interface End {
  exit: { code: number; at: string } | null;
  /** The key is that of format 1. */
  mishap?: RuntimeFailure;
}

export type PodClaim = { kind: "none" | "withdrawn" } | { kind: "taken"; uid: string; at: Date };

export function readPlan(folder: AttemptFolder): Plan | null {
  const text = readIfPresent(folder.pod);
  return text === null ? null : JSON.parse(text);
}

export function writePlan(folder: AttemptFolder, plan: Plan): void {
  replaceFile(folder.pod, JSON.stringify(plan));
}

/** For what the cluster's copy is deleted on the strength of. */
export async function amendPlan(folder: AttemptFolder, change: Partial<Plan>): Promise<void> {
  const plan = readPlan(folder);
  if (plan) writePlan(folder, { ...plan, ...change });
  await syncPath(folder.pod);
  await syncPath(folder.dir);
}

/** The plan has the keys, so it is parted from the variables that the work gets. */
export function readVariables(folder: AttemptFolder): { work: Environment; gatewayPlan: GatewayPlan | null } {
  const { [GATEWAY_VARIABLE]: plan, ...work }: Environment = JSON.parse(
    fs.readFileSync(folder.environment, "utf8"),
  );
  return { work, gatewayPlan: plan ? JSON.parse(plan) : null };
}

export function readPodClaim({ claim }: AttemptFolder): PodClaim {
  const text = readIfPresent(claim);
  if (text === null) return { kind: "none" };
  const uid = /^pod (\S+)\n$/.exec(text)?.[1];
  // A claim is written before its pod is told to begin, so one that is blank let nothing through.
  return uid ? { kind: "taken", uid, at: fs.statSync(claim).mtime } : { kind: "withdrawn" };
}

/** Only the pod that is named here is ever told to begin, however many the cluster makes. */
export async function claimFor({ claim, dir }: AttemptFolder, uid: string): Promise<void> {
  try {
    fs.writeFileSync(claim, `pod ${uid}\n`, { flag: "wx", mode: PRIVATE_FILE });
  } catch (error) {
    if (errnoOf(error) !== "EEXIST") throw error;
  }
  await syncPath(claim);
  await syncPath(dir);
}

/** Whether the attempt's Job is known to hold nothing that is still wanted. */
export function isSettled(folder: AttemptFolder): boolean {
  return readPlan(folder)?.end !== undefined || readPodClaim(folder).kind === "withdrawn";
}

export function folderInPod({ runId, folder }: Attempt): AttemptFolder {
  return attemptFolder(runFolder(POD.runs, runId), folder.number);
}
