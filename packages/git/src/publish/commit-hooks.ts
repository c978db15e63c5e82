import fs from "node:fs/promises";
import path from "node:path";
import { messageOf } from "@warden/base";
import { isWithin, statsIn, unlessMissing } from "@warden/files";
import { DEADLINE_MS, type Git, withoutGitLocation } from "../command/git.ts";
import { spawnProgram } from "../command/spawn.ts";
import { changedSubmodules } from "../repository/changed-submodules.ts";
import { readMessages } from "../repository/commits.ts";
import { readConfig } from "../repository/config.ts";
import { identityEnv } from "../repository/identity.ts";
import { openSource, type Source } from "../repository/source.ts";
import { declaredSubmodules } from "../repository/submodules.ts";
import { hooksFolderOf, hooksInCheckout } from "../workspace/carried-config.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The work that the hooks are to see. */
export interface Unpushed {
  /** All that the workspace has beyond this commit is shown to the hook as staged. */
  since(): Promise<string>;
  head: string;
}

export interface HookTrial extends Unpushed {
  /** Whether no hook has seen this message of a commit. */
  isUnseen(message: string): boolean;
  /** Gives the command that runs `argv` in a sandbox, where the workspace is the current folder and `readOnly` can be read. */
  confine(argv: string[], readOnly: string[]): Promise<string[]>;
}

/** The workspace's own repository, or a submodule in which the run has worked. */
interface Hooked extends Unpushed {
  /** From the top of the workspace, and empty for that itself. */
  inside: string;
  /** Has the saved commits. */
  git: Git;
  /** Has the hooks, in `folder`. */
  source: Source;
  folder: string;
}

// Otherwise git would act on the repository above the folder, or on any that its `.git` names.
const ENTER = `cd "./$4" || exit
test -z "$4" || { test -d .git && test ! -L .git; } || { echo "$4 has no .git folder of its own"; exit 1; }`;
const STAGE = `rm -f .git/index.lock .git/HEAD.lock "./.git/$1.lock"
git update-ref "$1" "$2" && git symbolic-ref HEAD "$1" && git add --all || exit`;
const SCRIPTS = {
  "pre-commit": `${STAGE}\nexport GIT_INDEX_FILE=.git/index GIT_EDITOR=:; exec "$3"`,
  "commit-msg": 'cat > .git/COMMIT_EDITMSG && exec "$3" .git/COMMIT_EDITMSG',
};
const MAX_OUTPUT = 2000;
const MAX_MESSAGES = 50;

/** Whether `askCommitHooks` has any to ask. */
export async function hasCommitHooks(workspace: Workspace, work: Unpushed): Promise<boolean> {
  for (const { folder } of [await findOwn(workspace, work), ...(await findSubmodules(workspace, work))])
    for (const name of Object.keys(SCRIPTS)) if (await isHook(path.join(folder, name))) return true;
  return false;
}

/**
 * Asks the user's hooks about a run's work, and gives their objection or null. It spoils the workspace, so that must have been
 * saved. A hook may run any file of a checkout, so for a sandbox's work it runs in a sandbox too.
 */
export async function askCommitHooks(workspace: Workspace, trial: HookTrial): Promise<string | null> {
  const own = await findOwn(workspace, trial);
  // A worktree of format 1 shares its branch with the user's repository.
  if (!workspace.isSandboxed && !isWithin(await fs.realpath(workspace.dir), own.source.commonDir))
    return null;
  // The submodules come last, since their trial moves their heads, which the outer hook would see as staged.
  for (const hooked of [own, ...(await findSubmodules(workspace, trial))]) {
    const objection = await askHooksOf(workspace, hooked, trial);
    if (objection !== null) return objection;
  }
  return null;
}

async function askHooksOf(
  { dir, branch, env, umask, isSandboxed }: Workspace,
  { inside, git, source, folder, since, head }: Hooked,
  trial: HookTrial,
): Promise<string | null> {
  const messages = async (): Promise<string[]> =>
    (await readMessages(git, await since(), head, MAX_MESSAGES)).filter(trial.isUnseen);
  for (const [name, script] of Object.entries(SCRIPTS)) {
    const hook = path.join(folder, name);
    if (!(await isHook(hook))) continue;
    const argv = [
      "/bin/sh",
      "-c",
      `exec 2>&1\n${ENTER}\n${script}`,
      "sh",
      `refs/heads/${branch}`,
      await since(),
      hook,
      inside,
    ];
    const named = `your ${name} hook${inside && ` in ${inside}`}`;
    // Husky's hooks run the scripts in the folder above them.
    const [top] = hooksInCheckout(source, folder)?.split("/") ?? [];
    const shown = [
      top && top !== "." ? path.join(source.checkout ?? "", top) : hook,
      await fs.realpath(hook),
    ];
    for (const input of name === "commit-msg" ? await messages() : [""])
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
        if (code !== 0) return `${named} refuses it: ${said}`;
      } catch (error) {
        return `${named} could not look at it: ${messageOf(error)}`;
      }
  }
  return null;
}

async function findOwn(workspace: Workspace, { since, head }: Unpushed): Promise<Hooked> {
  const { dir, repo, env, umask, isSandboxed } = workspace;
  const git = { dir: repo, env, umask };
  const source = await openSource(isSandboxed ? git : { ...git, dir }, workspace.findRemote);
  return {
    inside: "",
    git,
    source,
    folder: hooksFolderOf(source, await readConfig(source.git)),
    since,
    head,
  };
}

/** Each comes before those inside it. Their hooks are those of the user's own copy, or of warden's mirror. */
async function findSubmodules(workspace: Workspace, { since, head }: Unpushed): Promise<Hooked[]> {
  const { dir, repo, branch, env, umask, mirrorOf } = workspace;
  const git = { dir: repo, env, umask };
  if (!statsIn(dir)(".gitmodules") && (await declaredSubmodules(git, workspace.base)).length === 0) return [];
  const outer = await openSource(git, workspace.findRemote);
  const work = { source: outer, branch, base: await since(), commit: head, copied: [] };
  const found: Hooked[] = [];
  for (const { folder: inside, source, base, commit } of await changedSubmodules(work, mirrorOf)) {
    const folder = hooksFolderOf(source, await readConfig(source.git));
    found.unshift({ inside, git: source.git, source, folder, since: async () => base, head: commit });
  }
  return found;
}

async function isHook(file: string): Promise<boolean> {
  const stats = await unlessMissing(fs.stat(file));
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
}
