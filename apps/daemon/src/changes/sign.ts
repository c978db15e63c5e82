import { toWardenError, WardenError } from "@warden/base";
import { fetchBranch, type Git, moveBranch, signCommits, wantsSigning } from "@warden/git";
import type { RepositoryUse } from "../repos/workspaces/repositories.ts";
import type { ChangeRecord } from "./record.ts";
import type { ChangeServices } from "./services.ts";

interface Unsigned {
  git: Git;
  use: RepositoryUse;
  head: string;
  /** Commits of the target, which stay as they are. */
  known: string[];
}

/**
 * Where the user signs commits, signs those of the change that no one else has, and gives its new tip. A sandbox has no key, and
 * saving must not depend on one.
 */
export async function signBranch(
  { changes, repositories }: Pick<ChangeServices, "changes" | "repositories">,
  change: ChangeRecord,
  { git, use, head, known }: Unsigned,
): Promise<string> {
  if (!(await wantsSigning(git))) return head;
  const { id, branch, borrowed, pushed } = change;
  const sign = async (): Promise<string> => {
    const remote = pushed.commit === null ? null : await repositories.remoteOf(use, "push");
    const theirs = remote && (await fetchBranch(git, remote, branch));
    return signCommits(git, head, [...known, ...borrowed, pushed.commit ?? [], theirs?.commit ?? []].flat());
  };
  const signed = await sign().catch((error: unknown) => {
    throw new WardenError(
      "git_failed",
      `its commits could not be signed: ${toWardenError(error).message}`,
      "see that `git commit` can sign with no prompt",
    );
  });
  if (signed === head) return head;
  await moveBranch(git, branch, head, signed);
  await changes.update(id, (current) => (current.head === head ? { head: signed } : null));
  return signed;
}
