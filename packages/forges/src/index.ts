export { type Authored, type Comment, type Editor, isTrustedText } from "./comments.ts";
export { connectForge, forgeCredential, requireForge } from "./connect.ts";
export type { Forge, PullRequest } from "./forge.ts";
export { type IssueText, vouchedText } from "./issue-text.ts";
export { hasLabel, type Issue, type IssueEvent, isSameLabel } from "./issues.ts";
export { propose } from "./propose.ts";
export type { ForgeHints } from "./site.ts";
export { createTrust, type Trust } from "./trust.ts";
