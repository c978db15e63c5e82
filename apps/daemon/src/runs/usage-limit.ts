import type { Fallback, RunRecord } from "./record.ts";

/** After this many, a run takes a usage limit as one with no fallback does, so that it cannot go round for ever. */
const MAX_LIMITS_REACHED = 5;

/** Whether a usage limit ends the run's attempt and queues it again, where a fallback can take it over. */
export function requeuesAtUsageLimit(run: RunRecord): boolean {
  const { internal } = run;
  const hasFallback = fallbacksLeft(run).some((fallback) => "fields" in fallback);
  return hasFallback && speaksForAgent(run) && (internal.limitsReached ?? 0) < MAX_LIMITS_REACHED;
}

/** Whether its usage counts as its agent's. A child with variables of its own could talk to any server, and so hold up other runs. */
export function speaksForAgent({ internal: { lineage, asked } }: RunRecord): boolean {
  return !lineage || asked.envNames.length === 0;
}

/** A run passes to a fallback only once, and never while a person has it in a terminal. */
export function fallbacksLeft({ interactive, internal }: RunRecord): Fallback[] {
  return internal.takenOver || interactive ? [] : (internal.fallbacks ?? []);
}

/** As in "codex took over from claude, which reached its usage limit". Null if no fallback has. */
export function describeTakeOver({ agent, internal: { takenOver } }: RunRecord): string | null {
  return takenOver ? `${agent} took over from ${takenOver.from.agent}, which reached its usage limit` : null;
}
