import type { CountedReply } from "@warden/gateway";
import type { Attempt } from "../attempt.ts";
import { recordCost } from "../limits/cap.ts";
import { warn } from "../work/warn.ts";

const ESTIMATED =
  "a provider did not tell the usage of a reply, so part of the cost is worked out from its size";

/** Adds a reply that the gateway has seen to the attempt's cost. */
export function countReply(attempt: Attempt, reply: CountedReply): void {
  const { journal, supervisor, spend } = attempt;
  if (reply.isEstimate && !supervisor.isStopping) warn(journal, ESTIMATED);
  spend.count(reply, journal.status.sessionId);
  recordCost(attempt);
}
