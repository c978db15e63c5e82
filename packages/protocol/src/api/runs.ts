import * as z from "zod";
import { RunEvent } from "../schemas/events.ts";
import { PlannedRun } from "../schemas/plan.ts";
import { Run } from "../schemas/run.ts";
import { NewVerdict } from "../schemas/verdict.ts";
import * as requests from "./requests.ts";

export const RUN_ROUTES = {
  dispatch: {
    summary: "Dispatch a run; the reply comes once it is on disk",
    permission: "write",
    forRuns: "scoped",
    body: requests.DispatchBody,
    status: 201,
    reply: Run,
    idempotent: true,
  },
  dispatchBatch: {
    summary: "Dispatch several runs: all or none",
    permission: "write",
    forRuns: "scoped",
    body: requests.BatchBody,
    status: 201,
    reply: z.object({ runs: z.array(Run) }),
    idempotent: true,
  },
  dispatchPlan: {
    summary: "Dispatch a run for each of the `tasks` or `agents`, with a common tag: all or none",
    permission: "write",
    forRuns: "scoped",
    body: requests.PlanBody,
    status: 201,
    reply: z.object({ runs: z.array(Run), tag: z.string() }),
    idempotent: true,
  },
  previewPlan: {
    summary: "Check a plan as a dispatch would, and show its runs without making them",
    permission: "write",
    forRuns: "scoped",
    body: requests.PlanBody,
    reply: z.object({ runs: z.array(PlannedRun), warnings: z.array(z.string()) }),
  },
  listRuns: {
    summary: "Runs, newest first",
    permission: "read",
    forRuns: "scoped",
    query: requests.ListQuery,
    reply: z.object({
      runs: z.array(Run),
      total: z.int().describe("How many match, on all pages. With `search`, on this page."),
      next_cursor: z.string().nullable(),
      searched: z.int().optional().describe("With `search`: how many runs were looked at for this page."),
    }),
  },
  getRun: {
    summary: "One run, by id, name or id prefix, with all of its open question",
    permission: "read",
    forRuns: "self or child",
    reply: Run,
  },
  logs: {
    summary: "A run's output as raw bytes",
    permission: "read",
    forRuns: "self or child",
    query: requests.LogsQuery,
    replyHeaders: z.object({ "Warden-Log-Offset": z.int().describe("The byte at which the reply starts.") }),
    stream: "application/octet-stream",
  },
  events: {
    summary: "A run's events: a page, or with `follow` a stream that ends when the run does",
    permission: "read",
    forRuns: "self or child",
    query: requests.EventsQuery,
    headers: z.object({ "Last-Event-ID": z.string().optional().describe("Takes the place of `after`.") }),
    reply: z.object({ events: z.array(RunEvent), next_after: z.int(), more: z.boolean() }),
    stream: "text/event-stream",
  },
  addVerdict: {
    summary: "Add a model's verdict to a closed run",
    permission: "write",
    body: NewVerdict,
    status: 201,
    reply: Run,
  },
} as const;
