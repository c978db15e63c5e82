import * as z from "zod";
import { Check } from "./check.ts";
import { Time } from "./fields.ts";

export const ChangeState = z.enum(["working", "ready", "blocked", "landing", "merged", "discarded", "empty"]);
export type ChangeState = z.infer<typeof ChangeState>;

export const DiffStat = z.object({ files: z.int(), added: z.int(), deleted: z.int() });
export type DiffStat = z.infer<typeof DiffStat>;

const PullRequest = z
  .object({
    url: z.string(),
    number: z.int(),
    state: z.enum(["open", "merged", "closed"]),
    base: z.string().nullable().describe("The branch that it is proposed on."),
    ci: z
      .enum(["passed", "failed", "pending"])
      .nullable()
      .describe("Null while its commit has no status or check run."),
    failed_checks: z.array(z.string()),
    review: z
      .enum(["approved", "changes_requested"])
      .nullable()
      .describe("By those who may steer its agent."),
    mergeable: z
      .enum(["yes", "blocked", "conflict"])
      .nullable()
      .describe(
        "`blocked` is a draft, or one that the forge's rules hold back. Null while that is not known.",
      ),
  })
  .describe("As warden last saw it.");

export const Change = z
  .object({
    id: z.string().describe("That of its first run."),
    name: z.string().nullable(),
    title: z.string().describe("What it does, for commits and the pull request."),
    tags: z.array(z.string()),
    project: z.string().nullable(),
    agent: z.string().describe("That of its latest conversation, or `shell` if it has had only commands."),
    repo: z.string(),
    branch: z.string(),
    state: ChangeState,
    reason: z
      .string()
      .nullable()
      .describe("Why it is blocked. While it is `working`, `idle` says that its work so far can be taken."),
    detail: z.string().nullable().describe("What to do about that."),
    target: z.string().nullable().describe("The branch that it is for."),
    head: z.string().nullable().describe("Its tip. Null until its first run has started."),
    commits: z.int().describe("Counted from where it leaves the target, as `stat` is."),
    stat: DiffStat,
    check: Check.nullable().describe("The latest result for its tip. Null if that commit was not checked."),
    remote: z
      .object({ has_forge: z.boolean().describe("A pull request can be asked for there.") })
      .nullable()
      .describe("Null if it has no commit, is merged or discarded, or has nowhere to be pushed to."),
    pushed: z.string().nullable().describe("The commit that warden last pushed."),
    pr: PullRequest.nullable(),
    watch: z
      .object({
        land: z.boolean().describe("The forge is to merge it."),
        rounds: z.int().describe("How often it has been handed back to its agent."),
        max_rounds: z.int(),
        expires_at: Time,
      })
      .nullable()
      .describe("Null unless its pull request is being watched."),
    conflicts: z
      .array(
        z.object({
          with: z.string().describe("The target, or the branch of another change."),
          change_id: z.string().nullable(),
          files: z.array(z.string()),
        }),
      )
      .describe("What it cannot be merged with as it is."),
    runs: z.array(z.string()).describe("Their ids, oldest first."),
    cost_usd: z.number().nullable().describe("Of all its runs. Null if none has a known cost."),
    created_at: Time,
    updated_at: Time,
  })
  .meta({ id: "Change" });
export type Change = z.infer<typeof Change>;
