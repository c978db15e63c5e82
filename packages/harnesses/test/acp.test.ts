import fs from "node:fs";
import path from "node:path";
import { scratchDir, writeFiles } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { isPreapproved } from "../src/acp/preapproved.ts";
import { findHarness, leadLocally, openToSandbox, refineHarness } from "../src/index.ts";
import { converseAcp, EXIT, replayAcp } from "./acp-support.ts";

const KEY = "real-key-0123456789";
const OPENING = [
  { jsonrpc: "2.0", id: 0, result: { protocolVersion: 1 } },
  { jsonrpc: "2.0", id: 1, result: { sessionId: "s" } },
];

test("an agent that hangs at its start is given up after a minute", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { conversation, events } = await converseAcp("acp");
  await vi.advanceTimersByTimeAsync(60_000);
  expect(events).toEqual([{ kind: "idle", backgroundCommands: 0 }]);
  expect(conversation.conclude(EXIT)).toMatchObject({
    reason: "harness_error",
    detail: expect.stringContaining("did not answer `initialize` in 60 seconds: check that its command"),
  });
  await conversation.drain();
});

test("a usage limit says when it lifts", async () => {
  const error = { code: 429, message: "You have used your quota. It will reset after 2h30m." };
  const { events, ending } = await replayAcp("gemini", [...OPENING, { jsonrpc: "2.0", id: 2, error }]);
  const resetsAt = expect.closeTo(Date.now() + 150 * 60_000, -5);
  expect(events.slice(-2)).toEqual([
    { kind: "usage_limit", resetsAt },
    { kind: "limited", resetsAt },
  ]);
  expect(ending).toMatchObject({ reason: "provider_error" });
});

test("Copilot's error is a failure, though it comes as text before `end_turn`", async () => {
  const content = { type: "text", text: "Error: Authentication failed with provider (HTTP 401)." };
  const params = { sessionId: "s", update: { sessionUpdate: "agent_message_chunk", content } };
  const { ending } = await replayAcp("copilot", [
    ...OPENING,
    { jsonrpc: "2.0", method: "session/update", params },
    { jsonrpc: "2.0", id: 2, result: { stopReason: "end_turn" } },
  ]);
  expect(ending).toMatchObject({
    reason: "provider_error",
    detail: expect.stringContaining("credentials (401)"),
  });
});

test("`acp` with the program of a built-in agent is that agent", () => {
  const programs = ["/opt/bin/opencode", "my-agent", "claude"];
  expect(programs.map((program) => refineHarness("acp", program))).toEqual(["opencode", "acp", "acp"]);
});

function user(files: object, variables: Record<string, string> = {}): Record<string, string> {
  const HOME = scratchDir();
  writeFiles(HOME, files);
  return { HOME, ...variables };
}

const inSandbox = (name: string, caller: Record<string, string>, model: string | null = null) =>
  openToSandbox(findHarness(name), { caller, given: {}, program: null, model, trustedFolders: [] });
const OWN_PROVIDER = {
  options: { baseURL: "https://own.invalid/v1", apiKey: "{env:OWN}", headers: { "X-Key": KEY } },
};

test.each([
  [
    "opencode",
    { ".local/share/opencode/auth.json": { openai: { type: "api", key: KEY } } },
    {},
    "api.openai.com",
  ],
  [
    "opencode",
    { ".config/opencode/opencode.json": { provider: { own: OWN_PROVIDER } } },
    { OWN: KEY },
    "own.invalid",
  ],
  ["gemini", { ".gemini/.env": `GEMINI_API_KEY=${KEY}` }, {}, "generativelanguage.googleapis.com"],
  [
    "copilot",
    {},
    { COPILOT_PROVIDER_BASE_URL: "https://own.invalid", COPILOT_PROVIDER_API_KEY: KEY },
    "own.invalid",
  ],
  ["qwen", {}, { OPENAI_BASE_URL: "https://own.invalid", OPENAI_API_KEY: KEY }, "own.invalid"],
  ["acp", {}, { ANTHROPIC_API_KEY: KEY }, "api.anthropic.com"],
])("%s's key stays out of a sandbox, and goes only to its provider", async (name, files, variables, host) => {
  const { routes, env, home, exposed } = await inSandbox(name, user(files, variables));
  expect(JSON.stringify([env, home])).not.toContain(KEY);
  expect(exposed).toBeNull();
  const own = routes.filter(({ isOwn }) => isOwn);
  expect(own.map(({ upstream }) => new URL(upstream).host)).toEqual([host]);
  expect(own[0].keys[0].source).toEqual({ kind: "fixed", value: KEY });
  expect(JSON.stringify(env)).toContain(own[0].id);
});

test.each([
  [
    "opencode",
    { ".local/share/opencode/auth.json": { openai: { type: "oauth", access: KEY } } },
    { ANTHROPIC_API_KEY: "another" },
    "openai/gpt-5.4",
  ],
  [
    "gemini",
    {
      ".gemini/settings.json": { security: { auth: { selectedType: "oauth-personal" } } },
      ".gemini/oauth_creds.json": { access_token: KEY },
    },
    { GEMINI_API_KEY: "another" },
    null,
  ],
  ["copilot", {}, { COPILOT_GITHUB_TOKEN: KEY }, null],
])(
  "%s's login is not counted, and is named when it goes into a sandbox",
  async (name, files, variables, model) => {
    const env = user(files, variables);
    const access = await inSandbox(name, env, model);
    expect(access.exposed).toBeTypeOf("string");
    expect(JSON.stringify([access.env, access.home])).toContain(KEY);
    const lead = await leadLocally(findHarness(name), { env, program: null, model }, env.HOME);
    expect([...access.routes, ...(lead?.routes ?? [])].filter(({ isOwn }) => isOwn)).toEqual([]);
  },
);

test("an edit through a link to a missing file is asked about", () => {
  const cwdInside = scratchDir();
  fs.symlinkSync(path.join(scratchDir(), "missing"), path.join(cwdInside, "link"));
  const isUnasked = (file: string) => isPreapproved({ kind: "edit", paths: [file] }, { cwdInside });
  expect([isUnasked("new.txt"), isUnasked("link")]).toEqual([true, false]);
});
