import { abridge, plainLine } from "@warden/base";
import { findRun, withSkew } from "@warden/client";
import { statusOf, supportOf, taskOf } from "@warden/presentation";
import { LIMITS, type ReplyOf } from "@warden/protocol";
import { ListQuery } from "@warden/protocol/api/requests";
import { ROUTES } from "@warden/protocol/api/routes";
import { AgentInfo } from "@warden/protocol/schemas/agents";
import { HealthReport, StoreHealth } from "@warden/protocol/schemas/health";
import { Run } from "@warden/protocol/schemas/run";
import { SpendQuery, SpendReport } from "@warden/protocol/schemas/spend";
import * as z from "zod";
import { bounded, firstThatFit, REPLY_BYTES, shortened } from "../bounds.ts";
import { type Call, defineTool, READS, RunReference } from "../tool.ts";

const TEXT_IN_A_LIST = 300;
const TASK_LENGTH = 100;
const Nothing = z.strictObject({});
const Listing = ListQuery.omit({ schedule: true }).extend({
  limit: z.int().min(1).max(LIMITS.pageSize).optional().describe("20 by default, or as many as fit."),
});
const ListedRun = Run.pick({ id: true, name: true, agent: true, cost_usd: true }).extend({
  status: z.string(),
  task: z.string(),
});
const ListedAgent = AgentInfo.pick({ name: true, harness: true, model: true, installed: true }).extend({
  supports: z.string(),
});

export const FLEET_TOOLS = [
  defineTool({
    name: "store_health",
    title: "Check the store",
    description:
      "Whether the store is whole. Use it when a tool says it is degraded; only a person can repair it.",
    hints: READS,
    input: Nothing,
    output: StoreHealth,
    run: async (_, { client, signal }) => bounded(await client.call("storeHealth", { signal })),
  }),
  defineTool({
    name: "fleet_health",
    title: "Check the daemon",
    description: "The daemon's health checks. Use it when runs stay queued, or their activity is `unknown`.",
    hints: READS,
    input: Nothing,
    output: HealthReport,
    run: async (_, { client, signal }) =>
      bounded(withSkew(await client.call("health", { signal }), client.skew)),
  }),
  defineTool({
    name: "list_agents",
    title: "List agents",
    description: "The agents, and what each supports. Use it before you choose an `agent`.",
    hints: READS,
    input: Nothing,
    output: z.object({ agents: z.array(ListedAgent) }),
    async run(_, { client, signal }) {
      const { agents } = await client.call("listAgents", { signal });
      const brief = agents.map(({ name, harness, model, installed, capabilities }) => ({
        name,
        harness,
        model,
        installed,
        supports: supportOf(capabilities),
      }));
      return bounded({ agents: brief });
    },
  }),
  defineTool({
    name: "list_runs",
    title: "List runs",
    description:
      "Whole records, newest first, which are large. Use it only if list_runs_brief lacks a field.",
    hints: READS,
    input: Listing,
    output: ROUTES.listRuns.reply,
    run: (query, call) => pageOfRuns(query, call, (run) => run),
  }),
  defineTool({
    name: "list_runs_brief",
    title: "List runs in brief",
    description:
      "A line of facts for each run, newest first. Use it to find a run, or with state `open` to see what goes on.",
    hints: READS,
    input: Listing,
    output: ROUTES.listRuns.reply.extend({ runs: z.array(ListedRun) }),
    run: (query, call) => pageOfRuns(query, call, listedRun),
  }),
  defineTool({
    name: "get_run",
    title: "Show a run",
    description: "One run's whole record. Use it for a look now; to wait, use wait_for_run.",
    hints: READS,
    input: RunReference,
    output: Run,
    run: async ({ id }, { client }) => bounded(await findRun(client, id)),
  }),
  defineTool({
    name: "get_spend",
    title: "Show the spend",
    description: "Cost by day, project and agent, and the budgets left. Use it before costly work.",
    hints: READS,
    input: SpendQuery,
    output: SpendReport,
    run: async (query, { client, signal }) => bounded(await client.call("spend", { query, signal })),
  }),
];

async function pageOfRuns<Shown>(
  { limit = 20, ...filter }: z.input<typeof Listing>,
  { client, signal }: Call,
  show: (run: Run) => Shown,
): Promise<Omit<ReplyOf<"listRuns">, "runs"> & { runs: Shown[] }> {
  // Only the daemon can make a cursor, so a page that is too large is asked for again.
  for (let size = limit; ; ) {
    const page = await client.call("listRuns", { query: { ...filter, limit: size }, signal });
    const runs = page.runs.map((run) => shortened(show(run), TEXT_IN_A_LIST));
    size = firstThatFit(runs, REPLY_BYTES - 1000).length;
    if (size === runs.length) return { ...page, runs };
  }
}

function listedRun(run: Run): z.infer<typeof ListedRun> {
  const { id, name, agent, cost_usd } = run;
  return {
    id,
    name,
    agent,
    status: statusOf(run),
    task: abridge(plainLine(taskOf(run)), TASK_LENGTH),
    cost_usd,
  };
}
