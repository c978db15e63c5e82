import * as z from "zod";
import { AllowRules, Caller } from "../api/requests.ts";
import { FORGES, NETWORKS, PERMISSION_MODES, RUNTIMES } from "../choices.ts";
import { LIMITS } from "../limits.ts";
import {
  AllowedHosts,
  Argument,
  Environment,
  Handle,
  Label,
  Path,
  PositiveDuration,
  Time,
} from "./fields.ts";

const Usd = z.number().positive();
const PathInRepository = Path.refine(
  (path) => !path.startsWith("/") && !path.split("/").includes(".."),
  "must be a path inside the repository, such as .env",
);

const ProjectSettings = z.strictObject({
  agent: Label.nullable().describe("For a run that names none."),
  base: Label.nullable().describe("For a run that names none."),
  permissions: z.enum(PERMISSION_MODES).nullable(),
  allow: AllowRules,
  runtime: z.enum(RUNTIMES).nullable().describe("For a run that names none."),
  network: z.enum(NETWORKS).nullable().describe("For a run that names none."),
  allow_hosts: AllowedHosts.describe("Added to those of each run whose network is `allowlist`."),
  max_usd: Usd.nullable().describe("The cap of each agent run."),
  max_usd_per_day: Usd.nullable().describe("The budget of all its runs, by UTC day."),
  max_concurrent: z.int().min(1).nullable(),
  setup: Argument.min(1).nullable().describe("A shell command, run in each new workspace before the work."),
  check: Argument.min(1).nullable().describe("A shell command that checks the work of each run."),
  copy: z
    .array(PathInRepository)
    .max(LIMITS.listItems)
    .describe("Ignored files to copy into each workspace. They are never committed."),
  push: z.boolean().nullable().describe("Null: only a repository given by URL is pushed to."),
  pr: z.boolean().describe("Open a pull request for each succeeded run that has commits."),
  watch: z.boolean().describe("Watch each pull request that its runs open."),
  issues: Label.refine(
    (label) => label === label.trim() && label !== "" && !label.includes(","),
    "must be one label, with no comma or outer space",
  )
    .nullable()
    .describe("An issue that is given this label becomes a run. It needs `max_usd`."),
  trusted_bots: z
    .array(Label)
    .max(LIMITS.listItems)
    .describe("The logins of bots that may steer its agents, as people with write access may."),
  land: z.boolean().describe("Land each run that succeeds."),
  forge: z.enum(FORGES).nullable().describe("Null: told from the remote's host."),
});
export type ProjectSettings = z.infer<typeof ProjectSettings>;

export const Project = z
  .object({
    name: z.string(),
    repo: z.string().describe("A local path, or a URL without its credential."),
    ...ProjectSettings.shape,
    timeout_ms: z.number().nullable().describe("For a run that names no timeout."),
    env_names: z.array(z.string()).describe("The variables that its runs get. Their values are never shown."),
    created_at: Time,
  })
  .meta({ id: "Project" });
export type Project = z.infer<typeof Project>;

const SkippedIssue = z.object({
  number: z.int(),
  url: z.string(),
  reason: z.string().describe("Why it gets no run, and what to do."),
});
export type SkippedIssue = z.infer<typeof SkippedIssue>;

export const ProjectDetails = Project.extend({
  skipped_issues: z.array(SkippedIssue).describe("The labelled issues that get no run."),
  labelled_issues: z
    .int()
    .optional()
    .describe("When `issues` is set: how many open issues have the label already."),
  paused_watches: z
    .array(z.string())
    .optional()
    .describe("When `issues` is unset: the changes whose watches have no token now, and wait for one."),
}).meta({ id: "ProjectDetails" });
export type ProjectDetails = z.infer<typeof ProjectDetails>;

export const ProjectChange = ProjectSettings.extend({
  repo: Path,
  caller: Caller,
  timeout: PositiveDuration.nullable().describe("For a run that names none."),
  env: Environment.nullable().describe("Variables for each of its runs. They replace all that it had."),
})
  .partial()
  .describe("What is left out stays as it is, and null clears a setting.");
export type ProjectChange = z.infer<typeof ProjectChange>;

export const NewProject = ProjectChange.extend({ name: Handle, repo: Path });
export type NewProject = z.infer<typeof NewProject>;
