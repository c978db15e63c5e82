import { badInput, isRepoUrl, publicRepo } from "@warden/base";
import { findNamedCommit, findRemote, lacksRef, remoteAt } from "@warden/git";
import type { Environment } from "@warden/protocol";

/** Refuses a base that would refuse each of the project's runs. One that cannot be looked for now is let through. */
export async function requireBase(source: string, base: string, env: Environment): Promise<void> {
  const isUrl = isRepoUrl(source);
  const git = { dir: isUrl ? "/" : source, env };
  if (!isUrl && (await findNamedCommit(git, base)) !== null) return;
  // A remote lists its branches and tags, and not its commits.
  if (isUrl && /^[\da-f]{4,64}$|[~^:@]/.test(base)) return;
  const remote = isUrl ? remoteAt(source) : await findRemote(git, "fetch");
  if (remote && !(await lacksRef(git, remote, base.replace(/^origin\//, "")))) return;
  throw badInput(
    `${JSON.stringify(base)} names no commit in ${publicRepo(source)}`,
    "give one of its branches, tags or commits with --base, or go back to its default branch with `--unset base`",
  );
}
