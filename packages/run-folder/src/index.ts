export * from "./archive/index.ts";
export * from "./box.ts";
export * from "./ceiling.ts";
export * from "./claim.ts";

export * from "./label.ts";
export * from "./latest-attempt.ts";
export * from "./launch-files.ts";
export * from "./lent.ts";
export * from "./output.ts";
export * from "./paths.ts";
export * from "./runner-files.ts";
export * from "./runner-messages.ts";
export * from "./stop-request.ts";
export type * from "./task.ts";
