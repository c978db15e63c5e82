export * from "./containers.ts";
export * from "./gitea.ts";
export * from "./postgres.ts";
export * from "./relay.ts";
