import * as z from "zod";
import { Receipt, Run } from "../schemas/run.ts";
import * as requests from "./requests.ts";

const answer = { permission: "write", body: requests.AnswerBody, reply: Run } as const;

export const STEERING_ROUTES = {
  cancel: {
    summary: "Stop a run; the reply comes once its processes are gone and its work is saved",
    permission: "write",
    forRuns: "child",
    body: requests.CancelBody,
    reply: Run,
  },
  cancelQueued: {
    summary: "Cancel the newest queued runs, or those with a tag; repeat it until `left` is 0",
    permission: "write",
    forRuns: "scoped",
    body: requests.CancelBody.extend({ tag: requests.ListQuery.shape.tag }),
    reply: z.object({ runs: z.array(Run), left: z.int() }),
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
  takeover: {
    summary:
      "Move a headless agent into a terminal, with its conversation; the reply comes once it runs there",
    permission: "write",
    reply: Run,
  },
  handback: {
    summary: "Have an interactive agent go on headless, with its conversation; the reply comes once it does",
    permission: "write",
    body: requests.HandbackBody,
    reply: Run,
  },
  terminal: {
    summary: "Where an interactive run's pane is, for a tmux client on the daemon's machine",
    permission: "read",
    reply: z.object({ binary: z.string(), socket: z.string(), session: z.string() }),
  },
  approve: { summary: "Allow what the open question asks", ...answer, body: requests.ApproveBody },
  deny: { summary: "Refuse what the open question asks", ...answer },
  resume: {
    summary: "Queue a new attempt of an interrupted run",
    permission: "write",
    body: requests.ResumeBody,
    reply: Run,
  },
} as const;
