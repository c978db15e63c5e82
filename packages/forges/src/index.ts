export { type Authored, type Comment, type Editor, isTrustedText } from "./comments.ts";
export { connectForge, forgeCredential, requireForge } from "./connect.ts";
export type { Forge, PullRequest } from "./forge.ts";
export { propose } from "./propose.ts";
export type { ForgeHints } from "./site.ts";
export { createTrust, type Trust } from "./trust.ts";
