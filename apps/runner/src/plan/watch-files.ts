import fs from "node:fs";
import path from "node:path";
import { messageOf } from "@warden/base";
import { digestOfFiles, type PlanProgress } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Failure } from "../process/supervisor.ts";
import { warn } from "../work/warn.ts";

export type Planning = Extract<PlanProgress, { stage: "planning" }>;
/** Is called once the planning process has ended, in whatever way. Null if the run may go on. */
type Compare = () => Promise<Failure | null>;

const CHANGED = "files changed while it was only to plan, as a hook or a tool of yours can do";
const MAX_LENT_ENTRIES = 100_000;

/** Notes the files before a plan is made. `workspace` leads to the run's own, and is null for a folder of the user's. */
export function watchFiles(attempt: Attempt, workspace: string | null, planning: Planning): Promise<Compare> {
  return workspace === null
    ? watchLentFolder(attempt, planning)
    : watchWorkspace(attempt, workspace, planning);
}

async function watchWorkspace(attempt: Attempt, workspace: string, planning: Planning): Promise<Compare> {
  const { task, journal, supervisor } = attempt;
  const hasChanged = await noteFiles(attempt, planning, path.resolve(task.cwd, workspace));
  return async () => {
    if (!(await hasChanged())) return null;
    const detail = `${CHANGED}; they are on its branch`;
    // A limit or a cancel takes the place of this failure.
    if (supervisor.isStopping || supervisor.isCancelled) warn(journal, detail);
    // This has a reason of its own, since `--keep-alive` would otherwise plan again on top of the changes.
    return { reason: "unapproved_changes", detail };
  };
}

/** Such a folder may be huge, and others may be writing to it, so a change is only warned of. */
async function watchLentFolder(attempt: Attempt, planning: Planning): Promise<Compare> {
  const { task, journal } = attempt;
  const giveUp = (error: unknown): void =>
    warn(journal, `warden cannot tell whether its folder changed while it planned: ${messageOf(error)}`);
  const hasChanged = await noteFiles(attempt, planning, task.cwd, MAX_LENT_ENTRIES).catch(giveUp);
  return async () => {
    if (hasChanged && (await hasChanged().catch(giveUp)))
      warn(journal, `${CHANGED}, or anyone else who works in ${task.cwd}`);
    return null;
  };
}

/** The digest is kept with the run, or a planning process that is killed would leave its changes unseen. */
async function noteFiles(
  { journal }: Attempt,
  planning: Planning,
  root: string,
  maxEntries?: number,
): Promise<() => Promise<boolean>> {
  // A workspace that was made anew, as in a new pod, has other times on the same files.
  const { ino, birthtimeMs } = fs.statSync(root);
  const folder = `${ino} ${birthtimeMs}`;
  const earlier = planning.before?.folder === folder ? planning.before.digest : null;
  const digest = earlier ?? (await digestOfFiles(root, maxEntries));
  journal.update({ plan: { ...planning, before: { folder, digest } } });
  return async () => (await digestOfFiles(root, maxEntries)) !== digest;
}
