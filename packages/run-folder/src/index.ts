export * from "./claim.ts";
export * from "./files.ts";
export * from "./paths.ts";
export * from "./runner-messages.ts";
export type * from "./task.ts";
