import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import { attemptFolder, runFolder } from "@warden/run-folder";
import type { Attempt } from "@warden/runtimes";
import type { RunRecord } from "./record.ts";

// Attempts are cached by record, because each scan asks for that of every active run, and a record never changes.
const attempts = new WeakMap<RunRecord, Attempt>();

export function attemptOf(dataDir: DataDir, record: RunRecord): Attempt {
  const attempt = attempts.get(record) ?? describeAttempt(dataDir, record);
  attempts.set(record, attempt);
  return attempt;
}

function describeAttempt(dataDir: DataDir, { id, attempt, internal }: RunRecord): Attempt {
  const folder = attemptFolder(runFolder(dataDir.runs, id), attempt);
  const hasStarted = internal.attemptStartedAt !== null;
  return { runId: id, folder, bootId: internal.bootId, process: internal.process, hasStarted };
}

export function workspaceOf(dataDir: DataDir, id: string): string {
  return path.join(dataDir.workspaces, id);
}

/** Where a closed run's home stays while a visit has it mounted, or while it may hold a worktree that is not saved. */
export function heldHomeOf(workspace: string): string {
  return `${workspace}.home`;
}
