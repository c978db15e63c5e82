import { ContinueBody, RetryBody } from "@warden/protocol/api/delivery";
import { CancelBody, PlanSpec, RunSpec, SendBody } from "@warden/protocol/api/requests";
import { ROUTES } from "@warden/protocol/api/routes";
import { Run } from "@warden/protocol/schemas/run";
import * as z from "zod";
import { bounded } from "../bounds.ts";
import { defineTool, RunReference } from "../tool.ts";
import { BriefRuns, briefRuns } from "./brief-runs.ts";

const ADDS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true };
// A run's task can be any command.
const STARTS_WORK = { ...ADDS, destructiveHint: true };

// None of these heeds a cancellation: the daemon would act all the same.
export const CONTROL_TOOLS = [
  defineTool({
    name: "dispatch_run",
    title: "Dispatch a run",
    description:
      "Starts a run in the background: an agent's `prompt`, or a `command`. Use it to hand off work, then wait_for_run.",
    hints: STARTS_WORK,
    input: RunSpec,
    output: Run,
    run: async (spec, { client, caller }) =>
      bounded(await client.call("dispatch", { body: { ...spec, caller: caller() } })),
  }),
  defineTool({
    name: "dispatch_plan",
    title: "Dispatch several runs",
    description:
      "Starts a run for each of `tasks` or `agents`. Use it for a backlog or a comparison, then wait_for_runs.",
    hints: STARTS_WORK,
    input: PlanSpec.omit({ command: true }),
    output: BriefRuns.extend({ tag: z.string() }),
    async run(plan, { client, caller }) {
      const { runs, tag } = await client.call("dispatchPlan", { body: { ...plan, caller: caller() } });
      return { ...briefRuns(runs), tag };
    },
  }),
  defineTool({
    name: "send_message",
    title: "Steer a run",
    description:
      "Sends text to a running agent. Use it to correct its task; it answers no permission question.",
    hints: ADDS,
    input: RunReference.extend(SendBody.shape),
    output: ROUTES.send.reply,
    run: ({ id, ...body }, { client }) => client.call("send", { id, body }),
  }),
  defineTool({
    name: "cancel_run",
    title: "Cancel a run",
    description:
      "Stops a run and its children, and keeps their work. Use it when the run is no longer wanted.",
    hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    input: RunReference.extend(CancelBody.shape),
    output: Run,
    run: async ({ id, ...body }, { client }) => bounded(await client.call("cancel", { id, body })),
  }),
  defineTool({
    name: "resume_run",
    title: "Resume a run",
    description: "Starts a new attempt in the same workspace. Use it only for an `interrupted` run.",
    hints: STARTS_WORK,
    input: RunReference,
    output: Run,
    run: async ({ id }, { client }) => bounded(await client.call("resume", { id, body: {} })),
  }),
  defineTool({
    name: "continue_run",
    title: "Follow up a run",
    description: "Starts a new run on a closed one's branch and conversation. Use it to ask for changes.",
    hints: STARTS_WORK,
    input: RunReference.extend(ContinueBody.omit({ caller: true }).shape),
    output: Run,
    run: async ({ id, ...changes }, { client, caller }) =>
      bounded(await client.call("continue", { id, body: { ...changes, caller: caller() } })),
  }),
  defineTool({
    name: "retry_run",
    title: "Repeat a run",
    description:
      "Runs a closed run's task afresh; another `agent` takes over its branch. Use it after a failure.",
    hints: STARTS_WORK,
    input: RunReference.extend(RetryBody.omit({ caller: true }).shape),
    output: Run,
    run: async ({ id, ...changes }, { client, caller }) =>
      bounded(await client.call("retry", { id, body: { ...changes, caller: caller() } })),
  }),
  defineTool({
    name: "deliver_run",
    title: "Deliver a run's work",
    description:
      "Pushes a run's branch, and with `pr` opens a pull request. Use it after get_diff, or after `git.error`.",
    hints: { ...ADDS, idempotentHint: true },
    input: RunReference.extend(ROUTES.deliver.body.omit({ caller: true, verify: true }).shape),
    output: Run,
    async run({ id, ...options }, { client, caller }) {
      const body = { ...options, caller: caller() };
      const { published: _published, ...run } = await client.call("deliver", { id, body });
      return bounded(run);
    },
  }),
];
