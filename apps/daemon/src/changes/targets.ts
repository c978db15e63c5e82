import { findTips, type Git, guessDefaultBranch } from "@warden/git";

export interface Target {
  branch: string | null;
  /** Its commit here and as last fetched from each remote, by names such as `main` and `origin/main`. The user's own comes first. */
  tips: Map<string, string>;
}

/** The branch that a change is for. If it has none, or that was deleted, it is the default branch. */
export async function findTarget(git: Git, wanted: string | null): Promise<Target> {
  const own = wanted === null ? null : await findTips(git, wanted);
  if (own?.size) return { branch: wanted, tips: own };
  const branch = await guessDefaultBranch(git);
  return branch === null
    ? { branch: wanted, tips: new Map() }
    : { branch, tips: await findTips(git, branch) };
}
