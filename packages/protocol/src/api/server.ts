import * as z from "zod";
import { AgentInfo } from "../schemas/agents.ts";
import { ArchiveBody, ArchiveReport } from "../schemas/archive.ts";
import { DaemonInfo, HealthCheck, HealthReport, StoreHealth } from "../schemas/health.ts";
import { NotifyTrial } from "../schemas/notify.ts";

export const SERVER_ROUTES = {
  liveness: {
    summary: "Answers while the process does",
    permission: "public",
    reply: z.object({
      ok: z.boolean(),
      verifying: z.string().optional().describe("While it starts: how far it is with verifying its store."),
    }),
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
  testNotify: {
    summary: "Send a sample to each target of notifications that config.yaml now names",
    permission: "write",
    reply: NotifyTrial,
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
} as const;
