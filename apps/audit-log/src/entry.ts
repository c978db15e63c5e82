import type { Client, FeedMark } from "@warden/client";
import { type FeedEvent, isClosed, type RunState } from "@warden/protocol";

export interface Entry extends FeedMark {
  action: string;
  actor: string;
  data: Record<string, unknown>;
}

/** A feed entry in the words of an audit. A dispatch also says what was asked, which the feed leaves to the record. */
export async function toEntry(client: Client, event: FeedEvent): Promise<Entry> {
  const { seq, time, run_id, actor, data } = event;
  const action = actionOf(event);
  if (action !== "dispatch") return { seq, time, run_id, action, actor, data };
  const run = await client.call("getRun", { id: run_id });
  const { name, trigger, parent_id, agent, runtime, permissions, max_usd, cwd, prompt, command } = run;
  const asked = {
    name,
    trigger,
    parent_id,
    agent,
    runtime,
    permissions,
    max_usd,
    cwd,
    repo: run.git?.repo ?? null,
  };
  return { seq, time, run_id, action, actor, data: { ...asked, prompt, command } };
}

function actionOf({ type, data }: FeedEvent): string {
  if (type !== "state") return type;
  if (data.state === "queued") return data.attempt === 1 ? "dispatch" : "resume";
  return isClosed(data.state as RunState) ? "outcome" : "state";
}
