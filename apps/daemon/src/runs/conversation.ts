import { findHarness } from "@warden/harnesses";
import type { RunRecord } from "./record.ts";

/** Whether a prompt can follow the run up: in its conversation, or with a digest if its harness keeps none. */
export function takesFollowUp(run: RunRecord): boolean {
  return run.session_id !== null || (run.command === null && !keepsConversations(run));
}

export function keepsConversations({ harness }: Pick<RunRecord, "harness">): boolean {
  return findHarness(harness)?.capabilities.resume ?? false;
}

/** A conversation is its agent's alone. Another agent of the same harness may have another login and other folders. */
export function isSameAgent(
  one: Pick<RunRecord, "agent" | "harness">,
  other: Pick<RunRecord, "agent" | "harness">,
): boolean {
  return one.agent === other.agent && one.harness === other.harness;
}
