export { listChanges } from "./changes.ts";
export * from "./child-processes/offline.ts";
export * from "./child-processes/spawn-daemon.ts";
export * from "./connection/node-transport.ts";
export * from "./connection/target.ts";
export { NoDaemonError } from "./connection/unreachable.ts";
export { LandingWaiter } from "./landings.ts";
export * from "./portable.ts";
