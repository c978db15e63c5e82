import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { assertSocketsArePrivate } from "@warden/base/data-dir";
import { type ProcessIdentity, signalProcess } from "@warden/processes";
import type { TmuxOptions } from "./options.ts";
import { tmuxError } from "./tmux-error.ts";

/** Has the server make its socket again if that was deleted. Starting another server instead would hide its panes. */
export async function ensureSocket(options: TmuxOptions, server: ProcessIdentity): Promise<void> {
  const { dataDir, timeoutMs } = options;
  const isThere = (): boolean =>
    fs.statSync(dataDir.tmuxSocket, { throwIfNoEntry: false })?.isSocket() ?? false;
  if (isThere()) return;
  await reclaimSocket(options, server);
  for (const deadline = Date.now() + timeoutMs; !isThere(); await sleep(10)) {
    if (Date.now() > deadline) {
      throw tmuxError(`the tmux server (pid ${server.pid}) has lost its socket, and does not make a new one`);
    }
  }
}

export async function reclaimSocket({ dataDir, table }: TmuxOptions, server: ProcessIdentity): Promise<void> {
  fs.mkdirSync(dataDir.sockets, { recursive: true, mode: 0o700 });
  assertSocketsArePrivate(dataDir);
  await signalProcess(table, server, "SIGUSR1");
}
