import type { Run, RunGit } from "@warden/protocol";

/** Names each field that a visitor sees. A field that is added to a run stays private until it is named here. */
export function publicRun(run: Run): Run {
  return {
    ...pick(run, ["id", "name", "tags", "project", "trigger", "actor"]),
    ...pick(run, ["state", "state_since", "activity", "activity_since", "resets_at", "question", "reason"]),
    ...pick(run, ["agent", "harness", "model", "runtime", "sandboxed", "image", "network", "interactive"]),
    ...pick(run, ["prompt", "command", "permissions", "allow", "denials"]),
    ...pick(run, ["timeout_ms", "keep_alive", "max_restarts", "max_usd"]),
    ...pick(run, ["attempt", "exit_code", "cost_usd", "summary", "verdicts"]),
    ...pick(run, ["created_at", "started_at", "ended_at"]),
    git: run.git && publicGit(run.git),
    // The API's type needs the others too, so they are there and empty.
    parent_id: null,
    change_id: null,
    issue: null,
    land: false,
    landing: null,
    check: null,
    continued_from: null,
    retried_from: null,
    after: [],
    allow_hosts: [],
    waiting_for: null,
    detail: null,
    cwd: "",
    pid: null,
    session_id: null,
    warnings: [],
  };
}

function publicGit(git: RunGit): RunGit {
  return {
    ...pick(git, [
      "base",
      "base_branch",
      "branch",
      "head",
      "commits",
      "pushed",
      "pr_url",
      "conflicts",
      "kept",
    ]),
    repo: "",
    workspace: null,
    error: git.error && "log in to see why",
  };
}

function pick<Whole, Key extends keyof Whole>(whole: Whole, keys: Key[]): Pick<Whole, Key> {
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;
}
