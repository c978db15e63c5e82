// What runs in a browser as well: nothing that these import may need Node.
export { Client } from "./client.ts";
export * from "./feed.ts";
export * from "./find-runs.ts";
export * from "./live/fleet-state.ts";
export * from "./live/fleet-words.ts";
export * from "./live/live-fleet.ts";
export * from "./live/pause.ts";
export type { FollowOptions } from "./reconnecting.ts";
export * from "./run-streams.ts";
export type * from "./transport.ts";
export * from "./wait-for-runs.ts";
