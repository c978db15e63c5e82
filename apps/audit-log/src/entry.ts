import { isWardenError } from "@warden/base";
import type { Client, FeedMark } from "@warden/client";
import { type FeedEvent, isClosed, type RunState } from "@warden/protocol";

export interface Entry extends FeedMark {
  action: string;
  actor: string;
  data: Record<string, unknown>;
}

const ASKED = [
  ...(["name", "trigger", "parent_id", "continued_from", "retried_from", "project"] as const),
  ...(["agent", "runtime", "permissions", "max_usd", "cwd", "prompt", "command"] as const),
];

/** A feed entry in the words of an audit. A dispatch also says what was asked, which the feed leaves to the record. */
export async function toEntry(client: Client, event: FeedEvent): Promise<Entry> {
  const { seq, time, run_id, actor, data } = event;
  const action = actionOf(event);
  return {
    seq,
    time,
    run_id,
    action,
    actor,
    data: action === "dispatch" ? await askedOf(client, run_id) : data,
  };
}

/** Stands for an entry that a salvage gave up, so that the log shows the loss and each line keeps its number. */
export function lostEntry(seq: number): { seq: number } & Record<string, unknown> {
  return { seq, time: null, run_id: null, action: "lost", actor: null, data: {} };
}

async function askedOf(client: Client, id: string): Promise<Entry["data"]> {
  try {
    const run = await client.call("getRun", { id });
    return { ...Object.fromEntries(ASKED.map((field) => [field, run[field]])), repo: run.git?.repo ?? null };
  } catch (error) {
    // A salvage can lose a record and keep its entries.
    if (isWardenError(error, "not_found")) return { record_lost: true };
    throw error;
  }
}

function actionOf({ type, data }: FeedEvent): string {
  if (type !== "state") return type;
  if (data.state === "queued") return data.attempt === 1 ? "dispatch" : "resume";
  return isClosed(data.state as RunState) ? "outcome" : "state";
}
