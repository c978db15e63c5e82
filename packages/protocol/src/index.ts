// Modules that load zod are dropped from a bundle that takes only their types, which keeps the CLI quick.
export * from "./address.ts";
export * from "./closest.ts";
export * from "./decode-text.ts";
export * from "./endpoints.ts";
export * from "./errors.ts";
export * from "./explain-issue.ts";
export type { Environment } from "./fields.ts";
export * from "./health.ts";
export * from "./limits.ts";
export * from "./requests.ts";
export * from "./routes.ts";
export * from "./run.ts";
export * from "./states.ts";
export * from "./store-reports.ts";
export * from "./text.ts";
export * from "./units.ts";
export * from "./version.ts";
