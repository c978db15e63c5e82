import { setTimeout as sleep } from "node:timers/promises";
import type { StopOptions } from "../../runtime.ts";
import { unavailable } from "../cluster/access.ts";
import type { PodFollower } from "./pod-follower.ts";

const LOOK_MS = 100;
const KILL_AGAIN_MS = 2000;

/** Resolves once the work has ended and is collected. The pod is never deleted to stop it: it holds the work. */
export async function stopInPod(follower: PodFollower, graceMs: StopOptions["graceMs"]): Promise<void> {
  const send = (signal: "TERM" | "KILL"): Promise<boolean> => follower.signal(signal).catch(() => false);
  const done = follower.done.then(() => true);
  let askedAt: number | null = null;
  let killedAt = 0;
  do {
    if (follower.status?.kind === "unknown") throw unavailable(new Error(follower.status.cause));
    const grace = typeof graceMs === "number" ? graceMs : graceMs();
    if (askedAt === null) askedAt = (await send("TERM")) ? Date.now() : null;
    else if (Date.now() >= Math.max(askedAt + grace, killedAt + KILL_AGAIN_MS)) {
      await send("KILL");
      killedAt = Date.now();
    }
  } while (!(await Promise.race([done, sleep(LOOK_MS, false)])));
}
