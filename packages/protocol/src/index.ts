export * from "./errors.ts";
export * from "./run.ts";
export * from "./states.ts";
export * from "./text.ts";
export * from "./units.ts";
