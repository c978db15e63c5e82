const VOLUME = "/warden";

/** Where things are in a run's pod. Both of its containers have the volume. */
export const POD = {
  volume: VOLUME,
  workspace: `${VOLUME}/workspace`,
  home: `${VOLUME}/home`,
  /** The runner, which the daemon brings along. */
  tools: `${VOLUME}/tools`,
  runs: `${VOLUME}/runs`,
  staging: `${VOLUME}/staging`,
  /** The work begins once this is there. */
  go: `${VOLUME}/go`,
  /** There once the work has no process left. */
  ended: `${VOLUME}/ended`,
  /** The Secret, which only the container of the work has. */
  secret: "/run/warden",
} as const;

export const WORK = "work";
export const KEEPER = "keeper";
export const SECRET_KEY = "environment";
/** The last word of the work's container, if the kernel killed something in it for want of memory. */
export const OUT_OF_MEMORY = "out of memory";
