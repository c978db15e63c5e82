import { HEADERS, LIMITS, type ReplyOf, type RunEvent } from "@warden/protocol";
import type { CoreKeeper } from "../../core/keeper.ts";
import { listRuns } from "../../fleet/listing.ts";
import { pageOfRuns } from "../../fleet/search.ts";
import type { Handlers } from "../handler.ts";
import { eventStream, Streamed, sseMessage } from "../streams.ts";

type Names = "listRuns" | "getRun" | "logs" | "events" | "feed";

export function readHandlers(keeper: CoreKeeper): Handlers<Names> {
  return {
    async listRuns({ query, identity }) {
      const { store, view } = keeper.core;
      const parent_id = identity.run_id ?? query.parent_id;
      if (parent_id !== (query.parent_id ?? parent_id)) return { runs: [], total: 0, next_cursor: null };
      return pageOfRuns((each) => listRuns(store, each, view), { ...query, parent_id });
    },

    async getRun({ id }) {
      const { resolve, view } = keeper.core;
      return view(await resolve(id));
    },

    async logs({ id, query, signal }) {
      const { resolve, reader } = keeper.core;
      const { offset, chunks } = await reader.output(await resolve(id), query, signal);
      return new Streamed(
        { "content-type": "application/octet-stream", [HEADERS.logOffset]: `${offset}` },
        chunks,
      );
    },

    async events({ id, query, header, signal }) {
      const { resolve, reader } = keeper.core;
      const after = Number(header("last-event-id")) || (query.after ?? 0);
      const events = await reader.events(await resolve(id), after, query.follow ?? false, signal);
      return query.follow
        ? eventStream(asMessages(events))
        : pageOf(events, after, query.limit ?? LIMITS.pageSize);
    },

    async feed({ query: { after = 0, limit = LIMITS.pageSize } }) {
      const entries = await keeper.core.store.readFeed(after, limit);
      return {
        entries: entries.map(({ seq, transition }) => ({ seq, ...transition })),
        next_after: entries.at(-1)?.seq ?? after,
      };
    },
  };
}

async function* asMessages(events: AsyncIterable<RunEvent>): AsyncGenerator<string> {
  for await (const event of events) yield sseMessage("message", event, event.seq);
}

async function pageOf(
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
