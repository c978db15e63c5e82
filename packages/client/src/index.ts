export * from "./node-transport.ts";
export * from "./offline.ts";
export * from "./portable.ts";
export * from "./spawn-daemon.ts";
export * from "./target.ts";
export { NoDaemonError } from "./unreachable.ts";
