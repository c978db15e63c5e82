export * from "./export.ts";
export * from "./verify.ts";
