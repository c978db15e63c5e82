import { scratchDir, writeFiles } from "@warden/test-kit";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { findHarness, leadLocally, openToSandbox, withoutGateway } from "../src/index.ts";

// These tests only plan routes. No request is made.

function userWith(files, env = {}) {
  const HOME = scratchDir();
  writeFiles(HOME, files);
  return { HOME, PATH: "/nonexistent", ...env };
}

function open(harness, files, env = {}, model = null) {
  const order = { caller: userWith(files, env), given: {}, program: null, model, trustedFolders: [] };
  return openToSandbox(findHarness(harness), order);
}

test("of Claude Code's and Pi's settings, a sandbox gets only what goes with the login", async () => {
  const kept = { model: "opus", env: { ANTHROPIC_MODEL: "m" }, permissions: { deny: ["WebFetch"] } };
  const all = {
    ...kept,
    hooks: { Stop: [] },
    env: {
      ...kept.env,
      GITHUB_TOKEN: "private",
      ANTHROPIC_BASE_URL: "https://own.invalid",
      HTTPS_PROXY: "http://proxy.invalid",
    },
    permissions: { ...kept.permissions, allow: ["Bash(login private)"] },
  };
  const claude = await open("claude", { ".claude/settings.json": all });
  expect(JSON.parse(claude.home[".claude/settings.json"])).toEqual(kept);
  expect(claude).toMatchObject({
    routes: [{ upstream: "https://own.invalid" }],
    outbound: { HTTPS_PROXY: "http://proxy.invalid" },
  });
  const pi = await open("pi", { ".pi/agent/settings.json": { defaultModel: "m", packages: ["private"] } });
  expect(pi.home[".pi/agent/settings.json"]).toBe('{"defaultModel":"m"}');
});

test("what the organisation forbids Claude Code on the host is forbidden in a sandbox", async () => {
  const { home } = await open("claude", {
    ".claude/settings.json": { model: "opus", permissions: { deny: ["WebFetch"] } },
    ".claude/remote-settings.json": {
      model: "sonnet",
      env: { ANTHROPIC_API_KEY: "private" },
      permissions: { deny: ["Read(./.env)"], disableBypassPermissionsMode: "disable" },
    },
  });
  expect(JSON.parse(home[".claude/settings.json"])).toEqual({
    model: "sonnet",
    env: {},
    permissions: { deny: ["WebFetch", "Read(./.env)"], disableBypassPermissionsMode: "disable" },
  });
});

test("of Codex's config likewise, and one that cannot be read is not passed over", async () => {
  const kept =
    'model = "m"\nmodel_providers.own.base_url = "https://own.invalid/v1"\nanalytics.enabled = false\nprofiles.fast.model = "f"\n';
  const rest = `model_instructions_file = "/a"
profiles.fast.notify = ["a"]
profiles.fast.model_providers.own.experimental_bearer_token = "private"
[mcp_servers.a.env]
TOKEN = "private"`;
  const { home } = await open("codex", { ".codex/config.toml": kept + rest });
  expect(parse(home[".codex/config.toml"])).toEqual(parse(kept));
  await expect(open("codex", { ".codex/config.toml": "key = private" })).rejects.toThrow(
    /^Codex's config.toml is not valid TOML$/,
  );
});

test("Claude Code takes the gateway for Anthropic, and may reach Anthropic, only if that is its provider", async () => {
  expect(await open("claude", {}, { ANTHROPIC_API_KEY: "key" })).toMatchObject({
    env: { _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL: "1" },
    trustedHosts: ["api.anthropic.com:443"],
  });
  expect(
    await open("claude", {}, { ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: "https://own.invalid" }),
  ).toMatchObject({
    env: { _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL: "" },
    trustedHosts: [],
  });
});

test("a user who has refused their API key in Claude Code has refused its placeholder", async () => {
  const { env, home } = await open(
    "claude",
    { ".claude.json": { customApiKeyResponses: { rejected: ["key"] } } },
    { ANTHROPIC_API_KEY: "key" },
  );
  expect(JSON.parse(home[".claude.json"]).customApiKeyResponses).toEqual({
    approved: [],
    rejected: [env.ANTHROPIC_API_KEY.slice(-20)],
  });
});

const CLOUD_FILES = {
  ".aws/config":
    "[profile models]\nsource_profile = base\nregion = eu-west-1\n[profile production]\nregion = us-west-2\n",
  ".aws/credentials":
    "[base]\naws_secret_access_key = CLOUD-KEY\n[production]\naws_secret_access_key = OTHER-KEY\n",
  ".config/gcloud/application_default_credentials.json": '{"refresh_token":"CLOUD-KEY"}',
};
const AWS = { AWS_PROFILE: "models" };
const BEDROCK = "bedrock-runtime.eu-west-1.amazonaws.com";

test.for([
  { harness: "claude", env: { ...AWS, CLAUDE_CODE_USE_BEDROCK: "1" }, host: BEDROCK },
  {
    harness: "claude",
    env: { CLAUDE_CODE_USE_VERTEX: "1", CLOUD_ML_REGION: "europe-west1" },
    host: "europe-west1-aiplatform.googleapis.com",
  },
  {
    harness: "claude",
    files: {
      ".claude/settings.json": {
        env: {
          CLAUDE_CODE_USE_FOUNDRY: "1",
          ANTHROPIC_FOUNDRY_RESOURCE: "own",
          ANTHROPIC_FOUNDRY_API_KEY: "CLOUD-KEY",
        },
      },
    },
    host: "own.services.ai.azure.com",
  },
  {
    harness: "codex",
    env: AWS,
    files: { ".codex/config.toml": 'model_provider = "amazon-bedrock"' },
    host: BEDROCK,
  },
  { harness: "pi", env: AWS, model: "amazon-bedrock/any", host: BEDROCK },
])("$harness gets the credential for $host, and no other", async ({ harness, env, files, model, host }) => {
  const access = await open(harness, { ...CLOUD_FILES, ...files }, env, model);
  expect(access.exposed).not.toBeNull();
  expect(access.trustedHosts).toContain(host);
  expect(JSON.stringify([access.home, access.env])).toContain("CLOUD-KEY");
  expect(JSON.stringify([access.home, access.env])).not.toContain("OTHER-KEY");
});

test.for(["claude", "codex", "pi"])(
  "%s gets no cloud's credential for another provider's model",
  async (harness) => {
    const access = await open(
      harness,
      CLOUD_FILES,
      { ...AWS, AWS_SECRET_ACCESS_KEY: "CLOUD-KEY" },
      "anthropic/any",
    );
    expect(access.exposed).toBeNull();
    expect(JSON.stringify(access)).not.toContain("CLOUD-KEY");
  },
);

test("an SDK keeps its provider when only Claude Code's settings name another", async () => {
  const env = userWith(
    { ".claude/settings.json": { env: { ANTHROPIC_BASE_URL: "https://own.invalid" } } },
    { ANTHROPIC_API_KEY: "key" },
  );
  const lead = await leadLocally(findHarness("codex"), { env, program: null, model: null }, env.HOME);
  const route = lead.routes.find(({ id }) => lead.env.ANTHROPIC_BASE_URL.endsWith(id));
  expect(route).toMatchObject({ upstream: "https://api.anthropic.com", keys: [], isOwn: false });
});

test("a run that an agent dispatches loses the gateway's base URLs, and keeps one that the agent chose", async () => {
  const env = userWith(
    {},
    { ANTHROPIC_API_KEY: "key", OPENAI_API_KEY: "key", OPENAI_BASE_URL: "https://own.invalid" },
  );
  const lead = await leadLocally(findHarness("claude"), { env, program: null, model: null }, env.HOME);
  expect(Object.keys(lead.env)).toEqual(expect.arrayContaining(["ANTHROPIC_BASE_URL", "OPENAI_BASE_URL"]));
  expect(withoutGateway({ ...env, ...lead.env })).toEqual(env);
  const chosen = { ANTHROPIC_BASE_URL: "https://chosen.invalid" };
  expect(withoutGateway({ ...env, ...lead.env, ...chosen })).toEqual({ ...env, ...chosen });
});
