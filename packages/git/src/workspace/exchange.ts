import path from "node:path";
import { exists, raw } from "@warden/files";
import { attempt, pin } from "../command/git.ts";
import { withLock } from "../repository/locks.ts";
import { openCheckout } from "../save/open-repository.ts";
import { withReading } from "../save/reading.ts";
import { transfer } from "../save/transfer.ts";
import { readManifest, writeManifest } from "./manifest.ts";
import { isPartial } from "./partial.ts";
import type { Workspace } from "./workspace.ts";

// How a local run that is still at work and the runs that it dispatches see each other's commits.

/** Copies a commit of the workspace into its source, so that another run can start from it. No ref names it there. */
export function exportCommit(workspace: Workspace, commit: string): Promise<void> {
  return withLock(workspace.dir, () =>
    withReading(workspace, {}, async (reading) => {
      const repository = await openCheckout(reading, "");
      if (repository) await transfer(reading, repository, reading.source, [commit]);
    }),
  );
}

/**
 * Gives the workspace a branch of its source. One of that name that the run has moved itself stays as it is. `aside` is where the
 * workspace may have been moved to, while a copy has its place.
 */
export function importBranch(
  { dir, env, umask, isSandboxed }: Workspace,
  branch: string,
  commit: string,
  aside: string[] = [],
): Promise<void> {
  return withLock(dir, async () => {
    const manifest =
      isSandboxed || (await isPartial(dir)) || !(await exists(dir)) ? null : await readManifest({ dir });
    const refs = manifest?.repositories[0]?.refs;
    if (!manifest || !refs) return;
    const ref = `refs/heads/${branch}`;
    for (const each of [...aside, dir]) {
      const git = pin({ dir: each, env, umask }, { GIT_DIR: path.join(each, ".git") });
      await attempt(git, ["update-ref", "-m", "warden", ref, commit, refs[raw(ref)] ?? ""]);
    }
    // As a ref that it was given, it is not taken for the run's own work.
    refs[raw(ref)] = commit;
    await writeManifest({ dir }, manifest);
  });
}
