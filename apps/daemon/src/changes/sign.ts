import { toWardenError, WardenError } from "@warden/base";
import { type Git, moveBranch, signCommits, wantsSigning } from "@warden/git";
import type { ChangeRecord } from "./record.ts";

/**
 * Where the user signs commits, signs those of the change that are not pushed yet, and gives its new tip. A sandbox has no key,
 * and saving must not depend on one.
 */
export async function signBranch(
  git: Git,
  change: ChangeRecord,
  head: string,
  from: string,
  others: string[] = [],
): Promise<string> {
  if (!(await wantsSigning(git))) return head;
  const known = [from, ...others, ...change.borrowed, change.pushed.commit ?? from];
  const signed = await signCommits(git, head, known).catch((error: unknown) => {
    throw new WardenError(
      "git_failed",
      `its commits could not be signed: ${toWardenError(error).message}`,
      "see that `git commit` can sign with no prompt",
    );
  });
  if (signed !== head) await moveBranch(git, change.branch, head, signed);
  return signed;
}

/** The same for a change that is stored, whose record then follows its branch. */
export function afterSigning(
  change: ChangeRecord,
  head: string,
  signed: string,
): Partial<ChangeRecord> | null {
  if (signed === head) return null;
  const { objection } = change;
  return {
    head: change.head === head ? signed : change.head,
    objection: objection?.commit === head ? { ...objection, commit: signed } : objection,
  };
}
