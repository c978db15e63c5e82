import { abridge, countOf, formatDuration, isRepoUrl } from "@warden/base";
import { type Check, LIMITS, type Run, type RunGit } from "@warden/protocol";
import { CHECK_STYLES, describeCheck } from "./check-words.ts";
import { describeQuestion } from "./question-words.ts";
import { ago, limitOf, runTimeOf, statusOf, styleOf, type Tone, taskOf, usd } from "./run-words.ts";
import { describeVerdict } from "./verdict-words.ts";
import { describeKept } from "./work-words.ts";

/** A field with no value is not shown. */
export type Field = [name: string, value: string | number | null | false, style?: Tone];

const MAX_VALUE = 4000;
const TRIAL = "it checks a change on its target, for the landing queue";
const MENDING = "it mends its change, for the landing queue";

export function runFields(run: Run): Field[] {
  const fields: Field[] = [
    ["id", run.id],
    ["name", run.name],
    ["state", statusOf(run), styleOf(run)],
    ["detail", run.detail],
    ["rate limit", run.resets_at && `${limitOf(run)}, at ${run.resets_at}`],
    ["question", run.question && describeQuestion(run, run.question)],
    ["issue", run.issue && `#${run.issue.number} ${run.issue.title}\n${run.issue.url}`],
    [run.command ? "command" : "prompt", abridge(taskOf(run), MAX_VALUE)],
    ["summary", run.summary],
    ["agent", [run.agent, run.model].filter(Boolean).join(", ")],
    ["runtime", run.sandboxed ? run.runtime : `${run.runtime} (unsandboxed)`],
    ["image", run.image],
    ["network", run.sandboxed && run.network],
    ["allow hosts", abridge(run.allow_hosts.join("\n"), MAX_VALUE)],
    [
      "permissions",
      run.permissions && [run.permissions, ...run.allow.map((rule) => `allow ${rule}`)].join("\n"),
    ],
    ["always", run.always_allowed?.join("\n") ?? null],
    ["denied", run.denials.map(({ text }) => text).join("\n")],
    ["project", run.project],
    run.git && isRepoUrl(run.git.repo) ? ["repository", run.git.repo] : ["directory", run.cwd],
    ["purpose", run.trigger === "landing" && (run.command ? TRIAL : MENDING)],
    ["purpose", run.trigger === "watch" && "it deals with what was found on its watched pull request"],
    [run.waiting_for === "dependency" ? "waits for" : "after", abridge(run.after.join(", "), MAX_VALUE)],
    ["continues", run.continued_from],
    ["retry of", run.retried_from],
    ...(run.git ? gitFields(run.git) : []),
    ...(run.check ? [checkField(run.check)] : []),
    ["besides", describeKept(run)],
    ["cost", !run.command && costOf(run)],
    ["timeout", run.timeout_ms !== null && formatDuration(run.timeout_ms)],
    ["keep-alive", run.keep_alive && `up to ${countOf(run.max_restarts ?? 0, "restart")}`],
    ["attempt", run.attempt > 1 && run.attempt],
    ["pid", run.state === "running" && run.pid],
    ["ports", run.port !== undefined && run.ended_at === null && describePorts(run.port)],
    ["exit code", run.exit_code],
    ...run.verdicts.map((verdict): Field => ["verdict", describeVerdict(verdict)]),
    ["tags", run.tags.join(", ")],
    ["created", `${timeOf(run.created_at)} by ${run.actor}`],
    ["ended", run.ended_at && timeOf(run.ended_at)],
    ["run time", runTimeOf(run)],
    ["warning", run.warnings.join("\n")],
  ];
  return fields.filter(hasValue);
}

export function hasValue([, value]: Field): boolean {
  return value !== null && value !== false && value !== "";
}

function gitFields(git: RunGit): Field[] {
  return [
    [
      "branch",
      git.head === null
        ? git.branch
        : `${git.branch} (${countOf(git.commits, "commit")}${git.pushed ? ", pushed" : ""})`,
    ],
    ["base", git.base_branch === null ? git.base : `${git.base} (${git.base_branch})`],
    ["pull request", git.pr_url],
    ["workspace", git.workspace],
    ["git error", git.error],
  ];
}

function checkField(check: Check): Field {
  return [
    "check",
    `${describeCheck(check)}\n${abridge(check.command, MAX_VALUE)}`,
    CHECK_STYLES[check.status],
  ];
}

function describePorts(first: number): string {
  return `${first} to ${first + LIMITS.portsOfRun - 1} (WARDEN_PORT=${first})`;
}

function costOf({ cost_usd, max_usd }: Run): string {
  return `${cost_usd === null ? "unknown" : usd(cost_usd)}${max_usd === null ? "" : ` of at most ${usd(max_usd)}`}`;
}

function timeOf(time: string): string {
  return `${time.replace(/\.\d+Z$/, "Z")} (${ago(time)})`;
}
