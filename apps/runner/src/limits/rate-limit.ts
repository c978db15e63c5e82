import type { Journal } from "../record/journal.ts";

export const LIMIT_LIFTED = "The provider's usage limit has reset. Go on with the task.";

/** The provider's clock may be behind this one. */
const RESET_MARGIN_MS = 2000;

/** Says that the run waits for a limit to reset, and gives the time at which to go on. */
export function announceReset(journal: Journal, resetsAt: number): number {
  const time = new Date(resetsAt).toISOString();
  journal.event("rate_limited", { resets_at: time });
  journal.say("note", `the provider's limit resets at ${time}; the run goes on then`);
  return resetsAt + RESET_MARGIN_MS;
}
