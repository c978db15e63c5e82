import * as z from "zod";
import { NETWORKS, PERMISSION_MODES } from "../choices.ts";
import { LIMITS } from "../limits.ts";
import {
  AllowedHosts,
  Argument,
  Command,
  Duration,
  Environment,
  Label,
  Path,
  PositiveDuration,
  systemText,
} from "../schemas/fields.ts";
import { RUN_STATES } from "../states.ts";

export const Caller = z
  .strictObject({ cwd: Path, env: Environment, umask: z.int().min(0).max(0o777) })
  .describe("The process that asks, if it is on the daemon's machine. Without it, the daemon stands in.");
export type Caller = z.infer<typeof Caller>;

const Labels = z.array(Label).max(LIMITS.tags);
export const AllowRules = z.array(Label).max(LIMITS.listItems);
const oneOr = (list: typeof Labels) => z.union([Label, list], "must be text or a list of texts");

export const RunSpec = z.strictObject({
  command: Command.optional().describe("An argv, which no shell parses."),
  prompt: systemText(LIMITS.promptBytes).optional(),
  issue: z
    .int()
    .min(1)
    .optional()
    .describe("The number of an issue to resolve, with a watched pull request. A prompt adds to it."),
  agent: Label.optional(),
  model: Label.optional(),
  runtime: Label.optional(),
  image: Label.optional().describe("For a runtime with containers; by default `sandbox.image`."),
  network: z
    .enum(NETWORKS)
    .optional()
    .describe("By default `allowlist` under bwrap and docker. The other runtimes have only `open`."),
  allow_hosts: AllowedHosts.optional().describe(
    "What `allowlist` reaches besides the model and the package registries: HOST, *.DOMAIN, or either with :PORT.",
  ),
  project: Label.optional(),
  repo: Path.optional(),
  base: Label.optional(),
  include_dirty: z.boolean().optional(),
  push: z.boolean().optional().describe("By default as its project says, and true for a URL."),
  pr: z.boolean().optional().describe("Open a pull request if it succeeds with commits."),
  watch: z
    .boolean()
    .optional()
    .describe("Follow its pull request, and hand failed checks, review comments and conflicts to its agent."),
  land: z
    .boolean()
    .optional()
    .describe(
      "Once it has succeeded, put it on its target by way of the landing queue, or with `pr` by the forge.",
    ),
  publish_base: z.boolean().optional().describe("Push even if that publishes the user's own unpushed work."),
  title: Label.optional().describe("For its commit and pull request."),
  draft: z.boolean().optional().describe("Open the pull request as a draft."),
  check: Argument.optional().describe(
    "A shell command that checks the work when it ends. By default its project's; empty for none.",
  ),
  fix: z.int().min(0).optional().describe("How often a failed check goes back to the agent; 2 by default."),
  cwd: Path.optional(),
  name: Label.optional(),
  after: oneOr(z.array(Label).max(LIMITS.listItems))
    .optional()
    .describe("Runs that must succeed first. It starts from their work."),
  tags: Labels.optional(),
  tag: oneOr(Labels).optional().describe("The same as `tags`."),
  env: Environment.optional(),
  interactive: z.boolean().optional().describe("In a terminal, to attach to. Its prompt may be empty."),
  permissions: z.enum(PERMISSION_MODES).optional(),
  allow: oneOr(AllowRules).optional(),
  plan: z
    .boolean()
    .optional()
    .describe("The agent proposes a plan, and edits nothing until a person has approved it."),
  attach: z
    .array(Path)
    .max(LIMITS.attachments)
    .optional()
    .describe("Images and other files for the agent, on the daemon's machine. They are read at dispatch."),
  agent_args: z
    .array(Argument)
    .max(LIMITS.listItems)
    .optional()
    .describe("Arguments for the harness's own program, one word each."),
  max_usd: z.number().positive().optional(),
  timeout: PositiveDuration.optional(),
  keep_alive: z.boolean().optional(),
  max_restarts: z.int().min(0).optional(),
});
export type RunSpec = z.output<typeof RunSpec>;
export type RunSpecInput = z.input<typeof RunSpec>;

export const DispatchBody = RunSpec.extend({ caller: Caller.optional() }).meta({ id: "Dispatch" });

export const BatchBody = z.strictObject({
  runs: z.array(RunSpec).min(1).max(LIMITS.batchRuns),
  caller: Caller.optional(),
});

/** One request that stands for several runs. The other options are for each of them. */
export const PlanSpec = RunSpec.extend({
  tasks: systemText(LIMITS.promptBytes)
    .optional()
    .describe("The text of a Markdown task file: one run for each `- [ ] name: task (after other)`."),
  agents: z.array(Label).min(1).max(LIMITS.listItems).optional().describe("The prompt once for each agent."),
});
export type PlanSpec = z.output<typeof PlanSpec>;

export const PlanBody = PlanSpec.extend({ caller: Caller.optional() }).meta({ id: "Plan" });

export const IdempotencyHeader = z.object({
  "Idempotency-Key": Label.optional().describe("A repeat with this key gets the first reply's runs."),
});

export const CancelBody = z.strictObject({
  grace: Duration.optional().describe("The time between TERM and KILL; 5s by default."),
});

const ForAgent = systemText(LIMITS.promptBytes).refine((text) => text.trim() !== "", "must not be empty");

export const SendBody = z.strictObject({
  text: ForAgent,
  interrupt: z.boolean().optional().describe("Stop the current reply or tool call first."),
});

export const HandbackBody = z.strictObject({
  prompt: ForAgent.optional().describe("What it is to do now. By default it goes on with its task."),
});

export const AnswerBody = z.strictObject({
  question: Label.optional().describe("The id of the question meant. A stale one is refused."),
  message: Argument.optional().describe("For the model: why not, or the reply to what it asked."),
});

export const ApproveBody = AnswerBody.extend({
  always: z
    .union([z.boolean(), Argument])
    .optional()
    .describe(
      "Also allow the like for the rest of the run: by this rule, or with `true` by the question's `rule`.",
    ),
});

export const ResumeBody = z.strictObject({
  delay: Duration.optional().describe("How long to stay queued first."),
});

// A query's values are all text; the typed client takes what they stand for.
const Count = z.coerce.number<number>("must be a whole number").int().min(0);
export const Flag = z.enum(["true", "false"]).transform((value) => value === "true");
export const PageSize = Count.transform((size) => Math.min(size, LIMITS.pageSize));

const STATE_FILTERS = [...RUN_STATES, "open", "closed"] as const;

export const ListQuery = z.strictObject({
  state: z.enum(STATE_FILTERS).optional(),
  project: Label.optional(),
  tag: Label.optional(),
  name: Label.optional(),
  parent_id: Label.optional().describe("Only the children of the run with this id."),
  schedule: Label.optional().describe("Only the runs of the schedule with this name."),
  search: Label.optional().describe(
    "Words, or phrases in quotes, that must all be in a run's id, name, state, agent, project, tags, branch, task or summary. A page can be short, or empty, and still have a `next_cursor`.",
  ),
  order: z.enum(["created", "ended"]).optional().describe("`ended` lists closed runs by when they ended."),
  limit: PageSize.optional().describe(`100 by default; a page holds at most ${LIMITS.pageSize}.`),
  cursor: z.string().optional(),
});
export type ListQuery = z.output<typeof ListQuery>;

export const LogsQuery = z.strictObject({
  follow: Flag.optional(),
  offset: Count.optional().describe("The byte to start at."),
  raw: Flag.optional().describe("The bytes that an interactive run wrote to its terminal."),
  tail: Count.optional().describe("Start this many lines before the end."),
});
export type LogsQuery = z.output<typeof LogsQuery>;

export const SequenceQuery = z.strictObject({
  after: Count.optional().describe("The last `seq` already seen."),
  limit: PageSize.optional(),
});

export const EventsQuery = SequenceQuery.extend({ follow: Flag.optional() });

export const FleetEventsQuery = z.strictObject({
  run: z.string().optional().describe("Only the run with this id."),
});
