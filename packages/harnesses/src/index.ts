export type * from "./harness.ts";
export * from "./registry.ts";
