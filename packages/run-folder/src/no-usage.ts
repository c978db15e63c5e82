import type { Usage } from "./usage.ts";

// These are apart from the schema, so that a runner has them without zod.

export const MAX_WINDOWS = 8;

export const NO_USAGE: Usage = { limit: null, servedAt: 0, windows: [] };
