import path from "node:path";
import { OPENAI_REPLY_USD, read, withAgents, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const HARNESSES = ["claude", "pi", "codex"];
const DONE = { text: "Done." };

test("named agents bring their instructions, prices and caps, and a cap needs a price", async () => {
  const named = (harness, model) => ({
    harness,
    model,
    instructions: "-MARK_RULES",
    max_usd: 2,
    env: { A_KEY: "hush" },
  });
  const agents = { c: named("claude", "own"), p: named("pi", "anthropic/own"), x: named("codex", "own") };
  const prices = { own: { input: 10, output: 100, cache_read: 0, cache_write: 0 } };
  const { fleet, model, repo } = await withAgents({ config: { agents, prices } });

  const listed = await fleet.json(["agent", "ls"]);
  expect(listed.agents.map(({ name }) => name)).toEqual([
    "shell",
    ...HARNESSES,
    "opencode",
    "gemini",
    "copilot",
    "qwen",
    "c",
    "p",
    "x",
  ]);
  expect(JSON.stringify(listed)).not.toContain("hush");
  expect((await fleet.ok(["agent", "ls"])).stdout).toMatch(
    /^p +pi +yes +anthropic\/own +\$2\.00 +send, resume, cost/m,
  );

  for (const agent of Object.keys(agents)) {
    const run = await fleet.closed(await fleet.post({ agent, repo, prompt: "hi", max_usd: 5 }));
    expect(run).toMatchObject({ state: "succeeded", max_usd: 2, cost_usd: 0.015 });
    expect(run.warnings).toEqual(
      agent === "p" ? [expect.stringContaining("pi has no permission prompts")] : [],
    );
    expect(model.requests.at(-1).raw).toContain("-MARK_RULES");

    const unpriced = agent === "p" ? "anthropic/no-such" : "no-such";
    const { stderr } = await fleet.expect(2, ["run", "--agent", agent, "--model", unpriced, "hi"]);
    expect(stderr).toContain(`the model "${unpriced}" has no known price, so a cap of $2 cannot be enforced`);
  }
  const uncapped = await fleet.closed(
    await fleet.post({ agent: "codex", model: "no-such", repo, prompt: "hi" }),
  );
  expect(uncapped).toMatchObject({ state: "succeeded", cost_usd: null });
});

test("doctor shows each harness's version, and warns of one that is untested", async () => {
  const agents = { next: { harness: "pi", binary: "next-pi" } };
  const { fleet } = await withAgents({ config: { agents } });
  writeScript(fleet.file("bin", "next-pi"), "echo 99.0.0");
  const { checks } = await fleet.json(["doctor"]);
  const lines = checks.map(
    ({ name, status, detail }) =>
      `${status} ${name}: ${detail.replace(/; supports .*/, "").replace(/ at \S+/, "")}`,
  );
  expect(lines.filter((line) => /^\w+ (claude|pi|codex|agent next):/.test(line))).toEqual([
    "ok claude: 2.1.358",
    "ok pi: 1.10.0",
    "ok codex: 0.177.3",
    "warn agent next: 99.0.0 is untested; warden is tested with 1.10.0",
  ]);
});

test("Codex asks before it leaves its sandbox, and its subagents are waited for and paid for", async () => {
  const scripts = {
    parent: [{ text: "Delegating.", tool: { name: "spawn_agent", input: { message: "SCRIPT:perm" } } }, DONE],
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  const config = read(path.join(fleet.home, ".codex/config.toml"));
  const post = (prompt, body = {}) => fleet.post({ agent: "codex", repo, prompt, ...body });
  const filesOf = async (id) =>
    fleet.git(repo, "ls-tree", "--name-only", (await fleet.closed(id)).git.branch);

  const parent = await post("SCRIPT:parent");
  const { question } = await fleet.when(parent, "asks", (run) => run.question);
  expect(question.text).toBe("shell: touch perm.txt (test)");
  await fleet.ok(["approve", parent, "--question", question.id]);
  expect(await filesOf(parent)).toBe("a.txt\nperm.txt");
  expect((await fleet.show(parent)).cost_usd).toBeCloseTo(model.requests.length * OPENAI_REPLY_USD, 9);

  const denied = await post("SCRIPT:perm");
  await fleet.when(denied, "asks", (run) => run.question);
  const allowed = await post("SCRIPT:perm", { allow: "Bash(touch:*)" });
  expect(await filesOf(allowed)).toBe("a.txt\nperm.txt");
  expect((await fleet.ok(["ls", "--all"])).stdout).toMatch(
    /FOR.*\n\w+ +needs_input +\d+[sm].*\$0\.0033 +\? shell: touch/,
  );
  expect(await fleet.json(["send", denied, "MARK_HELD"])).toMatchObject({ receipt: "queued" });
  await fleet.ok(["deny", denied, "-m", "MARK_WHY"]);
  expect(await filesOf(denied)).toBe("a.txt");
  expect(await fleet.show(denied)).toMatchObject({ state: "succeeded", denials: [{ tool: "shell" }] });
  expect(model.requests.at(-1).raw.match(/MARK_[A-Z]+/g)).toEqual(["MARK_WHY", "MARK_HELD"]);
  expect(read(path.join(fleet.home, ".codex/config.toml"))).toBe(config);
});

test("a resumed Codex that is stopped during a tool call has paid for that reply, and pays for it once", async () => {
  const { fleet, repo } = await withAgents();
  const first = await fleet.closed(
    await fleet.post({ agent: "codex", repo, permissions: "all", prompt: "hi" }),
  );
  const { id } = await fleet.json(["continue", first.id, "SCRIPT:hang"]);
  await fleet.when(id, "has counted both replies", ({ cost_usd }) => cost_usd > OPENAI_REPLY_USD);
  expect((await fleet.json(["cancel", id])).runs[0].cost_usd).toBe(2 * OPENAI_REPLY_USD);
  const next = await fleet.json(["continue", id, "--wait", "SCRIPT:hello"]);
  expect(next.cost_usd).toBe(OPENAI_REPLY_USD);
});

test("a usage limit shows as rate_limited with its reset time, and a message tries again sooner", async () => {
  const reset = Math.floor(Date.now() / 1000) + 5400;
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-reset-at": `${reset}`,
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": `${reset}`,
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
  };
  const limit = [{ status: 429, errorType: "usage_limit_reached", error: { resets_at: reset }, headers }];
  const { fleet, repo } = await withAgents({ scripts: { limit } });
  const resets_at = new Date(reset * 1000).toISOString();

  for (const agent of HARNESSES) {
    // Only a subscription has usage limits.
    const env = agent === "claude" ? { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy" } : {};
    const id = await fleet.post({ agent, repo, env, prompt: "SCRIPT:limit" });
    expect((await fleet.when(id, "has its reset time", (run) => run.resets_at === resets_at)).activity).toBe(
      "rate_limited",
    );
    expect((await fleet.ok(["ls"])).stdout).toMatch(/rate_limited.*resets in 1h\d+m/);
    expect((await fleet.json(["send", id, "SCRIPT:hello"])).receipt).toMatch(/delivered|queued/);
    expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", summary: "Hello.", resets_at: null });
  }
});
