import { ask, configEnv, type Git, run } from "../command/git.ts";
import { identityOf } from "./identity.ts";

/** Null when the revision names no commit. */
export function findCommit(git: Git, revision: string): Promise<string | null> {
  return ask(git, ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]);
}

export function treeOf(git: Git, commit: string): Promise<string> {
  return run(git, ["rev-parse", "--verify", `${commit}^{tree}`]);
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await ask(git, ["merge-base", "--is-ancestor", ancestor, descendant])) !== null;
}

export async function countCommits(git: Git, base: string, head: string): Promise<number> {
  return Number(await run(git, ["rev-list", "--count", `${base}..${head}`, "--"]));
}

/** Makes a commit that no ref points to. It needs no identity, hook or signing key of the user's. */
export async function commitTree(
  git: Git,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  const env = { ...git.env, ...configEnv(git.env, Object.entries(await identityOf(git))) };
  const args = ["commit-tree", "--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), tree];
  return run({ ...git, env }, args, `${message.replaceAll("\0", "").trim()}\n`);
}
