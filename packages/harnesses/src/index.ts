export { promptBlocked } from "./common/endings.ts";
export { asFields, asList, asNumber, asText, type Fields } from "./common/fields.ts";
export { SIGNAL_INDEX, SIGNALS_VARIABLE } from "./common/hook-script.ts";
export type * from "./fronting/model-route.ts";
export * from "./fronting/read-key.ts";
export type * from "./harness.ts";
export type * from "./interactive.ts";
export * from "./prices.ts";
export * from "./registry.ts";
