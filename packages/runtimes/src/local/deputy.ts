import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { killTree, markFor, type ProcessTable, shellMark, systemTable } from "@warden/processes";
import { type DataDir, locateDataDir } from "@warden/protocol/data-dir";
import { loggedBytes } from "@warden/run-folder";
import { spawnClean } from "@warden/tmux";
import { observeAttempt } from "./observe.ts";
import { Rescue } from "./rescue.ts";
import { stopOffline } from "./stop-offline.ts";

interface DeputyOptions {
  dataDir: DataDir;
  table: ProcessTable;
  maxLogBytes: number;
  /** The argv that runs `deputyMain`. */
  program: string[];
}

// The pause lets launches that were on their way arrive, and spares a quick restart the cost of a Node process.
const AWAIT_DAEMON_END = 'read -r _; /bin/sleep 1; exec "$@"';
const POLL_MS = 1000;
const GRACE_MS = 500;

/**
 * Holds runs to the limit on their output while there is no daemon. A plain command has no runner that could.
 * Until the daemon ends it is only a shell that waits on a pipe.
 */
export class Deputy {
  private child: ChildProcess | null = null;

  constructor(private readonly options: DeputyOptions) {}

  /** Sees that one is waiting, and relieves that of an earlier daemon. */
  async appoint(): Promise<void> {
    if (this.child) return;
    const { dataDir, table, maxLogBytes, program } = this.options;
    const mark = markFor("deputy", dataDir.root);
    const script = `${shellMark(mark)}; ${AWAIT_DAEMON_END}`;
    const args = ["-c", script, "warden-deputy", ...program, dataDir.root, String(maxLogBytes)];
    const child = spawnClean("/bin/sh", args, {}, ["pipe", "ignore", "ignore"], { detached: true });
    this.child = child;
    const forget = (): void => {
      if (this.child === child) this.child = null;
    };
    child.on("error", forget).on("exit", forget);
    if (child.pid) await killTree(table, { mark, roots: [] }, { graceMs: 0, spare: [child.pid] });
  }

  dismiss(): void {
    this.child?.kill("SIGKILL");
  }
}

/** Ends when the last run does. It records nothing: the next daemon sees the size, and fails the run for it. */
export async function deputyMain([root, maxLogBytes]: string[]): Promise<void> {
  const table = systemTable();
  const attempts = new Set(await new Rescue(locateDataDir(root), table).living());
  for (; attempts.size > 0; await sleep(attempts.size > 0 ? POLL_MS : 0)) {
    for (const attempt of attempts) {
      const { kind } = await observeAttempt(table, attempt);
      if (kind === "gone") attempts.delete(attempt);
      else if (kind === "alive" && loggedBytes(attempt.folder.run) > Number(maxLogBytes))
        await stopOffline(table, attempt, { actor: null, graceMs: GRACE_MS }).catch(() => {});
    }
  }
}
