import { setTimeout as sleep } from "node:timers/promises";
import { identityOf, signalProcess } from "./identity.ts";
import type { ProcessInfo, ProcessTable } from "./table.ts";
import { membersOf, type Tree } from "./tree.ts";

export interface KillOptions {
  /** The time between TERM and KILL. A function is asked again while waiting, so the time can be cut short. */
  graceMs: number | (() => number);
  /** Pids to leave alone. The calling process always is. */
  spare?: number[];
}

const KILL_PATIENCE_MS = 10_000;
const MAX_POLL_MS = 100;

/** TERM, the grace time, then KILL. Resolves once every process is gone, and throws if one cannot be ended. */
export async function killTree(table: ProcessTable, tree: Tree, options: KillOptions): Promise<void> {
  const spared = new Set([process.pid, ...(options.spare ?? [])]);
  const graceMs = (): number => (typeof options.graceMs === "number" ? options.graceMs : options.graceMs());
  let { roots } = tree;

  async function survivors(): Promise<ProcessInfo[]> {
    const members = membersOf({ mark: tree.mark, roots }, await table.list(), table.bootId());
    // One that was found only through its parent must not be lost when that parent ends.
    roots = members.map((member) => identityOf(table, member));
    return members.filter(({ pid }) => !spared.has(pid));
  }

  async function signalAll(targets: ProcessInfo[], signal: NodeJS.Signals): Promise<void> {
    await Promise.all(targets.map((target) => signalProcess(table, identityOf(table, target), signal)));
  }

  let left = await survivors();
  // Only once: what a TERM handler starts in order to tidy up has the grace time too.
  await signalAll(left, "SIGTERM");
  await signalAll(
    left.filter(({ stopped }) => stopped),
    "SIGCONT",
  );

  const termAt = performance.now();
  for (let pause = 2; left.length > 0; pause = Math.min(pause * 2, MAX_POLL_MS)) {
    const overdue = performance.now() - termAt - graceMs();
    if (overdue >= 0) await signalAll(left, "SIGKILL");
    await sleep(pause);
    left = await survivors();
    if (left.length > 0 && overdue > KILL_PATIENCE_MS) {
      throw new Error(`KILL does not end ${left.map(({ pid, name }) => `${name} (pid ${pid})`).join(", ")}`);
    }
  }
}
