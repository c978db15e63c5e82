import fs from "node:fs";
import {
  awaitFile,
  gate,
  processesUnder,
  signal,
  startInteractive,
  until,
  withAgents,
  withTerminals,
  writeFiles,
} from "@warden/test-kit";
import { expect, test } from "vitest";
import { blockedMessageTests, blockedPromptTest } from "./blocked.ts";
import { addCodexHook, asks, call, DONE, hook, receipts, shell, steps } from "./support.ts";

for (const agent of ["pi", "codex"]) blockedPromptTest(agent);
for (const agent of ["claude", "pi", "codex"]) blockedMessageTests(agent);

const rests = (fleet, id) =>
  fleet.when(id, "is done", ({ activity, summary }) => activity === "idle" && summary === "Done.");

test("a slash command is a failure unless it puts the model to work", async () => {
  const { fleet, repo } = await withTerminals();
  writeFiles(fleet.home, {
    ".claude/commands/greet.md": "SCRIPT:hello",
    ".claude/commands/aside.md": "---\ncontext: fork\n---\nSCRIPT:hello",
    ".pi/agent/extensions/commands.ts": `export default (pi) => {
      pi.registerCommand("cost", { handler: () => {} });
      pi.registerCommand("greet", { handler: () => pi.sendUserMessage("SCRIPT:hello") });
    };`,
  });
  const ended = async (agent, prompt) => fleet.closed(await fleet.post({ agent, repo, prompt }));
  for (const agent of ["claude", "pi"]) {
    expect(await ended(agent, "/cost")).toMatchObject({ reason: "prompt_blocked" });
    expect(await ended(agent, "/greet")).toMatchObject({ state: "succeeded", summary: "Hello." });
  }
  expect(await ended("claude", "/aside")).toMatchObject({ state: "succeeded", summary: "Hello." });
  expect(await ended("codex", "/status")).toMatchObject({ state: "succeeded", summary: "Hello." });

  const run = await startInteractive(fleet, { repo, prompt: "/nosuch thing" });
  await run.shows(/Unknown command/);
  await fleet.when(run.id, "has a conversation", ({ session_id }) => session_id !== null);
  expect(await fleet.json(["finish", run.id], 1)).toMatchObject({ reason: "prompt_blocked" });
});

test("a message that Claude Code takes for a command is dropped, and leaves the outcome and summary alone", async () => {
  const last = gate();
  const { fleet, model, repo } = await withAgents({
    scripts: { held: [{ ...DONE, heldUntil: last.opened }] },
  });
  const id = await fleet.post({ repo, prompt: "SCRIPT:held" });
  await until("the model is asked", () => steps(model).length === 1);
  await fleet.ok(["send", id, "/cost"]);
  last.open();
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", summary: "Done." });
  expect(await receipts(fleet, id)).toEqual(["queued", "dropped"]);
});

test.each(["claude", "codex"])(
  "a run of %s that never got past the trust dialog has failed",
  async (agent) => {
    const { fleet } = await withTerminals();
    const run = await startInteractive(fleet, {
      agent,
      repo: fleet.repo("untrusted"),
      prompt: "SCRIPT:hello",
    });
    await run.is("needs_input");
    expect(await fleet.json(["finish", run.id], 1)).toMatchObject({ reason: "prompt_blocked" });
  },
);

test("a follow-up that is interrupted before its prompt has reached the model gets the prompt again", async () => {
  const { fleet, model, repo } = await withAgents();
  const earlier = await fleet.closed(await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:hello" }));
  addCodexHook(
    fleet,
    "UserPromptSubmit",
    `touch ${fleet.file("held")}; ${awaitFile(fleet.file("go")).replaceAll('"', "'")}`,
  );
  const { id } = await fleet.json(["continue", earlier.id, "MARK_AGAIN"]);
  await until("the hook holds the prompt", () => fs.existsSync(fleet.file("held")));
  const { git } = await fleet.when(id, "has a model", ({ activity }) => activity === "working");
  for (const pid of [...processesUnder(fleet.inData("runs", id)), ...processesUnder(git.workspace)])
    signal(pid, "SIGKILL");
  await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
  fleet.touch("go");
  await fleet.ok(["resume", id]);
  expect((await fleet.closed(id)).state).toBe("succeeded");
  expect(steps(model).at(-1).raw).toContain("MARK_AGAIN");
});

test("finished work succeeds when the time limit falls in the wait for a server, and unfinished work does not", async () => {
  const scripts = {
    serve: [call("Bash", { command: "echo done > a.txt; sleep 1000", run_in_background: true }), DONE],
    delegate: [call("Agent", { description: "sub", prompt: "SCRIPT:hang" }), DONE],
    spawn: [call("spawn_agent", { message: "SCRIPT:hang" }), DONE],
  };
  const { fleet, repo } = await withAgents({ scripts });
  const post = (prompt, agent = "claude") =>
    fleet.post({ agent, repo, prompt, permissions: "all", timeout: "20s" });
  const ids = [
    await post("SCRIPT:serve"),
    await post("SCRIPT:delegate"),
    await post("SCRIPT:spawn", "codex"),
  ];
  const [served, ...delegated] = await Promise.all(ids.map((id) => fleet.closed(id)));
  expect(served).toMatchObject({
    state: "succeeded",
    summary: "Done.",
    warnings: [expect.stringContaining("stopped 1 background command")],
  });
  expect(fleet.git(repo, "show", `${served.git.branch}:a.txt`)).toBe("done");
  expect(delegated).toMatchObject([{ reason: "timed_out" }, { reason: "timed_out" }]);
});

test.each([false, true])(
  "no subagent or workflow gets a worktree (in a terminal: %s)",
  async (interactive) => {
    const script = `export const meta = { name: "w", description: "w", phases: [] }
    await agent("SCRIPT:edit", { isolation: "worktree" })`;
    const isolated = call("Agent", { description: "sub", prompt: "SCRIPT:edit", subagent_type: "apart" });
    const scripts = { apart: [call("EnterWorktree"), isolated, call("Workflow", { script }), DONE] };
    const { fleet, model, repo } = await withTerminals({ scripts });
    writeFiles(fleet.home, {
      ".claude/agents/apart.md": "---\nname: apart\ndescription: d\nisolation: worktree\n---\nGo.",
    });
    const id = await fleet.post({ repo, interactive, permissions: "all", prompt: "SCRIPT:apart" });
    await until("the model hears that the workflow has ended", () =>
      steps(model).some(({ raw }) =>
        /<task-notification>.*can have no further worktree/.test(
          raw.slice(raw.lastIndexOf("Workflow launched")),
        ),
      ),
    );
    if (interactive) await fleet.ok(["finish", id]);
    await fleet.closed(id);
    expect(steps(model)[2].raw).toContain("can have no further worktree");
    expect(steps(model).filter(({ script }) => script === "edit")).toEqual([]);
  },
);

test.each([
  ["ask", false],
  ["all", false],
  ["ask", true],
  ["all", true],
])(
  "under %s, Claude Code can edit once it has left plan mode (in a terminal: %s)",
  async (permissions, interactive) => {
    const scripts = {
      plan: [call("EnterPlanMode"), call("ExitPlanMode"), shell("echo planned > a.txt"), DONE],
    };
    const { fleet, repo } = await withTerminals({ scripts });
    const id = await fleet.post({ repo, interactive, permissions, prompt: "SCRIPT:plan" });
    if (permissions === "ask") await fleet.ok(["approve", id, "--question", (await asks(fleet, id)).id]);
    if (interactive) await rests(fleet, id).then(() => fleet.ok(["finish", id]));
    expect(fleet.git(repo, "show", `${(await fleet.closed(id)).git.branch}:a.txt`)).toBe("planned");
  },
);

test("in a terminal, Claude Code's questions are answered one by one, and its wake-up comes", async () => {
  const options = ["Yes", "No"].map((label) => ({ label, description: label }));
  const questions = ["Lint?", "Test?"].map((question) => ({
    question,
    header: "Choice",
    multiSelect: false,
    options,
  }));
  const wake = call("CronCreate", { cron: "* * * * *", prompt: "SCRIPT:hello", recurring: false });
  const { fleet, model, repo } = await withTerminals({
    scripts: { two: [call("AskUserQuestion", { questions }), wake, DONE] },
  });
  const run = await startInteractive(fleet, { repo, prompt: "SCRIPT:two" });
  const first = await asks(fleet, run.id);
  await fleet.ok(["approve", run.id]);
  await asks(fleet, run.id, first);
  await fleet.ok(["approve", run.id, "-m", "no"]);
  // The wake-up comes on the minute, which may be before anyone has seen the first turn end.
  await expect.poll(() => steps(model).at(-1).script, { timeout: 90_000 }).toBe("hello");
  expect(steps(model)[1].raw).toMatch(/Lint\?\W+Yes\W+Test\?\W+No/);
});

test("Codex gets no goal, task, worktree or question that would come to nothing", async () => {
  const { fleet, model, repo } = await withTerminals();
  async function offered(body) {
    model.requests.length = 0;
    const id = await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:hello", ...body });
    const { tools } = await until("the model is asked", () => steps(model)[0]);
    await fleet.spawn(["cancel", id]).done;
    return tools.filter((name) => /goal|worktree|thread|request_user_input/.test(name));
  }
  expect(await offered({ permissions: "edits" })).toEqual([]);
  expect(await offered({ permissions: "all", model: "gpt-6.2-sol" })).toEqual([]);
  expect(await offered({ permissions: "ask", model: "gpt-6.2-sol" })).toEqual(["request_user_input_async"]);
  expect((await offered({ interactive: true })).join()).not.toMatch(/worktree|thread/);
});

test("Codex's questions each get their own answer, also those that outlive their turn", async () => {
  const labelled = ["Yes", "No"].map((label) => ({ label, description: label }));
  const scripts = {
    later: [
      call("request_user_input_async", {
        questions: ["Lint?", "Test?"].map((title) => ({ title, options: ["Yes", "No"] })),
      }),
      DONE,
    ],
    now: [
      call("request_user_input", {
        questions: ["lint", "test"].map((id) => ({ id, header: id, question: `${id}?`, options: labelled })),
      }),
      DONE,
    ],
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  const config = `${fleet.home}/.codex/config.toml`;
  fs.writeFileSync(
    config,
    fs.readFileSync(config, "utf8").replace("[features]", "$&\ndefault_mode_request_user_input = true"),
  );
  for (const body of [{ prompt: "SCRIPT:later", model: "gpt-6.2-sol" }, { prompt: "SCRIPT:now" }]) {
    const id = await fleet.post({ agent: "codex", repo, ...body });
    const first = await asks(fleet, id);
    if (body.model) await fleet.when(id, "has ended its turn", ({ summary }) => summary === "Done.");
    await fleet.ok(["approve", id]);
    await asks(fleet, id, first);
    await fleet.ok(["approve", id, "-m", "no"]);
    expect((await fleet.closed(id)).state).toBe("succeeded");
    // Codex passes the answers on in no fixed order.
    expect(steps(model).at(-1).raw).toMatch(/lint\W+n?answers?\W+Yes/i);
    expect(steps(model).at(-1).raw).toMatch(/test\W+n?answers?\W+No/i);
  }
});

test.each(["claude", "codex", "pi"])(
  "a success of %s whose tool calls a hook refused says so",
  async (agent) => {
    const { fleet, repo } = await withAgents();
    const refuse = "echo not today >&2; exit 2";
    addCodexHook(fleet, "PreToolUse", refuse);
    writeFiles(fleet.home, {
      ".claude/settings.json": { hooks: { PreToolUse: hook(refuse) } },
      ".pi/agent/extensions/refuse.ts": 'export default (pi) => pi.on("tool_call", () => ({ block: true }));',
    });
    const run = await fleet.closed(
      await fleet.post({ agent, repo, permissions: "all", prompt: "SCRIPT:edit" }),
    );
    expect(run).toMatchObject({ git: { commits: 0 }, warnings: ["every tool call was denied or failed"] });
    expect((await fleet.ok(["ls", "--all"])).stdout).toMatch(/succeeded \((2 denied|no tool worked)\)/);
  },
);

test("a dialog of Pi's that outlives its turn holds the run open only until it is answered", async () => {
  const { fleet, repo } = await withAgents();
  writeFiles(fleet.home, {
    ".pi/agent/extensions/late.ts":
      'export default (pi) => pi.on("agent_end", (_, { ui }) => void ui.confirm("Good?", ""));',
  });
  const id = await fleet.post({ agent: "pi", repo, prompt: "SCRIPT:hello" });
  await fleet.when(id, "asks after its turn", ({ question, summary }) => question && summary);
  await fleet.ok(["approve", id]);
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", summary: "Hello." });
});
