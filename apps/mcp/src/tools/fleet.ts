import { findRun, withSkew } from "@warden/client";
import { LIMITS } from "@warden/protocol";
import { ListQuery } from "@warden/protocol/api/requests";
import { ROUTES } from "@warden/protocol/api/routes";
import { HealthReport, StoreHealth } from "@warden/protocol/schemas/health";
import { Run } from "@warden/protocol/schemas/run";
import { SpendQuery, SpendReport } from "@warden/protocol/schemas/spend";
import * as z from "zod";
import { bounded, firstThatFit, REPLY_BYTES, shortened } from "../bounds.ts";
import { defineTool, READS, RunReference } from "../tool.ts";

const TEXT_IN_A_LIST = 300;
const Nothing = z.strictObject({});

export const FLEET_TOOLS = [
  defineTool({
    name: "store_health",
    title: "Check the store",
    description:
      "Whether warden's record of its runs is whole. Use it when another tool says that the store is degraded. " +
      "Only a person can repair it: pass `next_step` on to them.",
    hints: READS,
    input: Nothing,
    output: StoreHealth,
    run: async (_, { client, signal }) => bounded(await client.call("storeHealth", { signal })),
  }),
  defineTool({
    name: "fleet_health",
    title: "Check the daemon",
    description:
      "The daemon's checks of itself, its store, tmux and the disk, each with a next step. " +
      "Use it when runs stay queued or their activity is `unknown`.",
    hints: READS,
    input: Nothing,
    output: HealthReport,
    run: async (_, { client, signal }) =>
      bounded(withSkew(await client.call("health", { signal }), client.skew)),
  }),
  defineTool({
    name: "list_agents",
    title: "List agents",
    description:
      "The agents that a run can be given, whether each is installed, and what it supports. " +
      "Use it before you choose an `agent`, or ask for `plan`, `attach` or `max_usd`.",
    hints: READS,
    input: Nothing,
    output: ROUTES.listAgents.reply,
    run: async (_, { client, signal }) => bounded(await client.call("listAgents", { signal })),
  }),
  defineTool({
    name: "list_runs",
    title: "List runs",
    description:
      "Runs, newest first, with long texts cut. Use it to find a run, or with state `open` to see what is under way. " +
      "For the next page, pass `next_cursor` as `cursor`. Inside a run, it lists only that run's children.",
    hints: READS,
    input: ListQuery.omit({ schedule: true }).extend({
      limit: z
        .int()
        .min(1)
        .max(LIMITS.pageSize)
        .optional()
        .describe("20 by default. A page holds fewer if they do not fit."),
    }),
    output: ROUTES.listRuns.reply,
    async run({ limit = 20, ...filter }, { client, signal }) {
      // Only the daemon can make a cursor, so a page that is too large is asked for again.
      for (let size = limit; ; ) {
        const page = await client.call("listRuns", { query: { ...filter, limit: size }, signal });
        const runs = page.runs.map((run) => shortened(run, TEXT_IN_A_LIST));
        size = firstThatFit(runs, REPLY_BYTES - 1000).length;
        if (size === runs.length) return { ...page, runs };
      }
    },
  }),
  defineTool({
    name: "get_run",
    title: "Show a run",
    description:
      "One run's record: its state, why it failed, its cost, its branch, the agent's last words (`summary`) " +
      "and any open question. Use it for a look now; to wait for the end, use wait_for_run.",
    hints: READS,
    input: RunReference,
    output: Run,
    run: async ({ id }, { client }) => bounded(await findRun(client, id)),
  }),
  defineTool({
    name: "get_spend",
    title: "Show the spend",
    description:
      "What agents have cost, by day, project and agent, and what is left of the daily budgets. " +
      "Use it before costly work, or when a run is waiting for `budget`.",
    hints: READS,
    input: SpendQuery,
    output: SpendReport,
    run: async (query, { client, signal }) => bounded(await client.call("spend", { query, signal })),
  }),
];
