import { createLocks } from "@warden/async";

/** One set of locks serves the whole process, since its keys name repositories and branches that any caller may change. */
export const withLock = createLocks();
