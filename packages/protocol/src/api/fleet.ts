import * as z from "zod";
import { FeedEvent } from "../schemas/events.ts";
import { QueueStatus } from "../schemas/health.ts";
import { SpendQuery, SpendReport } from "../schemas/spend.ts";
import * as requests from "./requests.ts";

export const FLEET_ROUTES = {
  fleetEvents: {
    summary: "A `snapshot` of the open runs, then `run` and `health` as they change",
    permission: "read",
    forRuns: "scoped",
    query: requests.FleetEventsQuery,
    stream: "text/event-stream",
  },
  feed: {
    summary: "The durable, ordered lifecycle history of all runs",
    permission: "read",
    query: requests.SequenceQuery,
    reply: z.object({ entries: z.array(FeedEvent), next_after: z.int() }),
  },
  queue: { summary: "The queue and its slots", permission: "read", reply: QueueStatus },
  pauseQueue: { summary: "Hold queued runs", permission: "write", reply: QueueStatus },
  resumeQueue: {
    summary: "Release queued runs, also those that wait for a usage limit",
    permission: "write",
    reply: QueueStatus,
  },
  spend: {
    summary: "Cost by UTC day, project and agent, and the daily budgets",
    permission: "read",
    query: SpendQuery,
    reply: SpendReport,
  },
} as const;
