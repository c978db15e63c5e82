export { commandFor } from "./command-for.ts";
export type { Progress } from "./progress.ts";
export { assertMayRepair, backupParentOf, REPAIR_ACTION } from "./repair/access.ts";
export { repairStore } from "./repair/repair-store.ts";
export { reportOf } from "./report.ts";
export { scrubStore } from "./scrub/scrub-store.ts";
export { verifierMain } from "./verifier/main.ts";
export { verifyStore } from "./verify-store.ts";
