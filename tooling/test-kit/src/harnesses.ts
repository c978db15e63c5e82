import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { HARNESS_BIN, harnessesAreInstalled, TELEMETRY_OFF } from "../../testbed/harnesses.mjs";

/** The folder with the pinned harnesses' launchers, for a test's PATH. */
export function harnessBin() {
  if (!harnessesAreInstalled()) throw new Error("the pinned harnesses are not installed: run `npm test`");
  return HARNESS_BIN;
}

/** The variables that point Claude Code at a scripted model server and nowhere else. */
export function claudeEnv(modelUrl) {
  return {
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: modelUrl,
    // The model whose prices make REPLY_USD.
    ANTHROPIC_MODEL: "claude-sonnet-4-5",
    // The default of ten retries takes three minutes.
    CLAUDE_CODE_MAX_RETRIES: "1",
    ...TELEMETRY_OFF,
  };
}

/** Gives `home` the settings of a user of all three harnesses, and returns the variables that go with them. */
export function setUpHarnesses(home, modelUrl) {
  const files = {
    // Pi falls back on any provider that it has a key for, so each of them must be the scripted one.
    ".pi/agent/models.json": JSON.stringify({
      providers: { anthropic: { baseUrl: modelUrl }, openai: { baseUrl: `${modelUrl}/v1` } },
    }),
    // Pi's catalogue lacks Sonnet 4.5. This one costs the same.
    ".pi/agent/settings.json": JSON.stringify({
      defaultProvider: "anthropic",
      defaultModel: "claude-sonnet-4-6",
      retry: { maxRetries: 1, baseDelayMs: 500 },
    }),
    ".codex/config.toml": codexConfig(modelUrl),
  };
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    fs.writeFileSync(path.join(home, name), content);
  }
  return { ...claudeEnv(modelUrl), OPENAI_API_KEY: "dummy", OPENAI_BASE_URL: `${modelUrl}/v1` };
}

/** What Codex adds to its config when the user approves the first hook that a file has for an event. */
export function codexHookApproval(file, event, command) {
  const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const hooks = [{ async: false, command, timeout: 600, type: "command" }];
  const hash = createHash("sha256").update(JSON.stringify({ event_name: name, hooks }));
  return `[hooks.state."${file}:${name}:0:0"]\ntrusted_hash = "sha256:${hash.digest("hex")}"\n`;
}

function codexConfig(modelUrl) {
  return `model = "gpt-5.4"
model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
apps = false
daemon_updates = false
[model_providers.mock]
name = "mock"
base_url = "${modelUrl}/v1"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 1
`;
}
