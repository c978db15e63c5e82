export * from "./missing.ts";
export * from "./remove-folder.ts";
export * from "./scratch.ts";
export * from "./watch.ts";
