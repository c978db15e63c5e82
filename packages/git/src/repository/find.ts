import fs from "node:fs/promises";
import path from "node:path";
import { badInput, WardenError } from "@warden/base";
import { isDirectory } from "@warden/files";
import { attempt, type Git, type GitOptions, outputOf, run } from "../command/git.ts";

export interface Repository {
  /** The top of the checkout (a linked worktree's own), or a bare repository's folder. */
  root: string;
  /** Where the directory is below `root`; empty at the top and in a bare repository. */
  subdirectory: string;
}

/** Null only when `dir` is in no repository. A repository that git cannot read is an error. */
export async function findRepository(dir: string, options: Omit<Git, "dir">): Promise<Repository | null> {
  if (!(await isDirectory(dir))) {
    throw badInput(`${dir} is not a directory`, "check the path");
  }
  const found = await locate(dir, options);
  return found && { root: found.root, subdirectory: found.subdirectory };
}

/** The folder with the objects and branches of the repository at `repo`; null if that repository is gone. */
export async function findCommonDir(repo: string, { env }: GitOptions): Promise<string | null> {
  const found = (await isDirectory(repo)) ? await locate(repo, { env }) : null;
  // With its .git deleted, the folder would pass for a part of any repository above it.
  if (found === null || found.root !== (await fs.realpath(repo))) return null;
  const commonDir =
    found.commonDir ?? (await run({ dir: found.root, env }, ["rev-parse", "--git-common-dir"]));
  return fs.realpath(path.resolve(found.root, commonDir));
}

export async function requireCommonDir(repo: string, options: GitOptions): Promise<string> {
  const commonDir = await findCommonDir(repo, options);
  if (commonDir !== null) return commonDir;
  throw new WardenError(
    "git_failed",
    `there is no git repository at ${repo}`,
    "put the repository back if it was moved or deleted, then try again",
  );
}

/** In a checkout one call of git tells all, `commonDir` included, which is then relative to `dir`. */
async function locate(
  dir: string,
  { env, isSearching }: Omit<Git, "dir">,
): Promise<(Repository & { commonDir?: string }) | null> {
  const git: Git = { dir: await fs.realpath(dir), env, isSearching };
  // Only the last of these answers can hold a newline.
  const args = [
    "rev-parse",
    "--is-inside-work-tree",
    "--is-bare-repository",
    "--show-cdup",
    "--git-common-dir",
  ];
  const result = await attempt(git, args);
  if (result.stderr.includes("not a git repository (or any")) return null;
  if (/dubious ownership|unsafe repository/.test(result.stderr)) throw foreignOwner(result.stderr);

  const [inWorkTree, isBare, wayUp = "", ...commonDir] = outputOf(git, args, result).split("\n");
  if (inWorkTree === "true") {
    const root = path.resolve(git.dir, wayUp);
    return { root, subdirectory: path.relative(root, git.dir), commonDir: commonDir.join("\n") };
  }
  const gitDir = await run(git, ["rev-parse", "--absolute-git-dir"]);
  const isInDotGit = isBare === "false" && path.basename(gitDir) === ".git";
  return { root: isInDotGit ? path.dirname(gitDir) : gitDir, subdirectory: "" };
}

function foreignOwner(stderr: string): WardenError {
  const [cause] = stderr.split("\n");
  const command =
    /git config --global .*/.exec(stderr)?.[0] ?? "git config --global --add safe.directory PATH";
  return new WardenError(
    "git_failed",
    `git refuses a repository that another user owns: ${cause}`,
    `if you trust it, run \`${command}\``,
  );
}
