import type { UnfinishedRebase } from "@warden/git";

/** What the runs on a branch have left for the next one's workspace. */
export interface BranchState {
  /** The commit that was last saved. The user may have added to the branch since. */
  head: string | null;
  /** The run that saved it, which has the ignored files. */
  savedBy: string | null;
  /** The paths that were copied into any of their workspaces. */
  copied: string[];
  /** The files that are left in conflict. */
  conflicts: string[];
  /** The commit that warden last pushed. */
  pushed: { commit: string | null };
  /** Set while it is in a landing queue. With `push`, the remote's target counts there. */
  landing?: { push: boolean } | null;
  rebase: UnfinishedRebase | null;
}
