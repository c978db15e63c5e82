import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import {
  gate,
  processesUnder,
  read,
  readProc,
  signal,
  startTokenServer,
  until,
  webToken,
  writeFiles,
} from "@warden/test-kit";
import { expect, test } from "vitest";
import { DONE, shell } from "../harnesses/support.ts";
import { BWRAP, NO_KEYS, onBranch, runToEnd, useBuiltInProvider, withSandboxes } from "./support.ts";

const HOUR_MS = 3_600_000;
const ACCOUNT = {
  "https://api.openai.com/auth": { chatgpt_account_id: "account", chatgpt_plan_type: "pro" },
};
const codexToken = (expiresAt, n) =>
  `${webToken({ ...ACCOUNT, exp: Math.floor(expiresAt / 1000) })}REAL-${n}`;

/** `env` leads the renewal to the mock, and `onHost` has the harness ask its model. */
const LOGINS = {
  claude: {
    file: ".claude/.credentials.json",
    content: ({ access, refresh }, expiresAt) => ({
      claudeAiOauth: {
        accessToken: access,
        refreshToken: refresh,
        expiresAt,
        scopes: ["user:inference"],
        subscriptionType: "max",
      },
      other: "REAL-kept",
    }),
    env: (url) => ({ CLAUDE_CODE_CUSTOM_OAUTH_URL: url }),
    onHost: ["-p", "SCRIPT:hello"],
  },
  codex: {
    file: ".codex/auth.json",
    accessToken: (expiresAt) => (n) => codexToken(n === 0 ? expiresAt : Date.now() + 8 * HOUR_MS, n),
    content: ({ access, refresh }) => ({
      tokens: {
        id_token: webToken(ACCOUNT),
        access_token: access,
        refresh_token: refresh,
        account_id: "account",
      },
      last_refresh: new Date().toISOString(),
      other: "REAL-kept",
    }),
    env: (url) => ({ CODEX_REFRESH_TOKEN_URL_OVERRIDE: url }),
    setUp: useBuiltInProvider,
    onHost: ["exec", "SCRIPT:hello"],
  },
  // Of Pi's logins, only this provider's can be renewed at another address.
  pi: {
    file: ".pi/agent/auth.json",
    accessToken: () => (n) => `REAL-access-${n}`,
    content: ({ access, refresh }, expires) => ({
      "kimi-coding": { type: "oauth", access, refresh, expires },
      other: { type: "api_key", key: "REAL-kept" },
    }),
    env: (url) => ({ KIMI_CODE_OAUTH_HOST: url }),
    setUp: (fleet, model) =>
      writeFiles(fleet.home, {
        ".pi/agent/models.json": {
          providers: {
            "kimi-coding": {
              baseUrl: model.url,
              models: [{ id: "claude-sonnet-4-6", api: "anthropic-messages" }],
            },
          },
        },
        ".pi/agent/settings.json": { defaultProvider: "kimi-coding", defaultModel: "claude-sonnet-4-6" },
      }),
    onHost: ["-p", "SCRIPT:hello"],
  },
};

async function withLogin(agent, expiresAt, { scripts = {}, accepts = () => true } = {}) {
  const login = LOGINS[agent];
  const tokens = await startTokenServer({ accessToken: login.accessToken?.(expiresAt) });
  const world = await withSandboxes({ scripts, accepts: (key) => tokens.accepts(key) && accepts(tokens) });
  writeFiles(world.fleet.home, { [login.file]: login.content(tokens.current, expiresAt) });
  login.setUp?.(world.fleet, world.model);
  return {
    ...world,
    tokens,
    env: { ...NO_KEYS, ...login.env(tokens.url) },
    args: ["--agent", agent, ...BWRAP, "--repo", world.repo],
    saved: () => read(path.join(world.fleet.home, login.file)),
  };
}

test.for(Object.keys(LOGINS))(
  "three sandboxes of %s renew its login once, with the daemon dead, and it works on the host",
  async (agent) => {
    const { fleet, model, repo, tokens, env, args, saved } = await withLogin(agent, Date.now() - 1000);
    const renewal = gate();
    tokens.heldUntil = renewal.opened;
    const runs = await Promise.all(
      [1, 2, 3].map(() => fleet.json(["run", ...args, "SCRIPT:search"], 0, { env })),
    );
    for (const { id } of runs) await fleet.running(id);
    await until("a renewal has begun", () => tokens.renewals > 0);
    await fleet.crash();
    renewal.open();
    await until(
      "each has had its last reply",
      () => model.requests.filter(({ step }) => step === 1).length === runs.length,
    );
    await fleet.start();
    for (const { id } of runs) {
      const run = await fleet.closed(id);
      expect(run, run.detail).toMatchObject({ state: "succeeded", denials: [] });
      expect(onBranch(fleet, repo, run, "found.txt")).toBe("");
    }
    expect(tokens).toMatchObject({ renewals: 1, isRevoked: false });
    expect(saved()).toContain(tokens.current.refresh);
    expect(saved()).toContain("REAL-kept");

    const onHost = promisify(execFile)(agent, LOGINS[agent].onHost, {
      cwd: repo,
      env: { ...fleet.env, ...hostEnv(env) },
    });
    onHost.child.stdin.end();
    expect((await onHost).stdout).toContain("Hello.");
  },
);

/** Claude Code accepts only Anthropic's own addresses in that variable. The proxy is a closed port, so nothing can leave. */
function hostEnv(env) {
  return {
    ...env,
    CLAUDE_CODE_CUSTOM_OAUTH_URL: undefined,
    https_proxy: "http://127.0.0.1:9",
    no_proxy: "127.0.0.1",
  };
}

test.for(["claude", "codex"])(
  "%s's login is renewed when its provider rejects a token that has time left",
  async (agent) => {
    const { fleet, tokens, env, args } = await withLogin(agent, Date.now() + HOUR_MS, {
      accepts: ({ renewals }) => renewals > 0,
    });
    const run = await runToEnd(fleet, [...args, "SCRIPT:hello"], env);
    expect(run, run.detail).toMatchObject({ state: "succeeded", denials: [] });
    expect(tokens).toMatchObject({ renewals: 1, isRevoked: false });
  },
);

test.for(["claude", "pi"])(
  "a renewal of %s's login that has begun is saved though the runner is killed and the run is cancelled",
  async (agent) => {
    const { fleet, tokens, env, args, saved } = await withLogin(agent, Date.now() - 1000);
    const renewal = gate();
    tokens.heldUntil = renewal.opened;
    const { id } = await fleet.json(["run", ...args, "SCRIPT:hello"], 0, { env });
    await until("a renewal has begun", () => tokens.renewals > 0);
    const isRunner = (pid) => /runner\.cjs\0[^\0]*attempt-1/.test(readProc(pid, "cmdline"));
    const runners = processesUnder(fleet.dir).filter(isRunner);
    expect(runners).toHaveLength(1);
    signal(runners[0], "SIGKILL");
    await fleet.ok(["cancel", id]);
    renewal.open();
    await until("the new token is saved", () => saved().includes(tokens.current.refresh));
    expect(tokens.renewals).toBe(1);
  },
);

test("a login is passed on only to the model, and is not fronted for a local run", async () => {
  const token = `$(grep -o 'sk-ant-[^"]*' ~/.claude/.credentials.json)`;
  const create = `curl -s -o /dev/null -w '%{http_code}' -X POST -H "authorization: Bearer ${token}" "$ANTHROPIC_BASE_URL/api/oauth/claude_cli/create_api_key"`;
  const scripts = {
    create: [shell(`${create} > status.txt`), DONE],
    where: [shell('echo "$ANTHROPIC_BASE_URL" > url.txt'), DONE],
  };
  const { fleet, model, repo, env, args } = await withLogin("claude", Date.now() + HOUR_MS, { scripts });
  expect(onBranch(fleet, repo, await runToEnd(fleet, [...args, "SCRIPT:create"], env), "status.txt")).toBe(
    "403",
  );

  const local = await runToEnd(
    fleet,
    ["--repo", repo, "--max-usd", "5", "--permissions", "all", "SCRIPT:where"],
    hostEnv(env),
  );
  expect(onBranch(fleet, repo, local, "url.txt")).toBe(model.url);
});

test.for([
  {
    provider: "anthropic",
    id: "claude-sonnet-4-6",
    access: "sk-ant-oat01-REAL-access",
    headers: { "anthropic-beta": expect.stringContaining("oauth") },
  },
  {
    provider: "openai-codex",
    id: "gpt-5.5",
    access: codexToken(0, 0),
    headers: { upgrade: "websocket", "chatgpt-account-id": "account" },
  },
])("Pi takes the placeholder for a login of $provider", async ({ provider, id, access, headers }) => {
  const { fleet, model, repo } = await withSandboxes();
  writeFiles(fleet.home, {
    ".pi/agent/auth.json": {
      [provider]: { type: "oauth", access, refresh: "REAL-refresh", expires: Date.now() + 8 * HOUR_MS },
    },
    ".pi/agent/models.json": { providers: { [provider]: { baseUrl: model.url } } },
  });
  const args = ["--agent", "pi", "--model", `${provider}/${id}`, ...BWRAP, "--repo", repo];
  const run = await runToEnd(fleet, [...args, "SCRIPT:hello"], NO_KEYS);
  expect(run, run.detail).toMatchObject({ state: "succeeded", summary: "Hello." });
  expect(model.requests).toMatchObject([{ key: `Bearer ${access}`, headers }]);
});
