export { promptBlocked } from "./common/endings.ts";
export { SIGNAL_INDEX, SIGNALS_VARIABLE } from "./common/hook-script.ts";
export type * from "./harness.ts";
export type * from "./interactive.ts";
export * from "./prices.ts";
export * from "./registry.ts";
