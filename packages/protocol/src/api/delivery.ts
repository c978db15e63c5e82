import * as z from "zod";
import { type OptionWhere, optionsWhere } from "../run-options.ts";
import { Path } from "../schemas/fields.ts";
import { Run } from "../schemas/run.ts";
import { Caller, Flag, RunSpec } from "./requests.ts";

const caller = Caller.optional();

const CHANGEABLE = Object.fromEntries(optionsWhere({ changeable: true }).map((name) => [name, true]));

const RetryBody = RunSpec.pick(CHANGEABLE as Record<OptionWhere<{ changeable: true }>, true>)
  .extend({ caller })
  .describe("What is left out is as in the earlier run.");

export const ContinueBody = RetryBody.extend(RunSpec.pick({ prompt: true, command: true }).shape);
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
  merged_into: z.string(),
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
    summary: "A run's changes from its base, with untracked files: git's own text, or with `json` an object",
    permission: "read",
    forRuns: "self or child",
    query: z.strictObject({
      stat: Flag.optional().describe("Only the files and their counts."),
      binary: Flag.optional().describe("With the content of binary files, for `git apply`."),
      json: Flag.optional(),
    }),
    reply: z.object({
      id: z.string(),
      base: z.string(),
      files: z.array(ChangedFile),
      patch: z.string().nullable().describe("Null with `stat`."),
      truncated: z.boolean().describe("The patch was cut; the text reply never is."),
    }),
    stream: "text/plain",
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
    summary: "Save, push and propose a closed run's work; its state stays as it is",
    permission: "write",
    body: z.strictObject({
      push: z.boolean().optional().describe("False only saves."),
      pr: z.boolean().optional().describe("By default, as the run was dispatched."),
      caller,
    }),
    reply: Run,
  },
  merge: {
    summary: "Take a closed run's work into a checkout's branch, or change nothing",
    permission: "write",
    body: z.strictObject({
      squash: z.boolean().optional(),
      force: z.boolean().optional().describe("Also work that was left in conflict."),
      into: Path.optional().describe("The checkout. By default the caller's, or else the run's repository."),
      caller,
    }),
    reply: z.object({
      id: z.string(),
      checkout: z.string(),
      branch: z.string(),
      commit: z.string(),
      result: z.enum(["fast_forward", "merged", "squashed", "already_merged"]),
    }),
  },
  planPrune: {
    summary: "The branches of closed runs whose work is merged",
    permission: "write",
    body: PruneScope,
    reply: Branches,
  },
  prune: {
    summary: "Delete those branches of a plan that are still merged and have not moved",
    permission: "write",
    body: z.strictObject({ ...Branches.shape, caller }),
    reply: Branches,
  },
} as const;
