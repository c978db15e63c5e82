export { type Environment, type Git, withoutGitLocation } from "./command/git.ts";
export { describeUsersOwn, findBorrowed } from "./publish/borrowed.ts";
export { askCommitHooks, type HookTrial, hasCommitHooks, type Unpushed } from "./publish/commit-hooks.ts";
export { findLeaks, type Leak } from "./publish/leaks.ts";
export { findOverwritten } from "./publish/lease.ts";
export { pushBranch } from "./publish/push.ts";
export { type RemoteCommits, readRemote } from "./publish/remote-commits.ts";
export { findUnfiltered } from "./publish/unfiltered.ts";
export { fetchBranch, fetchCommit, findRemoteBranch, lacksRef } from "./remote/branches.ts";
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
export { findSshHost } from "./remote/ssh-host.ts";
export { branchNamedBy, findNamedCommit, guessDefaultBranch, resolveBase } from "./repository/base.ts";
export { type BranchWork, changedSubmodules } from "./repository/changed-submodules.ts";
export {
  type Commit,
  countCommits,
  findCommit,
  findCommits,
  findForkPoint,
  findUnreachable,
  isAncestor,
  listCommits,
} from "./repository/commits.ts";
export { readCommittedFile } from "./repository/committed-file.ts";
export { findCommonDir, findRepository, type Repository, requireCommonDir } from "./repository/find.ts";
export { identityEnv } from "./repository/identity.ts";
export { withLock } from "./repository/locks.ts";
export { signCommits, wantsSigning } from "./repository/signing.ts";
export { openSource } from "./repository/source.ts";
export {
  dirtySubmodules,
  findSnapshot,
  hasCheckout,
  hasUncommittedChanges,
  snapshotUncommitted,
} from "./repository/uncommitted.ts";
export { advanceBranch, listAdvances } from "./review/advance-branch.ts";
export { stampOfRunBranches } from "./review/branch-stamp.ts";
export { makeCandidate } from "./review/candidate.ts";
export { type Diff, withCommitDiff } from "./review/diff.ts";
export { mergeIntoCheckout } from "./review/merge.ts";
export { mergeAll } from "./review/merge-all.ts";
export { joinCommits, mergeTree, withoutKeeping } from "./review/merge-trees.ts";
export { compareWithTarget, findConflictsBetween, findTips, type Standing } from "./review/standing.ts";
export { surveyBranches } from "./review/survey.ts";
export { withWorkspaceDiff } from "./review/workspace-diff.ts";
export { gatherWorktrees } from "./sandbox/gather-worktrees.ts";
export { copyUntrustedFolder } from "./sandbox/untrusted.ts";
export type { EarlierSave } from "./save/build-on-taken.ts";
export type { FileChange } from "./save/checkout.ts";
export { joinLaterWork } from "./save/join-later-work.ts";
export { deleteRefs, keepAside, listKept, visitRefOf } from "./save/kept.ts";
export { inspectAfterRestart } from "./save/power-cut.ts";
export { saveSoFar, type WorkSoFar } from "./save/save-so-far.ts";
export { type SavedWork, saveWork, type UncommittedFiles } from "./save/save-work.ts";
export {
  checkedOutBranches,
  deleteBranch,
  findBranch,
  listRunBranches,
  moveBranch,
} from "./workspace/branch.ts";
export { branchNameFor } from "./workspace/branch-name.ts";
export { type Contents, createWorkspace } from "./workspace/create.ts";
export { exportCommit, importBranch } from "./workspace/exchange.ts";
export { removeWorkspace } from "./workspace/remove.ts";
export type { UnfinishedRebase } from "./workspace/resume-rebase.ts";
export { mergeHere, packCommits, unpackCommits } from "./workspace/take-commits.ts";
export type { Workspace } from "./workspace/workspace.ts";
