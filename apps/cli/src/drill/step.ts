import type { DrillFleet } from "./drill-fleet.ts";

export interface Step {
  name: string;
  /** What the progress line says meanwhile. */
  doing: string;
  /** Resolves to what was seen to hold, and throws what did not. */
  take(fleet: DrillFleet): Promise<string>;
}

export function ensure(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}
