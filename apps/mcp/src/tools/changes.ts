import { compareChanges, listChanges } from "@warden/client";
import { describePullRequest, describeWatch, sizeOf, summariseConflicts } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { LandBody } from "@warden/protocol/api/landing";
import { ROUTES } from "@warden/protocol/api/routes";
import { Change as ChangeSchema } from "@warden/protocol/schemas/change";
import { Check } from "@warden/protocol/schemas/check";
import * as z from "zod";
import { bounded, firstThatFit, REPLY_BYTES, shortened } from "../bounds.ts";
import { defineTool, READS, RunReference } from "../tool.ts";

const TEXT_IN_A_LIST = 500;

const Brief = z.object({
  ...ChangeSchema.pick({
    id: true,
    name: true,
    title: true,
    state: true,
    detail: true,
    head: true,
    cost_usd: true,
  }).shape,
  check: Check.shape.status.nullable(),
  size: z.string(),
  conflicts: z.array(z.string()),
  pr_url: z.string().nullable(),
  pr: z.string().optional().describe("Its state, CI and review."),
  watch: z.string().optional(),
});
type Brief = z.infer<typeof Brief>;

const Compared = Brief.extend({
  agent: z.string(),
  run_time_ms: z.int().nullable(),
  verdicts: z.array(z.string()),
});
const total = z.int().describe("How many there are, whether or not they fit.");

export const CHANGE_TOOLS = [
  defineTool({
    name: "list_changes",
    title: "List changes",
    description: "The unmerged branches in brief. Use it to see what awaits a decision.",
    hints: READS,
    input: ROUTES.listChanges.query.pick({ project: true, tag: true, since: true }).extend({
      all: z.boolean().optional().describe("Also the merged and the discarded."),
    }),
    output: z.object({ changes: z.array(Brief), total }),
    run: async (filter, { client, signal }) =>
      pageOf((await listChanges(client, filter, signal)).map(briefOf)),
  }),
  defineTool({
    name: "compare_changes",
    title: "Compare changes",
    description: "The changes of `runs` or a `tag`, side by side. Use it to choose among attempts.",
    hints: READS,
    input: z.strictObject({ runs: z.array(RunReference.shape.id).optional(), tag: z.string().optional() }),
    output: z.object({ changes: z.array(Compared), total }),
    run: async (wanted, { client }) =>
      pageOf(
        (await compareChanges(client, wanted)).map((change) => ({
          ...briefOf(change),
          agent: change.agent,
          run_time_ms: change.run_time_ms,
          verdicts: change.verdicts.map(
            ({ verdict, reasons }) => `${verdict}: ${reasons.map(({ text }) => text).join(" ")}`,
          ),
        })),
      ),
  }),
  defineTool({
    name: "land_changes",
    title: "Land changes",
    description:
      "Queues changes to be checked and merged. Use it after get_diff; list_changes shows the result.",
    hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
    // To overrule a hook, or to publish someone's own commits, is for a person.
    input: LandBody.omit({ caller: true, force: true, publish_base: true }),
    output: ROUTES.land.reply,
    run: async (options, { client, caller }) =>
      bounded(await client.call("land", { body: { ...options, caller: caller() } })),
  }),
  defineTool({
    name: "watch_change",
    title: "Watch a pull request",
    description:
      "Hands failed checks, reviews and conflicts to the change's agent. Use it to get a pull request green.",
    hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
    input: RunReference.extend(ROUTES.watch.body.omit({ caller: true }).shape),
    output: Brief,
    run: async ({ id, land }, { client, caller }) =>
      bounded(briefOf(await client.call("watch", { id, body: { land, caller: caller() } }))),
  }),
  defineTool({
    name: "unwatch_change",
    title: "Stop watching a pull request",
    description: "Ends a watch. Use it when a person takes the pull request over.",
    hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    input: RunReference,
    output: Brief,
    run: async ({ id }, { client }) => bounded(briefOf(await client.call("unwatch", { id }))),
  }),
  defineTool({
    name: "discard_change",
    title: "Discard a change",
    description:
      "Marks a run's change as not wanted, and deletes nothing. Use it for the attempts that lost.",
    hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    input: RunReference,
    output: Brief,
    run: async ({ id }, { client }) => bounded(briefOf(await client.call("discard", { id, body: {} }))),
  }),
];

function briefOf(change: Change): Brief {
  const { id, name, title, state, detail, head, cost_usd, check, pr } = change;
  return {
    ...{ id, name, title, state, detail, head, cost_usd },
    check: check?.status ?? null,
    size: sizeOf(change),
    conflicts: summariseConflicts(change),
    pr_url: pr?.url ?? null,
    ...(pr && { pr: describePullRequest(change) }),
    ...(change.watch && { watch: describeWatch(change) }),
  };
}

function pageOf<Item>(all: Item[]): { changes: Item[]; total: number } {
  const items = all.map((item) => shortened(item, TEXT_IN_A_LIST));
  return { changes: firstThatFit(items, REPLY_BYTES - 1000), total: all.length };
}
