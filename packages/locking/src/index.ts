export { type AuditEntry, appendAudit } from "./audit.ts";
export { assertLocalFilesystem } from "./filesystem.ts";
export { type Lock, tryLockFolder } from "./flock.ts";
export { acquireOwnership, findOwner, type Owner, ownedError } from "./ownership.ts";
export { lockStoreFolder } from "./store-folder.ts";
