import * as z from "zod";
import { RUN_STATES } from "../states.ts";
import { Check } from "./check.ts";
import { Time } from "./fields.ts";
import { Denial, Question, Reason, Receipt } from "./run.ts";
import { Opinion } from "./verdict.ts";

// Stored events are never rewritten, so a field that is added to one of these must be optional.

const text = z.string();
const actor = z.string();
const cost_usd = z.number().nullable();
const interrupt = z.literal(true).optional();
const rule = z.string().optional().describe("What is allowed for the rest of the run.");
const subagent = z.literal(true).optional();

/** What a runner reports of an attempt, by the type of the event. */
export const ReportedData = z.object({
  setup: z.object({ text: text.describe("The set-up command that is about to run.") }),
  check: Check.pick({ command: true, status: true, exit_code: true }).extend({
    round: z.int().describe("Counts from 1."),
    output: z.string().describe("The end of what it printed."),
  }),
  session: z.object({ session_id: z.string(), model: z.string().nullable() }),
  prompt: z.object({ text: text.describe("What was entered in an interactive run's terminal.") }),
  text: z.object({ text, subagent }),
  error: z.object({ text }),
  tool_call: z.object({ id: z.string(), tool: z.string(), input: z.unknown().optional(), subagent }),
  tool_result: z.object({ id: z.string(), output: z.string(), is_error: z.boolean(), subagent }),
  cost: z.object({ cost_usd: cost_usd.describe("Of the whole run so far. Null when it is not known.") }),
  message: z.object({ id: z.string(), text, actor, interrupt }),
  receipt: z.object({ message_id: z.string(), receipt: z.enum([...Receipt.options, "dropped"]) }),
  question: Question,
  answer: z.object({
    question_id: z.string(),
    allow: z.boolean(),
    actor,
    message: z.string().nullable(),
    rule,
  }),
  question_withdrawn: z.object({ question_id: z.string().optional() }),
  denial: Denial.extend({ id: z.string() }),
  retry: z.object({
    attempt: z.number().nullable(),
    status: z.number().nullable(),
    error: z.string(),
    delay_ms: z.number().nullable(),
  }),
  rate_limited: z.object({ resets_at: Time }),
  conversation_lost: z.object({ session_id: z.string(), text }),
  unreadable: z.object({ line: z.string().describe("A line of the runner's report that is no event.") }),
});
export type ReportedData = z.infer<typeof ReportedData>;

const State = z
  .object({
    state: z.enum(RUN_STATES),
    attempt: z.int(),
    detail: z.string().nullable().optional(),
    reason: Reason.nullable().optional(),
    exit_code: z.int().nullable().optional(),
    cost_usd: cost_usd.optional(),
  })
  .describe("Only a closed state has `reason`, `exit_code` and `cost_usd`.");

const onBranch = { branch: z.string(), head: z.string() };
const ofLanding = {
  branch: z.string(),
  target: z.string(),
  queued_at: z.string(),
  pr_url: z.string().optional().describe("Set if it was watched there."),
};
const deliveryStepWith = <Extra extends z.ZodRawShape>(extra: Extra) =>
  z.discriminatedUnion("step", [
    z.object({
      step: z.literal("saved"),
      ...extra,
      ...onBranch,
      head: z.string().nullable(),
      commits: z.int(),
    }),
    z.object({
      step: z.literal("pushed"),
      ...extra,
      ...onBranch,
      remote: z.string(),
      published: z
        .array(z.string())
        .optional()
        .describe("The commits that the remote gained, up to the last 100."),
    }),
    z.object({ step: z.literal("pull_request"), ...extra, url: z.string() }),
    z.object({ step: z.literal("replied"), ...extra, url: z.string() }),
    z.object({ step: z.literal("failed"), ...extra, error: z.string() }),
    z.object({
      step: z.literal("merged"),
      ...extra,
      checkout: z.string(),
      branch: z.string(),
      commit: z.string(),
      result: z.enum(["fast_forward", "merged", "squashed", "applied", "already_merged"]),
    }),
    z.object({
      step: z.literal("landed"),
      ...extra,
      ...ofLanding,
      commit: z.string(),
      warning: z.string().nullable(),
    }),
    z.object({ step: z.literal("blocked"), ...extra, ...ofLanding, reason: z.string(), detail: z.string() }),
    z.object({ step: z.literal("discarded"), ...extra, ...onBranch, head: z.string().nullable() }),
    z.object({ step: z.literal("pruned"), ...extra, ...onBranch }),
  ]);

export const DeliveryStep = deliveryStepWith({});
export type DeliveryStep = z.infer<typeof DeliveryStep>;

const Verdict = z.object({ verdict: Opinion.shape.verdict, model: z.string(), cost_usd });
const Answered = z.object({ question_id: z.string(), tool: z.string().nullable() });

/** The `data` of an entry in the feed, by its type. */
export const FeedEventData = z
  .object({
    state: State,
    delivery: DeliveryStep,
    verdict: Verdict,
    cancel: z.object({}),
    finish: z.object({}),
    takeover: z.object({}),
    handback: z.object({ text: text.optional() }),
    send: z.object({ message_id: z.string(), text, interrupt }),
    approve: Answered.extend({ rule }),
    deny: Answered,
  })
  .meta({ id: "FeedEventData", description: "The `data` of a `FeedEvent`, by its `type`." });
export type FeedEventData = z.infer<typeof FeedEventData>;

/** The `data` of a run's event, by its type. The types that are in the feed too have their actor here. */
export const RunEventData = ReportedData.extend({
  state: State.extend({ actor }),
  delivery: deliveryStepWith({ actor }),
  verdict: Verdict.extend({ actor }),
}).meta({ id: "RunEventData", description: "The `data` of a `RunEvent`, by its `type`." });
export type RunEventData = z.infer<typeof RunEventData>;
