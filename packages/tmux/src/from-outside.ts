import type { ProcessInfo } from "@warden/processes";
import { findServer } from "./find-server.ts";
import { type Reach, tmuxEnvironment } from "./options.ts";
import { LIST_PANES, parsePanes } from "./panes.ts";
import { type Finished, runOnce } from "./run-once.ts";

const PATIENCE_MS = 3000;
const REMOVAL_PATIENCE_MS = 30_000;
// At its limit a server spins, and yet answers the odd client.
const FULL_SHARE = 0.95;

/** One call with a client of its own, in the server's build. Rejects if there is no answer in time. */
export async function askServer(
  reach: Reach,
  { pid }: ProcessInfo,
  words: string[],
  timeoutMs: number,
  input?: string,
): Promise<Finished> {
  const binary = (await reach.table.executable(pid)).pinned;
  const socket = reach.dataDir.tmuxSocket;
  return runOnce([binary, "-N", "-u", "-S", socket, ...words], tmuxEnvironment(reach), timeoutMs, input);
}

/** Whether the server is stopped, out of descriptors or silent. */
export async function isWedged(reach: Reach): Promise<boolean> {
  const server = findServer(reach.dataDir, await reach.table.list());
  if (!server) return false;
  const { descriptors, descriptorLimit } = await reach.table.usage(server.pid);
  const isFull = descriptorLimit !== null && (descriptors ?? 0) >= descriptorLimit * FULL_SHARE;
  if (server.stopped || isFull) return true;
  return (await askServer(reach, server, LIST_PANES, PATIENCE_MS).catch(() => null)) === null;
}

/** The panes that `remain-on-exit` keeps have no pid to end. Returns how many went, or null if tmux cannot say. */
export async function removeDeadPanes(reach: Reach): Promise<number | null> {
  const server = findServer(reach.dataDir, await reach.table.list());
  if (!server) return 0;
  if (server.stopped) return null;
  try {
    const { output } = await askServer(reach, server, LIST_PANES, PATIENCE_MS);
    const dead = parsePanes(output.split("\n").filter(Boolean)).filter((pane) => pane.dead);
    const commands = dead.map(({ id }) => `kill-pane -t ${id}\n`).join("");
    if (commands) await askServer(reach, server, ["source-file", "-"], REMOVAL_PATIENCE_MS, commands);
    return dead.length;
  } catch {
    return null;
  }
}
