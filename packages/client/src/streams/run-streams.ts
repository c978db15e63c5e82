import { HEADERS, type LogsQuery, type ReplyOf, type RunEvent } from "@warden/protocol";
import type { Client } from "../client.ts";
import { pause } from "../pause.ts";
import { type FollowOptions, reconnecting } from "./reconnecting.ts";
import { serverEvents } from "./server-events.ts";

/** A run's output. When following, it goes on across a daemon restart with no gap or repeat. */
export async function* readLogs(
  client: Client,
  id: string,
  { follow, tail, raw, offset: start, ...options }: FollowOptions & LogsQuery,
): AsyncGenerator<Uint8Array> {
  let offset = start;
  async function open(): Promise<AsyncIterable<Uint8Array>> {
    const reply = await client.open("logs", {
      id,
      query: { follow, tail, raw, offset },
      signal: options.signal,
    });
    offset = Number(reply.header(HEADERS.logOffset));
    return reply.body;
  }
  for await (const chunk of follow ? reconnecting(open, options) : await open()) {
    offset = (offset ?? 0) + chunk.length;
    yield chunk;
  }
}

export async function* readEvents(
  client: Client,
  id: string,
  { follow, after: first = 0, ...options }: FollowOptions & { follow?: boolean; after?: number },
): AsyncGenerator<RunEvent> {
  const { signal } = options;
  let after = first;
  if (follow) {
    const open = async () =>
      serverEvents(await client.open("events", { id, query: { follow, after }, signal }));
    for await (const { data } of reconnecting(open, options)) {
      const event: RunEvent = JSON.parse(data);
      after = event.seq;
      yield event;
    }
    return;
  }
  for await (const page of readEventPages(client, id, after, signal)) yield* page;
}

/** The events that a run has now. Each page is asked for while the one before it is being used. */
export async function* readEventPages(
  client: Client,
  id: string,
  after = 0,
  signal?: AbortSignal,
): AsyncGenerator<RunEvent[]> {
  const ask = (from: number): Promise<ReplyOf<"events">> =>
    client.call("events", { id, query: { after: from }, signal });
  for (let asked: Promise<ReplyOf<"events">> | null = ask(after); asked; ) {
    const { events, more, next_after }: ReplyOf<"events"> = await asked;
    asked = more ? ask(next_after) : null;
    // A caller that stops early never awaits it.
    asked?.catch(() => {});
    // The request goes out only once this turn of the event loop is over.
    if (asked) await pause(0, signal);
    yield events;
  }
}
