export type * from "./harness.ts";
export * from "./prices.ts";
export * from "./registry.ts";
