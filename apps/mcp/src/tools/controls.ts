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
      "Starts a run in the background and returns it at once. Use it to hand off work that is long or can go on in " +
      "parallel. Give `prompt` for a coding agent, or `command` as an argv. With `repo` or `project`, or a prompt " +
      "inside a repository, the run works on a branch of its own. `issue` takes the task from an issue of its forge. " +
      "`max_usd` caps an agent's cost. Inside a run, the " +
      "new run is its child: it shares that run's repository and cap, and can be allowed no more. Follow with wait_for_run.",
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
      "Starts a run for each of the `tasks`, or the `prompt` once for each of the `agents`: all or none. Use it for a " +
      "backlog, or to compare agents. The other options are for each run. Follow with wait_for_runs and the `tag`.",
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
      "Sends text to a running agent, which reads it at its next request. Use it to correct or add to its task. " +
      "It does not answer a permission question. The receipt says whether the text has arrived.",
    hints: ADDS,
    input: RunReference.extend(SendBody.shape),
    output: ROUTES.send.reply,
    run: ({ id, ...body }, { client }) => client.call("send", { id, body }),
  }),
  defineTool({
    name: "cancel_run",
    title: "Cancel a run",
    description:
      "Stops a run for good, with all its processes and the runs that it dispatched. Its output and its work so far " +
      "are kept. Use it when the run is no longer wanted; to change its course, use send_message.",
    hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    input: RunReference.extend(CancelBody.shape),
    output: Run,
    run: async ({ id, ...body }, { client }) => bounded(await client.call("cancel", { id, body })),
  }),
  defineTool({
    name: "resume_run",
    title: "Resume a run",
    description:
      "Starts a new attempt in the same workspace and conversation. Use it only for a run whose state is " +
      "`interrupted`, as after a reboot; for a closed one, use continue_run.",
    hints: STARTS_WORK,
    input: RunReference,
    output: Run,
    run: async ({ id }, { client }) => bounded(await client.call("resume", { id, body: {} })),
  }),
  defineTool({
    name: "continue_run",
    title: "Follow up a run",
    description:
      "Starts a new run from a closed one, on its branch, conversation and pull request, and returns the new run. " +
      "Use it to ask for changes to finished work. Give `prompt`, or `command`; the rest is as in the earlier run. " +
      "With `agent`, another agent takes the branch over, and is given a digest of the work.",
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
      "Runs a closed run's task again, and returns the new run. Use it after a failure, to start afresh on a new branch. " +
      "With another `agent`, that one takes over the same branch, and is given a digest of the work.",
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
      "Pushes a closed run's branch, and with `pr` opens a pull request. Use it once you have reviewed get_diff, " +
      "or to try again after `git.error`. It merges nothing, and the run's state stays as it is.",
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
