import * as z from "zod";
import { IssuedToken, LoginLink, NewLoginLink, NewToken, Token, Whoami } from "../schemas/access.ts";
import { AgentInfo } from "../schemas/agents.ts";
import { ArchiveBody, ArchiveReport } from "../schemas/archive.ts";
import { FeedEvent, RunEvent } from "../schemas/events.ts";
import { DaemonInfo, HealthCheck, HealthReport, QueueStatus, StoreHealth } from "../schemas/health.ts";
import { PlannedRun } from "../schemas/plan.ts";
import { NewProject, Project, ProjectChange, ProjectDetails } from "../schemas/project.ts";
import { Receipt, Run } from "../schemas/run.ts";
import { NewSchedule, Schedule } from "../schemas/schedule.ts";
import { SpendQuery, SpendReport } from "../schemas/spend.ts";
import { NewVerdict } from "../schemas/verdict.ts";
import { COMPARISON_ROUTES } from "./comparison.ts";
import { DELIVERY_ROUTES } from "./delivery.ts";
import type { RouteName } from "./endpoints.ts";
import { LANDING_ROUTES } from "./landing.ts";
import * as requests from "./requests.ts";

export interface Route {
  summary: string;
  /** `public` needs no token, `read` a named one, and `write` a full one. */
  permission: "public" | "read" | "write";
  /**
   * A run's own token is refused unless this is set. It says which runs `{id}` may name; with `scoped`, the handler
   * itself limits the caller to its own runs.
   */
  forRuns?: "self or child" | "child" | "scoped";
  query?: z.ZodObject;
  body?: z.ZodType;
  /** These two only describe headers for the OpenAPI document. The handler itself reads and writes them. */
  headers?: z.ZodObject;
  replyHeaders?: z.ZodObject;
  /** 200 unless given. */
  status?: 201;
  reply?: z.ZodType;
  /** The media type of a reply that is not JSON, or not always. */
  stream?: string;
  idempotent?: true;
}

export const ErrorReply = z
  .object({
    error: z.string(),
    code: z.string(),
    next_step: z.string(),
    degraded: z.literal(true).optional(),
    index: z.int().optional().describe("Which run of a batch is at fault, from 0."),
  })
  .meta({ id: "Error" });

const SSE = "text/event-stream";
const answer = { permission: "write", body: requests.AnswerBody, reply: Run } as const;

export const ROUTES = {
  liveness: {
    summary: "Answers while the process does",
    permission: "public",
    reply: z.object({ ok: z.boolean() }),
  },
  readiness: {
    summary: "200 while no health check fails, else 503",
    permission: "public",
    reply: z.object({ ready: z.boolean() }),
  },
  metrics: {
    summary: "Prometheus metrics; what is not known is left out",
    permission: "read",
    stream: "text/plain",
  },
  openApi: { summary: "This document", permission: "read", reply: z.looseObject({}) },
  health: { summary: "The health report", permission: "read", reply: HealthReport },
  storeHealth: { summary: "Whether the store is whole", permission: "read", reply: StoreHealth },
  verifyStore: {
    summary: "Scrub the store now; a long scrub goes on after the reply",
    permission: "read",
    reply: StoreHealth,
  },
  programs: {
    summary: "git and the harnesses, as the daemon finds them",
    permission: "read",
    reply: z.object({ checks: z.array(HealthCheck) }),
  },
  archive: {
    summary: "Do now what the nightly archive would do on a day",
    permission: "write",
    body: ArchiveBody,
    reply: ArchiveReport,
  },
  listAgents: {
    summary: "The built-in and configured agents",
    permission: "read",
    reply: z.object({ agents: z.array(AgentInfo) }),
  },
  daemon: { summary: "Who is answering", permission: "read", reply: DaemonInfo },
  whoami: {
    summary: "Who is asking, and whether they are read-only",
    permission: "read",
    forRuns: "scoped",
    reply: Whoami,
  },
  listTokens: {
    summary: "The named tokens",
    permission: "write",
    reply: z.object({ tokens: z.array(Token) }),
  },
  addToken: { summary: "Make a token", permission: "write", body: NewToken, status: 201, reply: IssuedToken },
  removeToken: { summary: "Revoke a token, by name", permission: "write", reply: Token },
  addLoginLink: {
    summary: "Make a one-time link that logs a browser in to the cockpit as the caller",
    permission: "read",
    body: NewLoginLink,
    status: 201,
    reply: LoginLink,
  },
  logOut: {
    summary: "End this browser's session",
    permission: "read",
    reply: z.object({ ended: z.boolean() }),
  },
  fleetEvents: {
    summary: "A `snapshot` of the open runs, then `run` and `health` as they change",
    permission: "read",
    forRuns: "scoped",
    query: requests.FleetEventsQuery,
    stream: SSE,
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
  listSchedules: {
    summary: "The schedules",
    permission: "read",
    reply: z.object({ schedules: z.array(Schedule) }),
  },
  addSchedule: {
    summary: "Add a schedule",
    permission: "write",
    body: NewSchedule,
    status: 201,
    reply: Schedule,
  },
  getSchedule: { summary: "One schedule, by name", permission: "read", reply: Schedule },
  removeSchedule: { summary: "Remove a schedule; its runs stay", permission: "write", reply: Schedule },
  pauseSchedule: { summary: "Let a schedule's ticks go by", permission: "write", reply: Schedule },
  resumeSchedule: { summary: "Fire again from the next tick on", permission: "write", reply: Schedule },
  fireSchedule: {
    summary: "Make a schedule's run now; of a plan, the reply is the first",
    permission: "write",
    status: 201,
    reply: Run,
  },
  listProjects: {
    summary: "The projects",
    permission: "read",
    reply: z.object({ projects: z.array(Project) }),
  },
  addProject: {
    summary: "Register a repository",
    permission: "write",
    body: NewProject,
    status: 201,
    reply: ProjectDetails,
  },
  getProject: { summary: "One project, by name", permission: "read", reply: ProjectDetails },
  setProject: {
    summary: "Change a project",
    permission: "write",
    body: ProjectChange,
    reply: ProjectDetails,
  },
  removeProject: { summary: "Forget a project that is not in use", permission: "write", reply: Project },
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
    summary: "One run, by id, name or id prefix",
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
    stream: SSE,
  },
  addVerdict: {
    summary: "Add a model's verdict to a closed run",
    permission: "write",
    body: NewVerdict,
    status: 201,
    reply: Run,
  },
  cancel: {
    summary: "Stop a run; the reply comes once its processes are gone and its work is saved",
    permission: "write",
    forRuns: "child",
    body: requests.CancelBody,
    reply: Run,
  },
  send: {
    summary: "Steer an agent: the text reaches the model at its next request, at most once",
    permission: "write",
    forRuns: "child",
    body: requests.SendBody,
    reply: z.object({ receipt: Receipt, message_id: z.string(), detail: z.string() }),
    idempotent: true,
  },
  finish: {
    summary:
      "End an interactive run as succeeded; the reply comes once its work is delivered, or its check is to run",
    permission: "write",
    reply: Run,
  },
  terminal: {
    summary: "Where an interactive run's pane is, for a tmux client on the daemon's machine",
    permission: "read",
    reply: z.object({ binary: z.string(), socket: z.string(), session: z.string() }),
  },
  approve: { summary: "Allow what the open question asks", ...answer },
  deny: { summary: "Refuse what the open question asks", ...answer },
  resume: {
    summary: "Queue a new attempt of an interrupted run",
    permission: "write",
    body: requests.ResumeBody,
    reply: Run,
  },
  ...DELIVERY_ROUTES,
  ...COMPARISON_ROUTES,
  ...LANDING_ROUTES,
} as const satisfies Record<RouteName, Route>;

type Part<Name extends RouteName, Key extends keyof Route> =
  (typeof ROUTES)[Name] extends Record<Key, infer Schema> ? Schema : never;
type Parsed<Schema> = [Schema] extends [never] ? undefined : z.output<Schema>;

export type QueryOf<Name extends RouteName> = Parsed<Part<Name, "query">>;
export type BodyOf<Name extends RouteName> = Parsed<Part<Name, "body">>;
export type BodyInputOf<Name extends RouteName> = z.input<Part<Name, "body">>;
export type ReplyOf<Name extends RouteName> = z.output<Part<Name, "reply">>;
