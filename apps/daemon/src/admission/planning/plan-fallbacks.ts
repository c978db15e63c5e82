import { isWardenError } from "@warden/base";
import { forAnotherAgent } from "./for-another-agent.ts";
import type { PlannedFallback } from "./new-record.ts";
import type { Planner } from "./planner.ts";

/**
 * Plans a run for each fallback of its agent too. That is done at dispatch, while the caller's own variables are at
 * hand, and by the same planner, so that a fallback is held to every rule that a dispatch to it would be.
 */
export function withFallbacks(plan: Planner): Planner {
  return async (spec, settled) => {
    const planned = await plan(spec, settled);
    // The person at its terminal decides what happens to an interactive run.
    const names = spec.interactive ? [] : (planned.agent.fallback ?? []);
    if (names.length === 0) return planned;

    const fallbacks: PlannedFallback[] = [];
    const warnings = [...planned.place.warnings];
    for (const agent of names) {
      try {
        fallbacks.push({
          agent,
          plan: await plan(forAnotherAgent(spec, agent, planned.work.max_usd), settled),
        });
      } catch (error) {
        if (!isWardenError(error)) throw error;
        fallbacks.push({ agent, refusal: error.message });
        warnings.push(`the fallback ${agent} cannot take this run over: ${error.message}`);
      }
    }
    return { ...planned, fallbacks, place: { ...planned.place, warnings } };
  };
}
