export { connectForge, forgeCredential } from "./connect.ts";
export { propose } from "./propose.ts";
export { type ForgeHints, requireSite } from "./site.ts";
