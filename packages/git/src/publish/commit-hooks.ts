import fs from "node:fs/promises";
import path from "node:path";
import { messageOf } from "@warden/base";
import { isWithin, unlessMissing } from "@warden/files";
import { DEADLINE_MS, withoutGitLocation } from "../command/git.ts";
import { spawnProgram } from "../command/spawn.ts";
import { readConfig } from "../repository/config.ts";
import { identityEnv } from "../repository/identity.ts";
import { openSource, type Source } from "../repository/source.ts";
import { hooksFolderOf, hooksInCheckout } from "../workspace/carried-config.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface HookTrial {
  /** All that the workspace has beyond this commit is shown to the hook as staged. */
  since(): Promise<string>;
  /** The messages that no hook has seen. */
  messages(): Promise<string[]>;
  /** Gives the command that runs `argv` in a sandbox, where the workspace is the current folder and `readOnly` can be read. */
  confine(argv: string[], readOnly: string[]): Promise<string[]>;
}

const STAGE = `rm -f .git/index.lock .git/HEAD.lock "./.git/$1.lock"
git update-ref "$1" "$2" && git symbolic-ref HEAD "$1" && git add --all || exit`;
const SCRIPTS = {
  "pre-commit": `${STAGE}\nexport GIT_INDEX_FILE=.git/index GIT_EDITOR=:; exec "$3"`,
  "commit-msg": 'cat > .git/COMMIT_EDITMSG && exec "$3" .git/COMMIT_EDITMSG',
};
const MAX_OUTPUT = 2000;

/** Whether `askCommitHooks` has any to ask. */
export async function hasCommitHooks(workspace: Workspace): Promise<boolean> {
  const { folder } = await findHooks(workspace);
  for (const name of Object.keys(SCRIPTS)) if (await isHook(path.join(folder, name))) return true;
  return false;
}

/**
 * Asks the user's hooks about a run's work, and gives their objection or null. It spoils the workspace, so that must have been
 * saved. A hook may run any file of a checkout, so for a sandbox's work it runs in a sandbox too.
 */
export async function askCommitHooks(workspace: Workspace, trial: HookTrial): Promise<string | null> {
  const { dir, branch, env, umask, isSandboxed } = workspace;
  const { source, folder } = await findHooks(workspace);
  // A worktree of format 1 shares its branch with the user's repository.
  if (!isSandboxed && !isWithin(await fs.realpath(dir), source.commonDir)) return null;

  for (const [name, script] of Object.entries(SCRIPTS)) {
    const hook = path.join(folder, name);
    if (!(await isHook(hook))) continue;
    const argv = [
      "/bin/sh",
      "-c",
      `exec 2>&1\n${script}`,
      "sh",
      `refs/heads/${branch}`,
      await trial.since(),
      hook,
    ];
    // Husky's hooks run the scripts in the folder above them.
    const [top] = hooksInCheckout(source, folder)?.split("/") ?? [];
    const shown = [
      top && top !== "." ? path.join(source.checkout ?? "", top) : hook,
      await fs.realpath(hook),
    ];
    for (const input of name === "commit-msg" ? await trial.messages() : [""])
      try {
        const inPlace = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', dir, ...argv];
        const { code, stdout, stderr } = await spawnProgram(
          isSandboxed ? await trial.confine(argv, shown) : inPlace,
          {
            what: `the hook ${hook}`,
            env: isSandboxed ? {} : { ...withoutGitLocation(env), ...(await identityEnv(dir, { env })) },
            input,
            encoding: "utf8",
            deadlineMs: DEADLINE_MS,
            umask,
            signal: undefined,
          },
        );
        const said = (stdout + stderr).trim().slice(-MAX_OUTPUT) || `exit code ${code}`;
        if (code !== 0) return `your ${name} hook refuses it: ${said}`;
      } catch (error) {
        return `your ${name} hook could not look at it: ${messageOf(error)}`;
      }
  }
  return null;
}

async function findHooks(workspace: Workspace): Promise<{ source: Source; folder: string }> {
  const { dir, repo, env, umask, isSandboxed } = workspace;
  const git = { dir: isSandboxed ? repo : dir, env, umask };
  const source = await openSource(git, workspace.findRemote);
  return { source, folder: hooksFolderOf(source, await readConfig(git)) };
}

async function isHook(file: string): Promise<boolean> {
  const stats = await unlessMissing(fs.stat(file));
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
}
