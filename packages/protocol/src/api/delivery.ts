import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { type OptionWhere, optionsWhere } from "../run-options.ts";
import { Change } from "../schemas/change.ts";
import { CommitId, Label, Path, systemText } from "../schemas/fields.ts";
import { Run } from "../schemas/run.ts";
import { Caller, Flag, PageSize, RunSpec } from "./requests.ts";

const caller = Caller.optional();
const head = CommitId.optional().describe(
  "The tip that was reviewed. If the change has another by now, this is refused.",
);

const CHANGEABLE = Object.fromEntries(optionsWhere({ changeable: true }).map((name) => [name, true]));

export const RetryBody = RunSpec.pick(CHANGEABLE as Record<OptionWhere<{ changeable: true }>, true>)
  .extend({ caller })
  .describe("What is left out is as in the earlier run.");

export const ContinueBody = RetryBody.extend(RunSpec.pick({ prompt: true, command: true }).shape).extend({
  from_pr: z
    .boolean()
    .optional()
    .describe("Hand the agent what is failing or unanswered on the pull request, after any `prompt`."),
});
export type ContinueBody = z.output<typeof ContinueBody>;

export const ChangedFile = z.object({
  path: z.string(),
  renamed_from: z.string().nullable(),
  added: z.int().nullable().describe("Lines. Null for a binary file."),
  deleted: z.int().nullable(),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

export const DroppedFile = z.object({ path: z.string(), why: z.string() });
export type DroppedFile = z.infer<typeof DroppedFile>;

export const MergedBranch = z.object({
  repo: z.string(),
  branch: z.string(),
  head: z.string(),
  run_id: z.string().describe("The latest run on it."),
  why: z.enum(["merged", "discarded", "empty"]).optional(),
  merged_into: z.string().describe("Empty for a change that was discarded."),
  kept: z
    .array(z.string())
    .optional()
    .describe("The refs that were kept aside for its runs, which go with it."),
});
export type MergedBranch = z.infer<typeof MergedBranch>;

const PruneScope = z.strictObject({
  repo: Path.optional().describe("By default, that of every run."),
  caller,
});
const Branches = z.object({ branches: z.array(MergedBranch) });
const newRun = { permission: "write", status: 201, reply: Run } as const;

export const DELIVERY_ROUTES = {
  continue: {
    summary: "Follow up a closed run on its branch, conversation and pull request",
    body: ContinueBody,
    ...newRun,
  },
  retry: { summary: "Dispatch a closed run's task afresh", body: RetryBody, ...newRun },
  diff: {
    summary:
      "What a run's change adds to its target, with untracked files: git's own text, or with `json` an object",
    permission: "read",
    forRuns: "self or child",
    query: z.strictObject({
      stat: Flag.optional().describe("Only the files and their counts."),
      binary: Flag.optional().describe("With the content of binary files, for `git apply`."),
      json: Flag.optional(),
      run: Flag.optional().describe("Only this run's part."),
      head,
    }),
    reply: z.object({
      id: z.string(),
      base: z.string(),
      head: z.string().nullable().describe("Null while a run is still working."),
      files: z.array(ChangedFile),
      patch: z.string().nullable().describe("Null with `stat`."),
      truncated: z.boolean().describe("The patch was cut; the text reply never is."),
    }),
    stream: "text/plain",
  },
  commits: {
    summary: "The commits of a run's change as a git pack, for a workspace that cannot read the repository",
    permission: "read",
    forRuns: "child",
    query: z.strictObject({ head }),
    stream: "application/octet-stream",
  },
  files: {
    summary: "The ignored files that a run wrote and warden kept, or with `path` the bytes of one",
    permission: "read",
    forRuns: "self or child",
    query: z.strictObject({ path: Path.optional().describe("From the top of the workspace.") }),
    reply: z.object({
      files: z.array(z.object({ path: z.string(), size: z.int() })),
      dropped: z.array(DroppedFile),
    }),
    stream: "application/octet-stream",
  },
  deliver: {
    summary: "Save, push and propose a run's change; the run's state stays as it is",
    permission: "write",
    body: z.strictObject({
      push: z.boolean().optional().describe("False only saves."),
      pr: z.boolean().optional().describe("By default, as the run was dispatched."),
      ...RunSpec.pick({ publish_base: true, title: true, draft: true }).shape,
      verify: z
        .boolean()
        .optional()
        .describe("False pushes although a hook or the search for secrets objects."),
      head,
      caller,
    }),
    reply: Run.extend({
      published: z
        .array(z.object({ id: z.string(), subject: z.string() }))
        .describe("The commits that the remote gained, oldest first."),
    }),
  },
  merge: {
    summary: "Take a run's change into a checkout's branch, or change nothing",
    permission: "write",
    body: z.strictObject({
      squash: z.boolean().optional(),
      force: z
        .boolean()
        .optional()
        .describe("Also work that was left in conflict, or did not pass its check."),
      message: systemText(LIMITS.promptBytes)
        .optional()
        .describe("For the commit that the merge makes, if it makes one."),
      head,
      into: Path.optional().describe("The checkout. By default the caller's, or else the run's repository."),
      caller,
    }),
    reply: z.object({
      id: z.string(),
      checkout: z.string(),
      branch: z.string(),
      commit: z.string(),
      result: z.enum(["fast_forward", "merged", "squashed", "applied", "already_merged"]),
      warnings: z.array(z.string()),
    }),
  },
  discard: {
    summary: "Mark a run's change as not wanted, so that `prune` offers it",
    permission: "write",
    body: z.strictObject({}),
    reply: Change,
  },
  watch: {
    summary:
      "Follow a change's pull request until it is merged or closed, and hand its agent what needs doing",
    permission: "write",
    body: z.strictObject({
      land: z
        .boolean()
        .optional()
        .describe("Have the forge merge it once its rules allow. By default, as in its last watch."),
      caller,
    }),
    reply: Change,
  },
  unwatch: {
    summary: "Stop watching a change's pull request, and delete the environment that was kept for that",
    permission: "write",
    reply: Change,
  },
  listChanges: {
    summary: "The changes that are neither merged nor discarded, with those that need someone first",
    permission: "read",
    query: z.strictObject({
      all: Flag.optional().describe("Also the merged and the discarded."),
      project: Label.optional(),
      tag: Label.optional(),
      since: z.iso.datetime({ offset: true }).optional().describe("All that have changed since then."),
      limit: PageSize.optional().describe(
        `A page holds at most ${LIMITS.pageSize}, and can be short or empty.`,
      ),
      cursor: z.string().optional(),
    }),
    reply: z.object({ changes: z.array(Change), next_cursor: z.string().nullable() }),
  },
  getChange: {
    summary: "A change, by its id or by any of its runs",
    permission: "read",
    forRuns: "self or child",
    reply: Change,
  },
  planPrune: {
    summary: "The branches of the changes that are merged, discarded or empty",
    permission: "write",
    body: PruneScope,
    reply: Branches,
  },
  prune: {
    summary: "Delete those branches of a plan that may still go, and have not moved",
    permission: "write",
    body: z.strictObject({ ...Branches.shape, caller }),
    reply: Branches,
  },
} as const;
