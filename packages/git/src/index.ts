export type { Environment, GitOptions } from "./command/git.ts";
export { resolveBase } from "./repository/base.ts";
export { findCommonDir, findRepository, type Repository } from "./repository/find.ts";
export { identityEnv } from "./repository/identity.ts";
export { hasUncommittedChanges, snapshotUncommitted } from "./repository/uncommitted.ts";
export { type SavedWork, saveWork } from "./save/save-work.ts";
export { branchNameFor } from "./workspace/branch-name.ts";
export { createWorkspace } from "./workspace/create.ts";
export { removeWorkspace } from "./workspace/remove.ts";
