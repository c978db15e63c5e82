import fs from "node:fs";
import path from "node:path";
import { withTerminals } from "@warden/test-kit";
import { DONE, shell } from "../harnesses/support.ts";
import { testPrograms } from "../runtimes/boxed.ts";

export const BWRAP = ["--runtime", "bwrap"];
export const NO_KEYS = { ANTHROPIC_API_KEY: undefined, OPENAI_API_KEY: undefined };

/** Every secret in these tests has the word REAL. The pattern does not match itself in the conversation's file. */
export const SEARCH = `{ env; cat /proc/*/environ /proc/*/cmdline; find ~ /warden/tmp /warden/gateway -type f -size -2000k -exec cat {} +; } 2>/dev/null | grep -aoE '.{0,30}REA[L]-.{0,20}' > found.txt; true`;

/** A fleet whose sandboxes can start each pinned harness. The script `search` looks for secrets. */
export function withSandboxes({ scripts = {}, ...options } = {}) {
  const config = { sandbox: { read_only: testPrograms() } };
  return withTerminals({ config, scripts: { search: [shell(SEARCH), DONE], ...scripts }, ...options });
}

/** Dispatches from the command line, so that the run has the caller's `env`, and waits until it is closed. */
export async function runToEnd(fleet, args, env = {}) {
  const { id } = await fleet.json(["run", ...args], 0, { env });
  return fleet.closed(id);
}

export const onBranch = (fleet, repo, run, file) => fleet.git(repo, "show", `${run.git.branch}:${file}`);

export const keysOf = (model) => [...new Set(model.requests.map(({ key }) => key))];

export function editHomeFile(fleet, name, edit) {
  const file = path.join(fleet.home, name);
  fs.writeFileSync(file, edit(fs.readFileSync(file, "utf8")));
}

/** Has Codex use its built-in provider, at the scripted server. */
export function useBuiltInProvider(fleet, model) {
  const urls = `openai_base_url = "${model.url}/v1"\nchatgpt_base_url = "${model.url}/backend-api"`;
  editHomeFile(fleet, ".codex/config.toml", (text) =>
    text
      .replace('model_provider = "mock"', urls)
      .replace("[features]", "[features]\nenable_request_compression = false"),
  );
}
