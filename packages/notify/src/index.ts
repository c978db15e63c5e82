export * from "./check-changes.ts";
export * from "./ledger.ts";
export * from "./notifier.ts";
export { tryTargets } from "./targets.ts";
