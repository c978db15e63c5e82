export type { Environment, Git } from "./command/git.ts";
export { fetchBranch, fetchCommit, findRemoteBranch, lacksRef, pushBranch } from "./remote/branches.ts";
export { hasMirror, refreshMirror, removeIdleMirror } from "./remote/mirror.ts";
export {
  type Credential,
  findRemote,
  hide,
  type Remote,
  remoteAt,
  sharingCredential,
  tokenOf,
} from "./remote/remote.ts";
export { branchNamedBy, findNamedCommit, guessDefaultBranch, resolveBase } from "./repository/base.ts";
export { type BranchWork, changedSubmodules } from "./repository/changed-submodules.ts";
export { countCommits, findCommit, isAncestor } from "./repository/commits.ts";
export { findCommonDir, findRepository, type Repository, requireCommonDir } from "./repository/find.ts";
export { identityEnv } from "./repository/identity.ts";
export { withLock } from "./repository/locks.ts";
export { openSource } from "./repository/source.ts";
export {
  dirtySubmodules,
  hasCheckout,
  hasUncommittedChanges,
  snapshotUncommitted,
} from "./repository/uncommitted.ts";
export { type Diff, withCommitDiff } from "./review/diff.ts";
export { isMerged, mergeIntoCheckout } from "./review/merge.ts";
export { withWorkspaceDiff } from "./review/workspace-diff.ts";
export { deleteRefs, listKept } from "./save/kept.ts";
export { inspectAfterRestart } from "./save/power-cut.ts";
export { type SavedWork, saveWork, type UncommittedFiles } from "./save/save-work.ts";
export {
  checkedOutBranches,
  deleteBranch,
  findBranch,
  listRunBranches,
  moveBranch,
} from "./workspace/branch.ts";
export { branchNameFor } from "./workspace/branch-name.ts";
export { refuseCommittedCopies } from "./workspace/copied-files.ts";
export { type Contents, createWorkspace } from "./workspace/create.ts";
export { exportCommit, importBranch } from "./workspace/exchange.ts";
export { removeWorkspace } from "./workspace/remove.ts";
export type { UnfinishedRebase } from "./workspace/resume-rebase.ts";
export type { Workspace } from "./workspace/workspace.ts";
