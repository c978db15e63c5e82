import * as z from "zod";
import { Check } from "./check.ts";
import { Time } from "./fields.ts";

export const ChangeState = z.enum(["working", "ready", "blocked", "landing", "merged", "discarded", "empty"]);
export type ChangeState = z.infer<typeof ChangeState>;

export const DiffStat = z.object({ files: z.int(), added: z.int(), deleted: z.int() });
export type DiffStat = z.infer<typeof DiffStat>;

export const Change = z
  .object({
    id: z.string().describe("That of its first run."),
    name: z.string().nullable(),
    title: z.string().describe("What it does, for commits and the pull request."),
    tags: z.array(z.string()),
    project: z.string().nullable(),
    repo: z.string(),
    branch: z.string(),
    state: ChangeState,
    reason: z.string().nullable().describe("Why it is blocked."),
    detail: z.string().nullable().describe("What to do about that."),
    target: z.string().nullable().describe("The branch that it is for."),
    head: z.string().nullable().describe("Its tip. Null until its first run has started."),
    commits: z.int().describe("Counted from where it leaves the target, as `stat` is."),
    stat: DiffStat,
    check: Check.nullable().describe("The latest result for its tip. Null if that commit was not checked."),
    pushed: z.string().nullable().describe("The commit that warden last pushed."),
    pr: z
      .object({
        url: z.string(),
        number: z.int(),
        state: z.enum(["open", "merged", "closed"]).describe("As warden last saw it."),
      })
      .nullable(),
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
