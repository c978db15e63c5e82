export * from "./check-changes.ts";
export * from "./ledger.ts";
export * from "./notifier.ts";
