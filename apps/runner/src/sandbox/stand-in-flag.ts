/** In the place of an attempt's folder, it makes the runner's program a container's stand-in. */
export const STAND_IN = "--container";
