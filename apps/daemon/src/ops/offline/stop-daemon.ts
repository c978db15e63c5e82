import { setTimeout as sleep } from "node:timers/promises";
import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { findOwner, ownedError } from "@warden/locking";
import { identityOf, signalProcess, systemTable } from "@warden/processes";

// The daemon is built to die at any moment, so one that will not stop is killed.
const TERM_PATIENCE_MS = 10_000;
const KILL_PATIENCE_MS = 10_000;

/** Goes by the lock and not the socket, so it also stops a frozen daemon. Returns the pid, or null if none ran. */
export async function stopDaemon(dataDir: DataDir, answeringPid: number | null): Promise<number | null> {
  const owner = findOwner(dataDir);
  if (!owner.held) return null;
  const pid = owner.action === "daemon_start" ? owner.pid : answeringPid;
  const table = systemTable();
  const process = pid === null ? null : await table.inspect(pid);
  // Asked again after the look: the pid is the owner's only while the lock is held.
  if (!findOwner(dataDir).held) return null;
  if (!process) throw ownedError(dataDir, owner.pid);

  const identity = identityOf(table, process);
  const hasLetGo = async (limitMs: number): Promise<boolean> => {
    for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(10)) {
      if ((await table.inspect(identity.pid))?.startTime !== identity.startTime) return true;
    }
    return false;
  };
  for (const signal of ["SIGTERM", "SIGCONT"] as const) await signalProcess(table, identity, signal);
  if (await hasLetGo(TERM_PATIENCE_MS)) return identity.pid;
  await signalProcess(table, identity, "SIGKILL");
  if (await hasLetGo(KILL_PATIENCE_MS)) return identity.pid;
  throw new WardenError(
    "store_owned",
    `the daemon (pid ${identity.pid}) does not end, even by KILL`,
    "see that its disk answers and that you are its user; do not delete the lock file",
  );
}
