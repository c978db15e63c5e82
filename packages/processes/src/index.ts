export * from "./find-program.ts";
export * from "./identity.ts";

export * from "./kill-tree.ts";
export { MARK_VARIABLE, markArgument, markFor, shellMark } from "./mark.ts";
export * from "./shell-quote.ts";
export * from "./system-table.ts";
export type * from "./table.ts";
export * from "./tree.ts";
export { tuneV8 } from "./tune-v8.ts";
