export * from "./backlog.ts";
export * from "./judge.ts";
