import type { EventOf, ReportedData } from "@warden/protocol";
import { Activity, Denial, Question, Reason } from "@warden/protocol/schemas/run";
import * as z from "zod";
import { CheckProgress } from "./check/progress.ts";
import { PlanProgress } from "./plan-progress.ts";
import { Usage } from "./usage.ts";

export const RunnerOutcome = z.object({
  /** Null if the work succeeded. */
  failure: z.object({ reason: Reason, detail: z.string() }).nullable(),
  /** Of the command or the harness; 128 + N after signal N. Null if it never ran. */
  exitCode: z.int().nullable(),
});
export type RunnerOutcome = z.infer<typeof RunnerOutcome>;

/**
 * How far a message has come: `held` by the runner while a question is open or for the attempt that follows a switch, `unconfirmed` since it was handed to the
 * harness, `queued` in the harness, `delivered` into the conversation, or `dropped` for good. It is
 * `blocked` if a hook, a command or an extension took it in place of the model.
 */
export const MessageStage = z.enum(["held", "unconfirmed", "queued", "delivered", "dropped", "blocked"]);
export type MessageStage = z.infer<typeof MessageStage>;

/** How one attempt stands. */
export const RunnerStatus = z.object({
  activity: Activity,
  activitySince: z.string().nullable().default(null),
  /** Counts only while it is `rate_limited`. */
  resetsAt: z.string().nullable().default(null),
  usage: Usage.optional().catch(undefined),
  question: Question.nullable(),
  /** All of the open question, if that is abridged. */
  wholeQuestion: Question.optional(),
  /** Of this attempt alone. Null while it is not known. */
  costUsd: z.number().min(0).nullable().catch(null),
  /** For each UTC day on which this attempt spent: the cost that the run had reached, over all attempts. */
  costByDay: z.record(z.string(), z.number().min(0)).optional().catch(undefined),
  /** Under a timeout: how long it is known to have run, for when it leaves no exit status. */
  ranMs: z.number().optional(),
  sessionId: z.string().nullable(),
  /** What the harness last gave as the cost of that whole conversation, if it counts so. */
  conversationUsd: z.number().min(0).optional().catch(undefined),
  model: z.string().nullable(),
  summary: z.string().nullable(),
  denials: z.array(Denial),
  warnings: z.array(z.string()).default([]),
  /** True while the run's prompt is known not to have reached the model. Left out while no one can tell. */
  isPromptPending: z.boolean().optional(),
  /** Set once a prompt or a message of this attempt has reached the model. */
  hasHeard: z.literal(true).optional(),
  /** The latest messages, by id. */
  messages: z.record(z.string(), MessageStage).default({}),
  /** Left out until this attempt has come to its check. */
  check: CheckProgress.optional(),
  /** Left out until this attempt has moved its plan on. */
  plan: PlanProgress.optional(),
  /** Set last of all. An attempt that ends without one was interrupted. */
  outcome: RunnerOutcome.nullable(),
});
export type RunnerStatus = z.infer<typeof RunnerStatus>;

export type ReportedEvent = { time: string } & EventOf<ReportedData>;
/** It checks only the outline and changes nothing, because an event file must be rebuilt from a report byte for byte. */
export const ReportedEvent = z.object({
  time: z.string(),
  type: z.string(),
  data: z.record(z.string(), z.unknown()),
}) as z.ZodType<ReportedEvent>;
