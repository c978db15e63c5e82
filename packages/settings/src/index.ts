export * from "./daemon-options.ts";
export * from "./kubernetes.ts";
export * from "./load.ts";
export * from "./notify.ts";
export * from "./prices.ts";
export * from "./project-file.ts";
export * from "./sandbox.ts";
export * from "./schema.ts";
