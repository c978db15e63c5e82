import type { ReplyOf, RunEvent } from "@warden/protocol";

/** The first `limit` events of `source`, which begins after the event numbered `after`. */
export async function pageOfEvents(
  source: AsyncIterable<RunEvent>,
  after: number,
  limit: number,
): Promise<ReplyOf<"events">> {
  const events: RunEvent[] = [];
  for await (const event of source) {
    if (events.length === limit) return { events, next_after: after + limit, more: true };
    events.push(event);
  }
  return { events, next_after: after + events.length, more: false };
}
