export { appendAudit } from "./audit.ts";
export { assertLocalFilesystem } from "./filesystem.ts";
export { type Lock, tryLockFolder } from "./flock.ts";
export { acquireOwnership, findOwner, ownedError } from "./ownership.ts";
export { lockStoreFolder } from "./store-folder.ts";
