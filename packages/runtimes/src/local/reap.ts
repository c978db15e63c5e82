import type { DataDir } from "@warden/base/data-dir";
import { findProcess, identityOf, killTree, type ProcessInfo, type ProcessTable } from "@warden/processes";
import { readClaim, readExit } from "@warden/run-folder";
import { findServer, isWedged, removeDeadPanes } from "@warden/tmux";
import { attemptOnDisk, folderlessAttempts, panesIn } from "./found-attempts.ts";
import { markOf, runOfMark } from "./names.ts";

export interface Reaped {
  panes: number;
  processes: number;
  /** Panes of the server that no run accounts for, and that were left alone. */
  strangers: number;
  /** Panes with no process that tmux had kept, and that were removed. Null if it does not answer. */
  dead_panes: number | null;
  /** The server's pid, if it is stopped. */
  stopped_server: number | null;
}

// So few may be someone's own windows, and cannot be what ails the server.
const FEW_STRANGERS = 10;

/**
 * Ends what is left of attempts that are over, by pid. The panes that belong to no run go too with `all`, or where
 * they have piled up in a wedged server.
 */
export async function reap(dataDir: DataDir, table: ProcessTable, all: boolean): Promise<Reaped> {
  const tmux = { dataDir, table, env: process.env };
  const processes = await table.list();
  const server = findServer(dataDir, processes);
  const panes = panesIn(dataDir, processes);
  const strangers = panes.filter(({ mark }) => runOfMark(mark) === null);
  const takesStrangers = all || (strangers.length > FEW_STRANGERS && (await isWedged(tmux)));

  const isOver = new Map<string | null, boolean>();
  for (const { pane, isWorking } of folderlessAttempts(dataDir, table, processes))
    isOver.set(pane.mark, !isWorking);
  for (const { mark } of processes)
    if (!isOver.has(mark)) isOver.set(mark, await hasEnded(dataDir, table, mark));

  const doomed = new Set(processes.filter(({ mark }) => isOver.get(mark)));
  for (const pane of takesStrangers ? strangers : [])
    if (await isStillStranger(table, pane)) doomed.add(pane);
  const roots = [...doomed].map((each) => identityOf(table, each));
  await killTree(table, { mark: null, roots }, { graceMs: 0 });
  return {
    panes: panes.filter((pane) => doomed.has(pane)).length,
    processes: doomed.size,
    strangers: takesStrangers ? 0 : strangers.length,
    dead_panes: await removeDeadPanes(tmux),
    stopped_server: server?.stopped ? server.pid : null,
  };
}

/** Only a folder here proves that a process outside the server is this installation's, and that its attempt is over. */
async function hasEnded(dataDir: DataDir, table: ProcessTable, mark: string | null): Promise<boolean> {
  const id = runOfMark(mark);
  const latest = id === null ? null : attemptOnDisk(dataDir, id);
  if (!latest) return false;
  if (markOf(latest) !== mark) return true;
  const claim = readClaim(latest.folder, table);
  if (claim.kind !== "taken") return claim.kind === "withdrawn";
  return readExit(latest.folder) !== null || !(await findProcess(table, claim.process));
}

/** A run's pane has no mark in its first moments. */
async function isStillStranger(table: ProcessTable, pane: ProcessInfo): Promise<boolean> {
  const now = await findProcess(table, identityOf(table, pane));
  return now !== null && runOfMark(now.mark) === null;
}
