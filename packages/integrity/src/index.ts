export { commandFor } from "./command-for.ts";
export type { Progress } from "./progress.ts";
export { assertMayRepair, backupParentOf, REPAIR_ACTION } from "./repair/access.ts";
export { type RepairOptions, repairStore } from "./repair/repair-store.ts";
export { reportOf } from "./report.ts";
export { scrubStore } from "./scrub/scrub-store.ts";
export { verifierMain } from "./verifier/main.ts";
export { type VerifyOptions, verifyStore } from "./verify-store.ts";
