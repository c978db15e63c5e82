import { setTimeout as sleep } from "node:timers/promises";
import { isWardenError, type WardenError } from "@warden/base";
import { despiteOutages, readFeed } from "@warden/client";
import type { FeedEvent, Run } from "@warden/protocol";
import { Cursor } from "./cursor.ts";
import type { Judge } from "./judge.ts";

/** `error` is about that run alone, which is passed over. */
export type Judged = { run: Run; error: WardenError | null };

const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 300_000;

/** Judges each agent's run that has succeeded or failed since the cursor. Those that ended before `since` are passed over. */
export async function* judgeBacklog(judge: Judge, since: string): AsyncGenerator<Judged> {
  const { client, options } = judge;
  const cursor = new Cursor(options.folder);
  const after = await despiteOutages(() => cursor.read(client), options);
  for await (const page of readFeed(client, { ...options, after })) {
    for (const event of page) {
      const judged = isOutcome(event) && event.time >= since ? await patiently(judge, event.run_id) : null;
      if (judged || event === page.at(-1)) cursor.save(event);
      if (judged) yield judged;
    }
  }
}

function isOutcome({ type, data }: FeedEvent): boolean {
  return type === "state" && (data.state === "succeeded" || data.state === "failed");
}

/** What would hold up the next run too is waited out by a follower, and ends any other pass with the cursor in place. */
async function patiently(judge: Judge, id: string): Promise<Judged | null> {
  const { options } = judge;
  for (let delayMs = FIRST_RETRY_MS; ; delayMs = Math.min(2 * delayMs, MAX_RETRY_MS)) {
    try {
      return await despiteOutages(() => judgeIfDue(judge, id), options);
    } catch (error) {
      if (!options.follow || !isWardenError(error, "provider_unavailable", "budget_spent")) throw error;
      if (delayMs === FIRST_RETRY_MS) options.onOutage?.(error);
      await sleep(delayMs);
    }
  }
}

async function judgeIfDue(judge: Judge, id: string): Promise<Judged | null> {
  const run = await judge.client.call("getRun", { id }).catch((error: unknown) => {
    // A salvage can lose a record and keep its entries.
    if (isWardenError(error, "not_found")) return null;
    throw error;
  });
  if (!run || run.command !== null || run.verdicts.length > 0) return null;
  try {
    return { run: await judge.judge(run), error: null };
  } catch (error) {
    if (!isWardenError(error, "check_failed", "conflict", "not_found", "git_failed", "events_damaged"))
      throw error;
    return { run, error };
  }
}
