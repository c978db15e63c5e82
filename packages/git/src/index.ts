export { createClone, removeClone, sealClone } from "./clone/create.ts";
export { diffClone, saveClone } from "./clone/save.ts";
export type { Git } from "./command/git.ts";
export { connectForge, forgeCredential } from "./forge/connect.ts";
export { propose } from "./forge/propose.ts";
export { type ForgeHints, requireSite } from "./forge/site.ts";
export { fetchBranch, fetchCommit, findRemoteBranch, lacksRef, pushBranch } from "./remote/branches.ts";
export { hasMirror, refreshMirror, removeIdleMirror } from "./remote/mirror.ts";
export { findRemote, type Remote, remoteAt } from "./remote/remote.ts";
export { branchNamedBy, findNamedCommit, guessDefaultBranch, resolveBase } from "./repository/base.ts";
export { type BranchWork, changedSubmodules } from "./repository/changed-submodules.ts";
export { countCommits, findCommit, isAncestor } from "./repository/commits.ts";
export { findCommonDir, findRepository, type Repository, requireCommonDir } from "./repository/find.ts";
export { identityEnv } from "./repository/identity.ts";
export { inTurn } from "./repository/turns.ts";
export {
  dirtySubmodules,
  hasCheckout,
  hasUncommittedChanges,
  snapshotUncommitted,
} from "./repository/uncommitted.ts";
export { Diff } from "./review/diff.ts";
export { isMerged, mergeIntoCheckout } from "./review/merge.ts";
export { type SavedWork, saveWork } from "./save/save-work.ts";
export {
  checkedOutBranches,
  deleteBranch,
  findBranch,
  listRunBranches,
  moveBranch,
} from "./workspace/branch.ts";
export { branchNameFor } from "./workspace/branch-name.ts";
export { copyFiles, ignoringEnv, refuseCommittedCopies } from "./workspace/copied-files.ts";
export { createWorkspace } from "./workspace/create.ts";
export { removeWorkspace } from "./workspace/remove.ts";
export { checkOutSubmodules } from "./workspace/submodules.ts";
