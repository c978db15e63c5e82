import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { CommitId, Label, Time } from "../schemas/fields.ts";
import { Caller, RunSpec } from "./requests.ts";

export const Landing = z
  .object({
    change_id: z.string(),
    name: z.string().nullable(),
    repo: z.string(),
    target: z.string(),
    position: z.int().describe("In the queue of its target, from 1."),
    detail: z.string().describe("What is happening to it."),
    queued_at: Time,
  })
  .meta({ id: "Landing" });
export type Landing = z.infer<typeof Landing>;

export const LandBody = z.strictObject({
  runs: z
    .array(Label)
    .max(LIMITS.batchRuns)
    .optional()
    .describe("A run of each change, in the order in which to land them."),
  tag: Label.optional().describe("In place of `runs`: each open change with this tag, oldest first."),
  ...RunSpec.pick({ check: true, fix: true, publish_base: true }).shape,
  head: CommitId.optional().describe(
    "For one change: the tip that was reviewed. Only the queue's own mending may add to it.",
  ),
  squash: z.boolean().optional(),
  push: z.boolean().optional().describe("Push the target afterwards. A URL's always is."),
  force: z
    .boolean()
    .optional()
    .describe("Also work whose last run did not succeed, or that a hook objects to."),
  caller: Caller.optional(),
});
export type LandBody = z.output<typeof LandBody>;

const Landings = z.object({ landings: z.array(Landing) });

export const LANDING_ROUTES = {
  land: {
    summary: "Queue changes for their targets, all or none",
    permission: "write",
    body: LandBody,
    reply: Landings,
  },
  listLandings: { summary: "The landing queues, each in its order", permission: "read", reply: Landings },
  cancelLanding: {
    summary: "Take a run's change out of its landing queue",
    permission: "write",
    reply: Landing,
  },
} as const;
