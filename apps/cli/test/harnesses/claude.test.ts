import fs from "node:fs";
import path from "node:path";
import { filesIn, lines, REPLY_USD, read, until, untilGone, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";

const asks = (fleet, id) => fleet.when(id, "asks", ({ activity }) => activity === "needs_input");

test("a prompt inside a repository leaves Claude Code's work on a branch, where the user has no git identity", async () => {
  const { fleet, repo } = await withAgents();
  const run = await fleet.json(["run", "--wait", "--permissions", "all", "SCRIPT:edit"], 0, { cwd: repo });

  expect(run).toMatchObject({
    state: "succeeded",
    agent: "claude",
    summary: "Done.",
    git: { commits: 1, workspace: null },
  });
  expect(run.cost_usd).toBeCloseTo(3 * REPLY_USD, 6);
  expect(fleet.git(repo, "show", `${run.git.branch}:a.txt`)).toBe("changed");
  expect(fleet.git(repo, "show", `${run.git.branch}:b.txt`)).toBe("written");
  expect(read(path.join(repo, "a.txt"))).toBe("original\n");
  expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
  // warden's own code names the variable.
  const written = filesIn(fleet.data).filter((file) => !file.startsWith(fleet.inData("builds")));
  expect(written.filter((file) => read(file).includes("ANTHROPIC_BASE_URL"))).toEqual([]);

  const events = lines((await fleet.ok(["events", run.id, "--json"])).stdout).map((line) => JSON.parse(line));
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  const story = events
    .map(({ type, data }) => data.state ?? type)
    .filter((word) => !/cost|text|session/.test(word));
  const tool = ["tool_call", "tool_result"];
  expect(story).toEqual([
    "queued",
    "starting",
    "running",
    ...tool,
    ...tool,
    "finishing",
    "delivery",
    "succeeded",
  ]);
});

test("a prompt of 200 KB reaches the model unchanged", async () => {
  const { fleet, model } = await withAgents();
  const prompt = `-x SCRIPT:hello\n${'it\'s "$HOME" `id` #(id) \\n; 🦊\n'.repeat(6500)}end`;
  expect(Buffer.byteLength(prompt)).toBeGreaterThan(200_000);
  await fleet.ok(["run", "--wait", "--cwd", ".", "--prompt-file", "-"], { input: prompt });
  expect(model.requests.some(({ userTexts }) => userTexts.includes(prompt))).toBe(true);
});

test("a question outlives the daemon, and approve and deny answer that very question", async () => {
  const { fleet, repo } = await withAgents();
  const [yes, no] = [
    await fleet.post({ repo, prompt: "SCRIPT:ask" }),
    await fleet.post({ repo, prompt: "SCRIPT:ask" }),
  ];
  const { question } = await asks(fleet, yes);
  await asks(fleet, no);
  const before = await fleet.events(yes);
  await fleet.crash();
  await fleet.start();

  expect((await asks(fleet, yes)).question).toEqual(question);
  expect((await fleet.ok(["ls"])).stdout).toMatch(/needs_input.*asked\.txt/);
  const waiting = fleet.spawn(["wait", yes]);
  await until("wait prints the question", () => /asks:.*asked\.txt/.test(waiting.stderr));
  expect((await fleet.expect(2, ["approve", yes, "--question", "stale"])).stderr).toContain("is not open");
  await fleet.ok(["approve", yes]);
  await fleet.ok(["deny", no, "-m", "use make"]);

  const filesOf = async (id) =>
    fleet.git(repo, "ls-tree", "--name-only", (await fleet.closed(id)).git.branch);
  expect([await filesOf(yes), await filesOf(no)]).toEqual(["a.txt\nasked.txt", "a.txt"]);
  expect((await waiting.done).code).toBe(0);
  const after = await fleet.events(yes);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after.filter(({ type }) => type === "question")).toHaveLength(1);
  const { entries } = await fleet.get("/api/v1/feed");
  expect(entries.filter(({ type }) => type !== "state" && type !== "delivery")).toMatchObject([
    { type: "approve", run_id: yes },
    { type: "deny", run_id: no },
  ]);
  expect((await fleet.expect(2, ["approve", yes])).stderr).toContain("it has no open question");
});

test("an agent that ends while the daemon is dead loses no event and no work", async () => {
  let release = () => {};
  const heldUntil = new Promise((resolve) => {
    release = resolve;
  });
  const scripts = { held: [{ text: "Working.", shell: "echo late > a.txt", heldUntil }, { text: "Done." }] };
  const { fleet, repo } = await withAgents({ scripts });
  const { id, pid } = await fleet.running(
    await fleet.post({ repo, prompt: "SCRIPT:held", permissions: "all" }),
  );
  await fleet.crash();
  release();
  await untilGone(pid);
  await fleet.start();

  const run = await fleet.closed(id);
  expect(run.state).toBe("succeeded");
  expect(run.cost_usd).toBeCloseTo(2 * REPLY_USD, 6);
  expect(fleet.git(repo, "show", `${run.git.branch}:a.txt`)).toBe("late");
  const texts = (await fleet.events(id)).filter(({ type }) => type === "text");
  expect(texts.map(({ data }) => data.text)).toEqual(["Working.", "Done."]);
});
