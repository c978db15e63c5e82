const VOLUME = "/warden";
const COUNTS = "/run/warden-gateway";

/**
 * Where things are in a run's pod. The work and the keeper share the volume. The gateway has one of its own at the same
 * path, which no other container has.
 */
export const POD = {
  volume: VOLUME,
  /** As a tree, it has only the worktrees that are outside the workspace. It can be copied from, and not to. */
  outside: "/",
  workspace: `${VOLUME}/workspace`,
  home: `${VOLUME}/home`,
  temporary: "/tmp",
  /** The runner, which the daemon brings along. */
  tools: `${VOLUME}/tools`,
  runs: `${VOLUME}/runs`,
  staging: `${VOLUME}/staging`,
  /** The work, or the gateway, begins once this is there. */
  go: `${VOLUME}/go`,
  /** There once the work has no process left. */
  ended: `${VOLUME}/ended`,
  /** The Secret, which only the container of the work has. */
  secret: "/run/warden",
  /** These three are in the gateway's volume. */
  gatewayProgram: `${VOLUME}/tools/gateway.mjs`,
  gatewayPlan: `${VOLUME}/gateway.json`,
  authorities: `${VOLUME}/authorities`,
  /** A volume that the gateway writes, and that the container of the work can only read. */
  counts: COUNTS,
  /** The `GatewayCount`, which is there once the gateway listens. */
  count: `${COUNTS}/count.json`,
  /** A line for each reply that it has counted. */
  replies: `${COUNTS}/replies.ndjson`,
  /** The status of each of the provider's answers, written as soon as it begins. */
  statuses: `${COUNTS}/statuses.ndjson`,
  /** The cluster keeps what a container has written here when it ends. */
  lastWords: "/dev/termination-log",
} as const;

export const WORK = "work";
export const KEEPER = "keeper";
export const GATEWAY = "gateway";
/** On the loopback that the containers share. The port is below those that the kernel hands out. */
export const GATEWAY_ADDRESS = { host: "127.0.0.1", port: 29_170 };
export const SECRET_KEY = "environment";
/** The last word of the work's container, if the kernel killed something in it for want of memory. */
export const OUT_OF_MEMORY = "out of memory";
