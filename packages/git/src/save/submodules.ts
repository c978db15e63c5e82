import path from "node:path";
import { WardenError } from "@warden/protocol";
import { ask, type Git, list, run } from "../command/git.ts";
import { entriesOf } from "../files.ts";

/** A submodule's commits live and die with the workspace, and no commit of the outer repository holds them. */
export async function refuseSubmoduleWork(
  staging: Git,
  base: string,
  workspace = staging.dir,
): Promise<void> {
  for (const folder of await gitlinksOf(staging)) {
    const dir = path.join(staging.dir, folder);
    if (!(await holdsWork({ dir, env: staging.env }, await gitlinkAt(staging, base, folder)))) continue;
    throw new WardenError(
      "git_failed",
      `the submodule ${folder} has changes that the run's branch cannot hold`,
      `commit and push them from ${path.join(workspace, folder)}, or copy them out`,
    );
  }
}

export async function gitlinksOf(git: Git): Promise<string[]> {
  const entries = await list(git, ["ls-files", "--stage", "-z"]);
  return entries
    .filter((entry) => entry.startsWith("160000 "))
    .map((entry) => entry.replace(/^[^\t]*\t/, ""));
}

/** Any other gitlink is a nested repository that somebody staged by accident. */
export async function isSubmodule(git: Git, base: string, folder: string): Promise<boolean> {
  if ((await gitlinkAt(git, base, folder)) !== null) return true;
  return (await declaredSubmodules(git)).some((submodule) => submodule.folder === folder);
}

export async function declaredSubmodules(git: Git): Promise<{ name: string; folder: string }[]> {
  const paths = await ask(git, ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"]);
  const entries = (paths ?? "").matchAll(/submodule\.([^\n]+)\.path\n([^\0]+)\0/g);
  return [...entries].map(([, name = "", folder = ""]) => ({ name, folder }));
}

export async function gitlinkAt(git: Git, commit: string, folder: string): Promise<string | null> {
  const entry = await run(git, ["--literal-pathspecs", "ls-tree", commit, "--", folder]);
  return /^160000 commit (\w+)/.exec(entry)?.[1] ?? null;
}

async function holdsWork(submodule: Git, commitAtBase: string | null): Promise<boolean> {
  const entries = await entriesOf(submodule.dir);
  // git does not see files that are written to a submodule that was never checked out.
  if (!entries.includes(".git")) return entries.length > 0;

  const git = { ...submodule, pinned: { GIT_DIR: path.join(submodule.dir, ".git") } };
  const status = ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"];
  if ((await run(git, status)) !== "") return true;
  const local = ["HEAD", "--branches", "--glob=refs/stash*"];
  const published = ["--remotes", ...(commitAtBase === null ? [] : [commitAtBase])];
  return (
    (await run(git, ["rev-list", "-1", "--ignore-missing", ...local, "--not", ...published, "--"])) !== ""
  );
}
