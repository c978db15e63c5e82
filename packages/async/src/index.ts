export * from "./awake-clock.ts";
export * from "./bell.ts";
export * from "./chore.ts";
export * from "./deadline.ts";
export * from "./listeners.ts";
export * from "./settle.ts";
export * from "./succeeds.ts";
export * from "./taking-turns.ts";
