export { LocalRuntime } from "./local/local-runtime.ts";
export type { Sight } from "./local/sight.ts";
export type * from "./runtime.ts";
