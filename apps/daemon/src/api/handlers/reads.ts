import type { DataDir } from "@warden/base/data-dir";
import { LIMITS, type RunEvent } from "@warden/protocol";
import type { Schedules } from "../../automation/schedules/schedules.ts";
import { listRuns } from "../../runs/listing.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { RunStore } from "../../runs/record.ts";
import { pageOfRuns } from "../../runs/search.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import { withWholeQuestion } from "../../runs/whole-question.ts";
import { scopeListing } from "../access/scope-listing.ts";
import type { Handlers } from "../http/handler.ts";
import { eventStream, outputStream, sseMessage } from "../http/streams.ts";

type Names = "listRuns" | "getRun" | "logs" | "events" | "feed";

interface ReadServices extends RunViews {
  store: RunStore;
  reader: RunReader;
  schedules: Schedules;
}

export function readHandlers(gate: StoreGate<ReadServices>, dataDir: DataDir): Handlers<Names> {
  return {
    async listRuns({ query, identity }) {
      const { store, view, schedules } = gate.services;
      const scoped = scopeListing(identity, query);
      if (!scoped) return { runs: [], total: 0, next_cursor: null };
      const scheduleId = query.schedule && schedules.idOf(query.schedule);
      return pageOfRuns((each) => listRuns(store, { ...each, scheduleId }, view), scoped);
    },

    async getRun({ id }) {
      const { resolve, view } = gate.services;
      const record = await resolve(id);
      return withWholeQuestion(dataDir, record, view(record));
    },

    async logs({ id, query, signal }) {
      const { resolve, reader } = gate.services;
      return outputStream(await reader.output(await resolve(id), query, signal));
    },

    async events({ id, query, header, signal }) {
      const { resolve, reader } = gate.services;
      const after = Number(header("last-event-id")) || (query.after ?? 0);
      const run = await resolve(id);
      if (query.follow) return eventStream(asMessages(await reader.events(run, after, true, signal)));
      const page = await reader.pages.page(run, after, query.limit ?? LIMITS.pageSize);
      return new Response(page, { headers: { "content-type": "application/json" } });
    },

    async feed({ query: { after = 0, limit = LIMITS.pageSize } }) {
      const entries = await gate.services.store.readFeed(after, limit);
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
