import path from "node:path";
import { setDeadline } from "@warden/async";
import { formatDuration, messageOf, plainLine } from "@warden/base";
import { grantAccess, type RawPath, textOf } from "@warden/files";
import { type Check, LIMITS } from "@warden/protocol";
import {
  type CheckProgress,
  type CheckTask,
  digestForCheck,
  INSIDE,
  type Mount,
  restoreWorkspace,
  swapInCopy,
} from "@warden/run-folder";
import { type Attempt, inFolder } from "../attempt.ts";
import type { Exit } from "../process/launch.ts";
import { OutputTail } from "../record/output-tail.ts";
import { launchIntoLog } from "../work/command.ts";
import { makeScratch, removeScratch } from "../work/scratch.ts";
import { findIgnoredWork, removeIgnored } from "./ignored-files.ts";

export interface Finding extends Pick<Check, "status" | "exit_code"> {
  /** It follows "the check", as in "failed: it exited with code 1". */
  description: string;
  /** The end of it, with no secret and no escape code. */
  output: string;
  /** Names the ignored files that the work made and the check did not see. Null if there were none. */
  leftOut: string | null;
}

type OnCopied = (checked: CheckProgress["checked"]) => void;

/** What `sh` exits with when it cannot execute a program, or cannot find it. */
const NOT_RUN = [126, 127];
const MAX_NAMED = 20;

/** Runs the check once, on a copy of the workspace, and leaves no file or process of it. */
export async function runCheck(attempt: Attempt, check: CheckTask, onCopied: OnCopied): Promise<Finding> {
  const { journal, supervisor } = attempt;
  const tail = new OutputTail(journal);
  const keepTail = (bytes: Buffer): void => tail.add(bytes);

  // What the work left running could write to the workspace after it was copied.
  await supervisor.sweep();
  supervisor.goOn();
  const cancelDeadline = watchDeadline(attempt, check);
  let leftOut: string | null = null;
  const ended = await makeCopy(attempt, check, onCopied)
    .then(({ copy, removed }) => {
      leftOut = nameFiles(removed);
      if (leftOut !== null)
        journal.announce(`the check does not see these files, which git ignores: ${leftOut}`);
      return runInCopy(attempt, check, copy, keepTail);
    })
    .catch(messageOf)
    .finally(cancelDeadline);
  const found = judge(attempt, ended);
  // A cancel gives the check's processes a grace time, after which the daemon puts the workspace back.
  if (!supervisor.isCancelled) {
    await supervisor.sweep();
    await restoreWorkspace(check.cwd);
    await removeScratch(attempt);
  }
  return { ...found, leftOut, output: tail.last(LIMITS.checkOutputCharacters) };
}

/** The commit will lack the ignored files that the work made, so the copy lacks them too. */
async function makeCopy(
  attempt: Attempt,
  check: CheckTask,
  onCopied: OnCopied,
): Promise<{ copy: string; removed: RawPath[] }> {
  const { cwd } = check;
  makeScratch(attempt);
  async function make(): ReturnType<typeof makeCopy> {
    const ignored = await findIgnoredWork(attempt, check);
    requireGoing(attempt);
    onCopied({ dir: cwd, digest: await digestForCheck(attempt.folder, cwd) });
    requireGoing(attempt);
    const copy = await swapInCopy(cwd);
    return { copy, removed: await removeIgnored(copy, ignored) };
  }
  requireGoing(attempt);
  return make().catch(async () => {
    requireGoing(attempt);
    // Work that its maker has made unreadable is still work.
    await restoreWorkspace(cwd);
    await grantAccess(cwd);
    return make();
  });
}

function nameFiles(files: RawPath[]): string | null {
  if (files.length === 0) return null;
  const more = files.length > MAX_NAMED ? `, and ${files.length - MAX_NAMED} more` : "";
  return plainLine(files.slice(0, MAX_NAMED).map(textOf).join(", ")) + more;
}

async function runInCopy(
  attempt: Attempt,
  { command, cwd }: CheckTask,
  copied: string,
  onOutput: (bytes: Buffer) => void,
): Promise<Exit> {
  const { folder, supervisor } = attempt;
  requireGoing(attempt);
  const options = { pipe: folder.checkPipe, onOutput, isApart: true };
  const { exited } = await launchIntoLog(inCopy(attempt, cwd, copied), ["/bin/sh", "-c", command], options);
  // A sweep that ended while it was being started has missed it.
  if (supervisor.limitReached) void supervisor.sweep();
  const exit = await exited;
  await supervisor.awaitOwnSignal(exit.code);
  return exit;
}

/**
 * A sandbox finds the copy in the workspace's place, wherever it is on the host. Its temporary folders are empty, since the
 * commit will lack what the work has put there.
 */
function inCopy(attempt: Attempt, workspace: string, copy: string): Attempt {
  const { task } = attempt;
  if (!task.box) return inFolder(attempt, copy);
  const { mounts, lasting = [] } = task.box;
  const moved = <Each extends Mount>(mount: Each): Each =>
    mount.kind === "write" && mount.target === INSIDE.clone
      ? { ...mount, source: path.join(mount.source, path.relative(workspace, copy)) }
      : mount;
  const box = { ...task.box, mounts: mounts.filter(({ target }) => !lasting.includes(target)).map(moved) };
  return inFolder({ ...attempt, task: { ...task, box } }, workspace);
}

function requireGoing({ supervisor }: Attempt): void {
  if (supervisor.isStopping || supervisor.isCancelled) throw new Error("the run was being stopped");
}

function watchDeadline({ supervisor }: Attempt, { timeoutMs }: CheckTask): () => void {
  if (timeoutMs === null) return () => {};
  const detail = `its check was stopped after ${formatDuration(timeoutMs)} (check_timeout); give the run a --timeout if it needs longer`;
  return setDeadline(timeoutMs, () => supervisor.stop({ reason: "check_failed", detail }));
}

/** `ended` is text if the check never began. One that was stopped has not passed, whatever it exited with. */
function judge({ supervisor }: Attempt, ended: Exit | string): Omit<Finding, "output" | "leftOut"> {
  if (supervisor.limitReached)
    return { status: "error", exit_code: null, description: "did not run to its end" };
  if (typeof ended === "string")
    return { status: "error", exit_code: null, description: `could not run: ${ended}` };
  const { code, description } = ended;
  if (code === 0) return { status: "passed", exit_code: code, description: "passed" };
  if (!NOT_RUN.includes(code))
    return { status: "failed", exit_code: code, description: `failed: it ${description}` };
  const why = `it ${description}, as when a program is missing or not executable`;
  return { status: "error", exit_code: code, description: `could not run: ${why}` };
}
