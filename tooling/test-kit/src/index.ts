export * from "./scratch.ts";
export * from "./until.ts";
