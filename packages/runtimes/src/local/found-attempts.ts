import type { DataDir } from "@warden/base/data-dir";
import type { ProcessInfo, ProcessTable } from "@warden/processes";
import { identityOf } from "@warden/processes";
import { attemptFolder, latestAttempt, runFolder } from "@warden/run-folder";
import { findServer, SENTINEL_MARK } from "@warden/tmux";
import type { Attempt } from "../runtime.ts";
import { attemptOfMark } from "./names.ts";

/** The run's latest attempt that has a folder. */
export function attemptOnDisk({ runs }: DataDir, runId: string): Attempt | null {
  const run = runFolder(runs, runId);
  const number = latestAttempt(run);
  return number === null ? null : { runId, folder: attemptFolder(run, number), bootId: null, process: null };
}

/** The top process of each pane but the sentinel. The server's other children, its pipes, have no terminal. */
export function panesIn(dataDir: DataDir, processes: ProcessInfo[]): ProcessInfo[] {
  const server = findServer(dataDir, processes);
  return processes.filter(
    ({ parent, hasTerminal, mark }) => parent === server?.pid && hasTerminal && mark !== SENTINEL_MARK,
  );
}

export interface Folderless {
  attempt: Attempt;
  pane: ProcessInfo;
  /** The launch script has a child for as long as the work lasts. */
  isWorking: boolean;
}

/** The attempts whose folder was archived or deleted. A pane in this installation's server proves them its own. */
export function folderlessAttempts(
  dataDir: DataDir,
  table: ProcessTable,
  processes: ProcessInfo[],
): Folderless[] {
  const parents = new Set(processes.map(({ parent }) => parent));
  return panesIn(dataDir, processes).flatMap((pane) => {
    const name = attemptOfMark(pane.mark);
    if (!name || attemptOnDisk(dataDir, name.runId)) return [];
    const folder = attemptFolder(runFolder(dataDir.runs, name.runId), name.number);
    const attempt = { runId: name.runId, folder, bootId: null, process: identityOf(table, pane) };
    return [{ attempt, pane, isWorking: parents.has(pane.pid) }];
  });
}
