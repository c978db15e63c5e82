import { harnessBin, LAUNCHER, REPLY_USD, startInteractive, until, writeFiles } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { call, DONE, shell } from "../harnesses/support.ts";
import { keysOf, NO_KEYS, onBranch, runToEnd, useBuiltInProvider, withSandboxes } from "./support.ts";

const AGENTS = ["claude", "codex", "pi"];
const PLACES = { "under bwrap": { runtime: "bwrap" }, "locally with a cap": { max_usd: 5 } };
const DELEGATE = {
  claude: [call("Agent", { description: "sub", prompt: "SCRIPT:hello", subagent_type: "general-purpose" })],
  codex: [call("spawn_agent", { message: "SCRIPT:hello" }), shell("sleep 2")],
  // Pi has no subagents of its own, and its extensions for them start another Pi.
  pi: [shell('pi -p "SCRIPT"":hello" </dev/null')],
};
const NESTED = [
  'claude -p "SCRIPT"":hello"',
  'codex exec --skip-git-repo-check "SCRIPT"":hello"',
  'pi -p "SCRIPT"":hello"',
  `curl -s "$ANTHROPIC_BASE_URL/v1/messages" -d '{"model":"claude-sonnet-4-6","messages":[]}'`,
  `curl -s "$OPENAI_BASE_URL/responses" -d '{"model":"gpt-5.4","input":[]}'`,
];

describe.for(Object.keys(PLACES))("%s", (place) => {
  const start = (agent) =>
    withSandboxes({ scripts: { work: [...DELEGATE[agent], shell("echo x > a.txt"), DONE] } });
  const bodyFor = (agent, repo) => ({
    agent,
    repo,
    permissions: "all",
    prompt: "SCRIPT:work",
    ...PLACES[place],
  });

  test.for(AGENTS)("headless %s costs what was billed, with its subagent", async (agent) => {
    const { fleet, model, repo } = await start(agent);
    const run = await fleet.closed(await fleet.post(bodyFor(agent, repo)));
    expect(run, run.detail).toMatchObject({ state: "succeeded", denials: [] });
    expect(model.requests.map(({ script }) => script)).toContain("hello");
    expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
  });

  test.for(AGENTS)(
    "%s in a terminal asks nothing about its key, and costs what was billed, with its title",
    async (agent) => {
      const { fleet, model, repo } = await start(agent);
      const session = await startInteractive(fleet, bodyFor(agent, repo));
      await session.logged("Done.");
      await session.is("idle");
      await session.post("cancel");
      const run = await fleet.closed(session.id);
      expect(model.requests.map(({ script }) => script)).toContain("hello");
      expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
    },
  );
});

test.for(AGENTS)("each harness and SDK that a capped local %s starts is counted", async (agent) => {
  const { fleet, model, repo } = await withSandboxes({
    scripts: { nest: [...NESTED.map((line) => shell(`${line} </dev/null`)), DONE] },
  });
  // A version manager puts the real programs first in each new shell.
  const profile = `export PATH=${harnessBin()}:$PATH`;
  writeFiles(fleet.home, { ".profile": profile, ".bashrc": profile, ".zshrc": profile });
  const run = await fleet.closed(
    await fleet.post({ agent, repo, permissions: "all", max_usd: 5, prompt: "SCRIPT:nest" }),
  );
  expect(model.requests.filter(({ script }) => script === "hello")).toHaveLength(NESTED.length);
  expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
});

test.for(["claude", "pi"])(
  "a claude -p that %s starts is capped, also with a base URL in Claude Code's settings",
  async (agent) => {
    const scripts = { nest: [shell('claude -p "SCRIPT"":spend" --allowedTools Bash </dev/null'), DONE] };
    const { fleet, model, repo } = await withSandboxes({ scripts });
    writeFiles(fleet.home, { ".claude/settings.json": { env: { ANTHROPIC_BASE_URL: model.url } } });
    const run = await fleet.closed(
      await fleet.post({ agent, repo, permissions: "all", max_usd: 0.02, prompt: "SCRIPT:nest" }),
    );
    expect(run.reason).toBe("budget_exceeded");
    expect(model.billedUsd()).toBeLessThanOrEqual(0.02 + REPLY_USD);
    expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
  },
);

test("a run that a fronted agent dispatches has its user's base URL and PATH", async () => {
  const show = 'echo "$ANTHROPIC_BASE_URL $(command -v pi)"';
  const dispatch = `${process.execPath} ${LAUNCHER} run --follow -- sh -c '${show}'`;
  const scripts = { dispatch: [shell(`${show} > parent.txt; ${dispatch} > child.txt`), DONE] };
  const { fleet, model, repo } = await withSandboxes({ scripts });
  const run = await fleet.closed(
    await fleet.post({ repo, permissions: "all", max_usd: 5, prompt: "SCRIPT:dispatch" }),
  );
  expect(onBranch(fleet, repo, run, "parent.txt")).toMatch(/^http:\S+\/[0-9a-f]{32}\S+ \S+gateway\/bin\/pi$/);
  expect(onBranch(fleet, repo, run, "child.txt")).toBe(`${model.url} ${harnessBin()}/pi`);
});

describe.for(["OPENAI_API_KEY", "CODEX_API_KEY"])("Codex's built-in provider with %s", (variable) => {
  const WAYS = { "no gateway": [], "a cap": ["--max-usd", "5"], bwrap: ["--runtime", "bwrap"] };
  const env = { ...NO_KEYS, [variable]: "sk-dummy" };

  test.for(Object.keys(WAYS))(
    "sends the key over a WebSocket, headless and in a terminal, with %s",
    async (way) => {
      const { fleet, model, repo } = await withSandboxes();
      useBuiltInProvider(fleet, model);
      const args = ["--agent", "codex", "--repo", repo, "--permissions", "all", ...WAYS[way]];
      const run = await runToEnd(fleet, [...args, "SCRIPT:edit"], env);
      expect(run.state, run.detail).toBe("succeeded");
      expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
      expect(model.requests.map(({ headers }) => headers.upgrade)).toEqual([
        "websocket",
        "websocket",
        "websocket",
      ]);

      const { id } = await fleet.json(["continue", run.id, "--interactive", "SCRIPT:hello"], 0, { env });
      await until("it has answered", async () => (await fleet.logs(id)).includes("Hello."));
      expect(model.requests.find(({ script }) => script === "hello").raw).toContain("SCRIPT:edit");
      expect(keysOf(model)).toEqual(["Bearer sk-dummy"]);
    },
  );
});

test("a Pi that another agent starts is counted at the prices of Pi's catalogue", async () => {
  const nested = 'pi --model own/private -p "SCRIPT"":hello" </dev/null';
  const { fleet, model, repo } = await withSandboxes({ scripts: { nest: [shell(nested), DONE] } });
  const cost = { input: 100, output: 0, cacheRead: 0, cacheWrite: 0 };
  const own = {
    baseUrl: model.url,
    api: "anthropic-messages",
    apiKey: "dummy",
    models: [{ id: "private", cost }],
  };
  writeFiles(fleet.home, {
    ".pi/agent/models.json": {
      providers: { own, anthropic: { baseUrl: model.url }, openai: { baseUrl: `${model.url}/v1` } },
    },
  });
  const run = await fleet.closed(
    await fleet.post({ repo, permissions: "all", max_usd: 5, prompt: "SCRIPT:nest" }),
  );
  expect(run.cost_usd).toBeCloseTo(2 * REPLY_USD + 0.1, 6);
});
