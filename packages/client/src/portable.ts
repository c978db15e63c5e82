// What runs in a browser as well: nothing that these import may need Node.
export * from "./act-on-change.ts";
export { compareChanges, listChanges } from "./changes.ts";
export { Client } from "./client.ts";
export type * from "./connection/transport.ts";
export * from "./find-runs.ts";
export * from "./live/fleet-state.ts";
export * from "./live/fleet-words.ts";
export * from "./live/live-changes.ts";
export * from "./live/live-fleet.ts";
export * from "./pause.ts";
export * from "./streams/feed.ts";
export * from "./streams/run-streams.ts";
export * from "./streams/wait-for-runs.ts";
export { withSkew } from "./version-skew.ts";
