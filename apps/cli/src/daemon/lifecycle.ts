import { setTimeout as sleep } from "node:timers/promises";
import { badInput, isWardenError, toWardenError } from "@warden/base";
import { type Client, isOnThisMachine, NoDaemonError, spawnDaemon } from "@warden/client";
import type { DaemonInfo } from "@warden/protocol";
import type { Context } from "../context.ts";
import { startService } from "../service/start-service.ts";
import { printWarning } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";

const QUICK_PATIENCE_MS = 1000;
const OWNER_POLL_MS = 100;

/** The data directory's own daemon, whatever WARDEN_URL says. */
export function localClient(context: Context, patienceMs?: number): Client {
  return context.connect({ kind: "socket", dataDir: context.dataDir }, patienceMs);
}

/** Null if nothing listens. */
export async function askDaemon(client: Client): Promise<DaemonInfo | null> {
  try {
    return await client.call("daemon");
  } catch (error) {
    if (error instanceof NoDaemonError) return null;
    throw error;
  }
}

/** `env` is the daemon's environment, unless an installed service starts it. */
export function startDaemon(context: Context, env: NodeJS.ProcessEnv, addr?: string): Promise<DaemonInfo> {
  const { dataDir, installation } = context;
  return Progress.during("starting the daemon", async ({ update }) => {
    const managed = addr === undefined ? await startInstalledService(context) : null;
    if (managed) return managed;
    for (;;) {
      try {
        return await spawnDaemon({ launcher: installation.launcher, dataDir, env, addr, onProgress: update });
      } catch (error) {
        if (addr !== undefined || !isWardenError(error, "store_owned")) throw error;
        // An owner that holds a lock in Postgres, and not this one, will never answer here.
        if (!error.message.includes(dataDir.lock)) throw error;
        const other = await awaitOtherDaemon(context);
        if (other === "no daemon") throw error;
        if (other !== "gone") return other;
      }
    }
  });
}

/** Returns the pid that it had, or null if none was running. */
export async function stopDaemon(context: Context): Promise<number | null> {
  context.refuseInRun("stop the daemon that supervises it");
  if (!isOnThisMachine(context.target)) {
    throw badInput(
      "WARDEN_URL names a daemon on another machine, which cannot be stopped from here",
      "stop it there; for this machine's, pass --data-dir",
    );
  }
  return Progress.during("stopping the daemon", async () => {
    const answering = await askDaemon(localClient(context, QUICK_PATIENCE_MS)).catch(() => null);
    return (await context.offline.run("stop", { answeringPid: answering?.pid ?? null })).pid;
  });
}

/** A daemon started beside its service would lack the service's keys, and nothing would restart it. */
async function startInstalledService(context: Context): Promise<DaemonInfo | null> {
  const service = (await import("../service/service.ts")).serviceOf(context);
  if (!service.isInstalled || (await context.offline.run("owner", {})).held) return null;
  const outcome = await startService(service, () => askDaemon(localClient(context))).catch(toWardenError);
  if (typeof outcome === "object" && !(outcome instanceof Error)) return outcome;
  const cause =
    typeof outcome === "string" ? `see \`${service.manager.logHint(service.plan)}\`` : outcome.message;
  printWarning(`the service did not start the daemon, so it is started directly: ${cause}`);
  return null;
}

/** Another command has just started a daemon too, or one is on its way out. */
async function awaitOtherDaemon(context: Context): Promise<DaemonInfo | "gone" | "no daemon"> {
  for (; ; await sleep(OWNER_POLL_MS)) {
    const info = await askDaemon(localClient(context));
    if (info) return info;
    const owner = await context.offline.run("owner", {});
    if (!owner.held) return "gone";
    if (owner.action !== "daemon_start") return "no daemon";
  }
}
