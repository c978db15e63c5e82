export * from "./is-within.ts";
export * from "./lines.ts";
export * from "./missing.ts";
export * from "./missing-sync.ts";
export * from "./remove-folder.ts";
export * from "./scratch.ts";
export * from "./watch.ts";
export * from "./write.ts";
