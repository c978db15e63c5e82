export * from "./cluster-login.ts";
export * from "./containers.ts";
export * from "./gitea.ts";
export * from "./harness-image.ts";
export * from "./postgres.ts";
export * from "./proxy.ts";
export * from "./relay.ts";
export * from "./rootless.ts";
