export * from "./archive-day.ts";
export * from "./archived-runs.ts";
export * from "./bundles.ts";
export * from "./run-files.ts";
