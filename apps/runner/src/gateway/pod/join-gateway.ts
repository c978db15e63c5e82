import { formatAddress } from "@warden/base";
import { readIfPresent, watchFiles } from "@warden/files";
import { GATEWAY_ADDRESS, POD, parseCount } from "@warden/runtimes/for-runner";
import type { Attempt } from "../../attempt.ts";
import type { ProviderAnswer } from "../../limits/model-traffic.ts";
import { countReply } from "../count-reply.ts";
import { leadToGateway } from "../lead-to-gateway.ts";
import { newReplies } from "./replies.ts";

const POLL_MS = 1000;

/** Leads the work to the gateway in its pod's other container, and takes over what that counts and decides. */
export function joinGateway(attempt: Attempt): Attempt {
  const read = { offset: 0 };
  function look(): void {
    // The count is read first, so that the replies which led to its failure are recorded before the work is stopped.
    const failure = parseCount(readIfPresent(POD.count))?.failure;
    for (const reply of newReplies(POD.replies, read)) countReply(attempt, reply);
    if (failure && !attempt.supervisor.limitReached) attempt.supervisor.stop(failure);
  }

  const statusesRead = { offset: 0 };
  attempt.spend.traffic.unread = () => newReplies<ProviderAnswer>(POD.statuses, statusesRead);
  const poll = setInterval(look, POLL_MS);
  const unwatch = watchFiles(POD.counts, [POD.count], look);
  async function close(): Promise<void> {
    clearInterval(poll);
    unwatch?.();
    look();
  }
  return { ...leadToGateway(attempt, `http://${formatAddress(GATEWAY_ADDRESS)}`), gateway: { close } };
}
