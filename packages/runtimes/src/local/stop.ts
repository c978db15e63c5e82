import { setTimeout as sleep } from "node:timers/promises";
import { findProcess, killTree, type ProcessIdentity, type ProcessTable } from "@warden/processes";
import { readClaim, readExit, requestStop } from "@warden/run-folder";
import type { Attempt, StopOptions } from "../runtime.ts";
import { treeOf } from "./names.ts";
import { startOf } from "./observe.ts";

const EXIT_STATUS_PATIENCE_MS = 250;

/** Needs no tmux. The top process goes last, so that it can write the exit status. */
export async function stopAttempt(
  table: ProcessTable,
  attempt: Attempt,
  options: StopOptions,
): Promise<void> {
  const { actor, graceMs } = options;
  const top = startOf(attempt, readClaim(attempt.folder, table))?.process;
  const tree = treeOf(attempt, top);
  if (actor !== null) requestStop(attempt.folder, actor);

  if (!top || !(await findProcess(table, top))) return killTree(table, tree, { graceMs });
  // A top process that keeps making children must not be spared for ever. The last kill reports what is left.
  const killTheRest = (): Promise<void> =>
    killTree(table, tree, { graceMs, spare: [top.pid] }).catch(() => {});
  await killTheRest();
  if (!(await awaitExit(table, attempt, top))) {
    // The work had not been forked yet when the signals went out.
    await killTheRest();
    await awaitExit(table, attempt, top);
  }
  await killTree(table, tree, { graceMs: 0 });
}

async function awaitExit(table: ProcessTable, { folder }: Attempt, top: ProcessIdentity): Promise<boolean> {
  for (const deadline = Date.now() + EXIT_STATUS_PATIENCE_MS; Date.now() < deadline; await sleep(5)) {
    if (readExit(folder) || !(await findProcess(table, top))) return true;
  }
  return false;
}
