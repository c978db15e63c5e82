import type { ProcessIdentity, ProcessInfo, ProcessTable } from "./table.ts";

export function identityOf(table: ProcessTable, { pid, startTime }: ProcessInfo): ProcessIdentity {
  return { bootId: table.bootId(), pid, startTime };
}

/** The process, or null if it is proven gone. Its pid may have passed to another. */
export async function findProcess(
  table: ProcessTable,
  identity: ProcessIdentity,
): Promise<ProcessInfo | null> {
  if (identity.bootId !== table.bootId()) return null;
  const found = await table.inspect(identity.pid);
  return found?.startTime === identity.startTime ? found : null;
}

/** Signals that process, and never one that has taken over its pid. */
export async function signalProcess(
  table: ProcessTable,
  identity: ProcessIdentity,
  signal: NodeJS.Signals,
): Promise<void> {
  if (!(await findProcess(table, identity))) return;
  try {
    process.kill(identity.pid, signal);
  } catch (error) {
    // It has just ended, or it now runs as another user. Whoever waits for it to end finds out which.
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ESRCH" && code !== "EPERM") throw error;
  }
}
