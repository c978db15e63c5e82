export * from "./awake-clock.ts";
export * from "./chore.ts";
export * from "./deadline.ts";
export { inTurns } from "./in-turns.ts";
export * from "./listeners.ts";
export * from "./locks.ts";
export * from "./settle.ts";
export * from "./succeeds.ts";
export * from "./wakeup.ts";
