import { once } from "node:events";
import http from "node:http";
import { writeFiles } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { DONE, shell } from "../harnesses/support.ts";
import {
  BWRAP,
  editHomeFile,
  keysOf,
  NO_KEYS,
  onBranch,
  runToEnd,
  SEARCH,
  useBuiltInProvider,
  withSandboxes,
} from "./support.ts";

const KEY = "sk-REAL-0123456789abcdefghijklmnop";
const BEARER = `Bearer ${KEY}`;
/** It works only on the host, whose home has this file. */
const PRINT_KEY = "cat ~/key.txt";

const callApi = (route) =>
  `curl -s --unix-socket "\${WARDEN_URL#unix:}" -H "authorization: Bearer $WARDEN_TOKEN" "http://warden/api/v1/${route}"`;

const codexProvider = (lines) => (fleet) =>
  editHomeFile(fleet, ".codex/config.toml", (text) => text.replace('env_key = "OPENAI_API_KEY"', lines));
const piProvider = (fields) => (fleet, model) =>
  writeFiles(fleet.home, {
    ".pi/agent/models.json": { providers: { anthropic: { baseUrl: model.url, ...fields } } },
  });

const ROADS = [
  { agent: "claude", road: "the caller's variable", env: { ANTHROPIC_API_KEY: KEY }, sent: KEY },
  {
    agent: "claude",
    road: "--env, under two names",
    args: ["--env", `ANTHROPIC_AUTH_TOKEN=${KEY}`, "--env", `COPY=${KEY}`],
    sent: BEARER,
  },
  {
    agent: "claude",
    road: "the token of setup-token",
    env: { CLAUDE_CODE_OAUTH_TOKEN: `sk-ant-oat01-${KEY}` },
    sent: `Bearer sk-ant-oat01-${KEY}`,
  },
  {
    agent: "claude",
    road: "settings.json",
    files: {
      ".claude/settings.json": {
        env: {
          ANTHROPIC_API_KEY: KEY,
          ANTHROPIC_ADMIN_KEY: `${KEY}-admin`,
          ANTHROPIC_CUSTOM_HEADERS: "X-Team: REAL-team",
        },
      },
    },
    sent: KEY,
    headers: { "x-team": "REAL-team" },
  },
  {
    agent: "claude",
    road: "apiKeyHelper",
    files: { ".claude/settings.json": { apiKeyHelper: PRINT_KEY } },
    sent: KEY,
  },
  {
    agent: "claude",
    road: ".claude.json",
    files: {
      ".claude.json": { primaryApiKey: KEY, customApiKeyResponses: { approved: ["REAL-tail-of-a-key"] } },
      ".claude/.credentials.json": { mcpOAuth: { server: { accessToken: "REAL-mcp-token" } } },
    },
    sent: KEY,
  },
  {
    agent: "codex",
    road: "env_key",
    env: { OWN_KEY: KEY },
    setUp: codexProvider('env_key = "OWN_KEY"'),
    sent: BEARER,
  },
  {
    agent: "codex",
    road: "a bearer token, headers and parameters",
    args: ["--env", "TEAM=REAL-team"],
    setUp: codexProvider(
      `experimental_bearer_token = "${KEY}"
      http_headers = { X-Fixed = "REAL-fixed" }
      env_http_headers = { X-Team = "TEAM" }
      query_params = { key = "REAL-parameter" }`,
    ),
    sent: BEARER,
    headers: { "x-fixed": "REAL-fixed", "x-team": "REAL-team" },
  },
  {
    agent: "codex",
    road: "a command",
    setUp: codexProvider('auth = { command = "cat", args = ["key.txt"] }'),
    sent: BEARER,
  },
  {
    agent: "codex",
    road: "auth.json",
    files: { ".codex/auth.json": { OPENAI_API_KEY: KEY } },
    setUp: useBuiltInProvider,
    sent: BEARER,
  },
  {
    agent: "codex",
    road: "CODEX_API_KEY",
    env: { CODEX_API_KEY: KEY },
    setUp: useBuiltInProvider,
    sent: BEARER,
  },
  {
    agent: "pi",
    road: "the caller's variables",
    env: { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: `${KEY}-other` },
    sent: KEY,
  },
  {
    agent: "pi",
    road: "auth.json",
    files: { ".pi/agent/auth.json": { anthropic: { type: "api_key", key: KEY } } },
    sent: KEY,
  },
  {
    agent: "pi",
    road: "a command and a header in models.json",
    args: ["--env", "TEAM=REAL-team"],
    setUp: piProvider({ apiKey: `!${PRINT_KEY}`, headers: { "X-Team": "Team $TEAM" } }),
    sent: KEY,
    headers: { "x-team": "Team REAL-team" },
  },
];

test.for(ROADS)("the key of $agent from $road reaches the provider and not the sandbox", async (road) => {
  const { agent, env, args = [], files, setUp, sent, headers = {} } = road;
  const { fleet, model, repo } = await withSandboxes();
  writeFiles(fleet.home, { "key.txt": KEY, ...files });
  setUp?.(fleet, model);
  const run = await runToEnd(fleet, ["--agent", agent, ...BWRAP, "--repo", repo, ...args, "SCRIPT:search"], {
    ...NO_KEYS,
    ...env,
  });
  expect(run, run.detail).toMatchObject({ state: "succeeded", denials: [] });
  expect(onBranch(fleet, repo, run, "found.txt")).toBe("");
  expect(keysOf(model)).toEqual([sent]);
  expect(model.requests[0].headers).toMatchObject(headers);
  expect(Object.keys(model.requests[0].headers)).not.toContain("x-warden-session");
});

test("no key enters a sandbox whose network is open or none, and a command keeps what it is given", async () => {
  const { fleet, model, repo } = await withSandboxes();
  const env = { ANTHROPIC_API_KEY: KEY };
  const open = await runToEnd(fleet, [...BWRAP, "--network", "open", "--repo", repo, "SCRIPT:search"], env);
  expect(onBranch(fleet, repo, open, "found.txt")).toBe("");
  expect(keysOf(model)).toEqual([KEY]);

  await fleet.ok([
    "project",
    "add",
    "p",
    repo,
    "--setup",
    `${SEARCH}; echo "$ANTHROPIC_API_KEY" | cut -c -21 >> found.txt; cat found.txt; exit 1`,
  ]);
  const none = await runToEnd(fleet, [...BWRAP, "--network", "none", "--project", "p", "SCRIPT:hello"], env);
  expect(await fleet.logs(none.id)).toMatch(/^sk-warden-placeholder$/m);
  expect(await fleet.logs(none.id)).not.toMatch(/REAL|redacted/);

  const given = [
    ...BWRAP,
    "--env",
    `ANTHROPIC_API_KEY=${KEY}`,
    "--",
    "sh",
    "-c",
    `test "$ANTHROPIC_API_KEY" = ${KEY}`,
  ];
  expect(await runToEnd(fleet, given)).toMatchObject({ state: "succeeded" });
});

test("another provider's key that an agent is given is fronted too, and its children do not get the real one", async () => {
  const ask = `curl -s "$OPENAI_BASE_URL/responses" -H "authorization: Bearer $OPENAI_API_KEY" -d '{"model":"gpt-5.4","input":[]}'`;
  const child = '{"command":["sh","-c","echo key=$OPENAI_API_KEY plain=$PLAIN"]}';
  const show = callApi(`runs/$(grep -o '"id":"[^"]*' child.json | head -1 | cut -c7-)`);
  const steps = [
    ask,
    `${callApi("runs")} -d '${child}' > child.json`,
    `until ${show} | grep -q '"state":"succeeded"'; do sleep 0.2; done`,
    SEARCH,
  ];
  const scripts = { use: [...steps.map(shell), DONE] };
  const { fleet, model, repo } = await withSandboxes({ scripts });
  const run = await runToEnd(fleet, [
    ...BWRAP,
    "--repo",
    repo,
    "--env",
    `OPENAI_API_KEY=${KEY}`,
    "--env",
    "PLAIN=kept",
    "SCRIPT:use",
  ]);
  expect(onBranch(fleet, repo, run, "found.txt")).toBe("");
  expect(keysOf(model)).toContain(BEARER);
  expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
  expect(await fleet.logs(JSON.parse(onBranch(fleet, repo, run, "child.json")).id)).toBe("key= plain=kept\n");
});

test("a key that the sandbox never had is still kept out of its transcript and its pushes", async () => {
  const scripts = { quote: [shell(`echo ${KEY} | tee leak.txt`), DONE] };
  const { fleet, repo } = await withSandboxes({ scripts });
  const remote = fleet.file("remote.git");
  fleet.git(repo, "clone", "--bare", repo, remote);
  fleet.git(repo, "remote", "add", "origin", remote);
  const run = await runToEnd(fleet, [...BWRAP, "--repo", repo, "--push", "SCRIPT:quote"], {
    ANTHROPIC_API_KEY: KEY,
  });
  expect(await fleet.logs(run.id)).toContain("leak.txt");
  expect(await fleet.logs(run.id)).not.toContain(KEY);
  expect(JSON.stringify(run)).toContain("the variable ANTHROPIC_API_KEY");
  expect(fleet.git(remote, "branch", "--list")).toBe("* main");
});

test("Bedrock's variables and the chosen profile go in, its endpoint is reached, and the dispatch says so", async () => {
  const { fleet, model, repo } = await withSandboxes();
  const asked = [];
  const bedrock = await startBedrock(asked);
  const profile = (name) =>
    `[${name}]\naws_access_key_id = AKIA${name.toUpperCase()}\naws_secret_access_key = secret-${name}\n`;
  writeFiles(fleet.home, { ".aws/credentials": profile("production") + profile("models") });
  const env = {
    CLAUDE_CODE_USE_BEDROCK: "1",
    AWS_PROFILE: "models",
    AWS_REGION: "eu-west-1",
    ANTHROPIC_BEDROCK_BASE_URL: bedrock,
  };
  const { id, warnings } = await fleet.json(["run", ...BWRAP, "--repo", repo, "SCRIPT:hello"], 0, { env });
  expect(warnings).toContainEqual(expect.stringContaining("AWS, so that credential is inside the sandbox"));
  await fleet.closed(id);
  expect(asked).toContainEqual(
    expect.stringMatching(/invoke.* AWS4-HMAC-SHA256 Credential=AKIAMODELS\/\d+\/eu-west-1\/bedrock/),
  );
  expect(model.requests).toEqual([]);
});

/** Notes each request, and refuses it. */
async function startBedrock(asked) {
  const server = http.createServer((request, response) => {
    asked.push(`${request.url} ${request.headers.authorization}`);
    response.writeHead(400).end('{"message":"only a mock"}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a sandboxed agent cannot get a cloud's credential through a child", async () => {
  const body = '{"agent":"pi","model":"amazon-bedrock/any","prompt":"SCRIPT:search"}';
  const { fleet, repo } = await withSandboxes({
    scripts: { widen: [shell(`${callApi("runs")} -d '${body}' > reply.json`), DONE] },
  });
  const run = await runToEnd(fleet, [...BWRAP, "--repo", repo, "SCRIPT:widen"]);
  expect(onBranch(fleet, repo, run, "reply.json")).toContain(
    "a child run cannot have the credential for AWS in its sandbox",
  );
});
