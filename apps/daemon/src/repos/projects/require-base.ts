import { badInput, isRepoUrl, publicRepo } from "@warden/base";
import { findNamedCommit, findRemote, lacksRef, remoteAt } from "@warden/git";
import type { Environment } from "@warden/protocol";

/** A project's `--base` must exist locally or on the remote. It is accepted if that cannot be checked now. */
export async function requireBase(source: string, base: string, env: Environment): Promise<void> {
  const isUrl = isRepoUrl(source);
  const git = { dir: isUrl ? "/" : source, env };
  if (!isUrl && (await findNamedCommit(git, base)) !== null) return;
  // A commit cannot be checked, because a remote lists only its branches and tags.
  if (isUrl && /^[\da-f]{4,64}$|[~^:@]/.test(base)) return;
  const remote = isUrl ? remoteAt(source) : await findRemote(git, "fetch");
  if (remote && !(await lacksRef(git, remote, base.replace(/^origin\//, "")))) return;
  throw badInput(
    `${JSON.stringify(base)} names no commit in ${publicRepo(source)}`,
    "give one of its branches, tags or commits with --base, or go back to its default branch with `--unset base`",
  );
}
