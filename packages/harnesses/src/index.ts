export type * from "./harness.ts";
export { SIGNAL_INDEX, SIGNALS_VARIABLE } from "./interactive/hook-script.ts";
export type * from "./interactive/interactive.ts";
export * from "./prices.ts";
export * from "./registry.ts";
