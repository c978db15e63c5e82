import { badInput } from "@warden/base";
import { ask, attempt, type Git, type GitOptions, run } from "../command/git.ts";
import { findCommit } from "./commits.ts";

/** The commit that a run starts from: `ref`, by default HEAD. */
export async function resolveBase(
  repo: string,
  ref: string | undefined,
  { env }: GitOptions,
): Promise<string> {
  const git = { dir: repo, env };
  const commit = ref === undefined ? await findCommit(git, "HEAD") : await findNamedCommit(git, ref);
  if (commit !== null) return commit;

  if ((await run(git, ["rev-list", "--max-count=1", "--all"])) === "") {
    throw badInput(
      `the repository ${repo} has no commit yet`,
      "make one there, for example with `git commit --allow-empty -m init`",
    );
  }
  throw badInput(
    `${JSON.stringify(ref ?? "HEAD")} names no commit in ${repo}`,
    "give a branch, tag or commit as the base; `git branch --all` lists the branches",
  );
}

/** The branch that `ref`, by default HEAD, stands for, here or on a remote. Null for a tag or a commit. */
export async function branchNamedBy(git: Git, ref = "HEAD"): Promise<string | null> {
  if (ref.startsWith("-")) return null;
  const { stdout } = await attempt(git, ["rev-parse", "--verify", "--quiet", "--symbolic-full-name", ref]);
  return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(stdout)?.[1] ?? null;
}

/** As far as can be told without asking a remote. Null where only HEAD is left to go by. */
export async function guessDefaultBranch(git: Git): Promise<string | null> {
  const ofRemote = await branchNamedBy(git, "refs/remotes/origin/HEAD");
  for (const branch of [ofRemote, await ask(git, ["config", "init.defaultBranch"]), "main", "master"]) {
    if (branch !== null && (await findCommit(git, `refs/heads/${branch}`)) !== null) return branch;
  }
  return null;
}

export async function findNamedCommit(git: Git, ref: string): Promise<string | null> {
  // git would read these as an option or an exclusion, and no ref can have such a name.
  if (/^[-^]|\0/.test(ref)) return null;
  // Two steps, since a suffix would become part of a search such as ":/fix".
  const { code, stdout } = await attempt(git, ["rev-parse", "--verify", "--quiet", ref]);
  return code === 0 ? findCommit(git, stdout.trim()) : null;
}
