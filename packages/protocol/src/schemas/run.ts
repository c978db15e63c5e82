import * as z from "zod";
import { NETWORKS, PERMISSION_MODES } from "../choices.ts";
import { RUN_STATES } from "../states.ts";
import { Check } from "./check.ts";
import { Time } from "./fields.ts";
import { Verdict } from "./verdict.ts";

export const Activity = z.enum(["working", "idle", "needs_input", "rate_limited", "unknown"]);
export type Activity = z.infer<typeof Activity>;

export const Question = z.object({
  id: z.string(),
  text: z.string(),
  tool: z.string().nullable(),
  input: z.unknown(),
  rule: z
    .string()
    .nullable()
    .optional()
    .describe(
      "What `approve` with `always: true` would allow from now on. Null if a rule must be given, and left out if no rule can answer such a question.",
    ),
  abridged: z
    .literal(true)
    .optional()
    .describe("The text or the input is cut short here. The run, read by itself, has all of it."),
});
export type Question = z.infer<typeof Question>;

export const Receipt = z.enum(["delivered", "queued", "unconfirmed"]);
export type Receipt = z.infer<typeof Receipt>;

export const Denial = z.object({ tool: z.string(), text: z.string() });
export type Denial = z.infer<typeof Denial>;

export const Reason = z.enum([
  "exit_code",
  "spawn_failed",
  "setup_failed",
  "provider_error",
  "harness_error",
  "prompt_blocked",
  "plan_denied",
  "unapproved_changes",
  "budget_exceeded",
  "timed_out",
  "stalled",
  "output_limit",
  "out_of_memory",
  "crash_loop",
  "delivery_failed",
  "unresolved_conflict",
  "output_lost",
  "check_failed",
  "dependency_failed",
  "dependency_conflict",
  "operator",
]);
export type Reason = z.infer<typeof Reason>;

export const RunGit = z.object({
  repo: z.string().describe("A local path, or a URL without its credential."),
  base: z.string().describe("The commit that its branch started from."),
  base_branch: z.string().nullable().describe("The branch that `base` was taken from, if any."),
  branch: z.string(),
  head: z.string().nullable().describe("The branch's commit, once the work is saved."),
  commits: z.int(),
  workspace: z.string().nullable().describe("The run's folder on the host, while there is one."),
  pushed: z.boolean(),
  pr_url: z.string().nullable(),
  error: z.string().nullable(),
  conflicts: z
    .array(z.string())
    .optional()
    .describe("Once the work is saved: the files that it left in conflict."),
  kept: z
    .object({
      refs: z.int().describe("Those under refs/warden/kept/RUN/, which `warnings` names."),
      files: z.int().describe("Ignored files that it wrote, and that are kept with it."),
      dropped: z.int().describe("Ignored files and folders that are not."),
    })
    .optional()
    .describe("Once the work is saved: how much it made that is not on its branch."),
});
export type RunGit = z.infer<typeof RunGit>;

export const Run = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    tags: z.array(z.string()),
    parent_id: z.string().nullable(),
    continued_from: z.string().nullable().describe("The run that it follows up."),
    retried_from: z.string().nullable().describe("The run that it repeats."),
    after: z.array(z.string()).describe("The ids of the runs that it comes after."),
    change_id: z.string().nullable().describe("The change that its branch is. Null if it has no branch."),
    state: z.enum(RUN_STATES),
    state_since: Time,
    waiting_for: z.enum(["slot", "budget", "runtime", "paused", "dependency", "usage_limit"]).nullable(),
    activity: Activity.nullable(),
    activity_since: Time.nullable().describe("Of an agent: when this activity or question began."),
    resets_at: Time.nullable().describe(
      "While `rate_limited`, or waiting for a `usage_limit`: when it goes on, if that is known.",
    ),
    question: Question.nullable(),
    reason: Reason.nullable(),
    detail: z.string().nullable(),
    agent: z.string(),
    harness: z.string(),
    model: z.string().nullable(),
    runtime: z.string(),
    sandboxed: z.boolean(),
    image: z.string().nullable(),
    network: z.enum(NETWORKS),
    allow_hosts: z
      .array(z.string())
      .describe("Under `allowlist`: the hosts that it was given, with those of its project and the config."),
    interactive: z.boolean(),
    project: z.string().nullable(),
    cwd: z.string(),
    prompt: z.string().nullable(),
    command: z.array(z.string()).nullable(),
    permissions: z.enum(PERMISSION_MODES).nullable(),
    allow: z.array(z.string()),
    always_allowed: z
      .array(z.string())
      .optional()
      .describe(
        "The rules that were given with an approval, for this run alone. Left out until there is one.",
      ),
    denials: z.array(Denial).describe("Tool calls and hosts that were refused."),
    timeout_ms: z.int().nullable(),
    keep_alive: z.boolean(),
    max_restarts: z.int().nullable(),
    trigger: z.enum(["operator", "schedule", "api", "mcp", "landing", "watch", "issue"]),
    issue: z
      .object({ number: z.int(), url: z.string(), title: z.string() })
      .nullable()
      .describe("The issue that its change is to resolve."),
    land: z
      .boolean()
      .describe("Its change is to be merged if it succeeds: by the landing queue, or by its pull request."),
    actor: z.string(),
    landing: z
      .enum(["queued", "blocked"])
      .nullable()
      .describe("Its change is in a landing queue, or was blocked there and has not changed since."),
    attempt: z.int(),
    pid: z.int().nullable(),
    port: z.int().optional().describe("Once it has started: its `WARDEN_PORT`, the first of its ten ports."),
    exit_code: z.int().nullable(),
    cost_usd: z.number().nullable().describe("Over all attempts. Null when it is not known."),
    max_usd: z.number().nullable(),
    session_id: z.string().nullable().describe("The harness's id for the conversation."),
    summary: z.string().nullable().describe("The agent's last words."),
    git: RunGit.nullable(),
    check: Check.nullable().describe("The latest result of its check. Null until that has run."),
    verdicts: z.array(Verdict),
    warnings: z.array(z.string()),
    created_at: Time,
    started_at: Time.nullable(),
    ended_at: Time.nullable(),
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof Run>;
