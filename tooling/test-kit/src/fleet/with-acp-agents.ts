import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { acpAgentBin, OPENCODE_OFFLINE } from "../../../testbed/acp-agents.mjs";
import { writeFiles } from "../files.ts";
import type { Scripts } from "../model-server/scripts.ts";
import { startModelServer } from "../model-server/server.ts";
import { Fleet } from "./fleet.ts";

/** The only key that the model server takes. It is long enough to be redacted and searched for. */
export const ACP_KEY = "dummy-key-0123456789abcdef";

/** A started fleet whose real OpenCode and Gemini CLI talk to the scripted model server, and a repository for them. */
export async function withAcpAgents(scripts: Scripts = {}) {
  const model = await startModelServer({ scripts, accepts: (key) => key?.endsWith(ACP_KEY) ?? false });
  onTestFinished(() => model.close());
  const programs = [path.dirname(acpAgentBin()), path.dirname(process.execPath)];
  const fleet = new Fleet({
    config: { sandbox: { read_only: programs.map((each) => fs.realpathSync(each)) } },
  });
  // On a busy machine, these agents take half a minute to start.
  fleet.patienceMs = 150_000;
  fs.mkdirSync(fleet.file("tmp"));
  writeFiles(fleet.home, {
    ".config/opencode/opencode.json": {
      model: "anthropic/claude-sonnet-4-5",
      small_model: "anthropic/claude-sonnet-4-5",
      enabled_providers: ["anthropic"],
      share: "disabled",
      provider: { anthropic: { options: { baseURL: `${model.url}/v1` } } },
    },
    ".gemini/settings.json": {
      model: { name: "gemini-2.5-pro" },
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
      tools: { useRipgrep: false },
    },
  });
  Object.assign(fleet.env, OPENCODE_OFFLINE, {
    PATH: `${fs.realpathSync(acpAgentBin())}:${fleet.env.PATH}`,
    TMPDIR: fleet.file("tmp"),
    ANTHROPIC_API_KEY: ACP_KEY,
    ANTHROPIC_BASE_URL: model.url,
    GEMINI_API_KEY: ACP_KEY,
    GOOGLE_GEMINI_BASE_URL: model.url,
    // OpenCode asks the registry for a plugin, and does without it when the model server answers 404.
    npm_config_registry: model.url,
  });
  await fleet.start();
  return { fleet, model, repo: fleet.repo() };
}
