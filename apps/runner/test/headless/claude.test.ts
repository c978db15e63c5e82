import fs from "node:fs";
import { ENCLOSING_AGENT_VARIABLES } from "@warden/harnesses";
import { claudeEnv, REPLY_USD, read } from "@warden/test-kit";
import { expect, test } from "vitest";
import { startClaude } from "../support/agents.ts";

const DONE = { text: "Done." };

test("edits files, with events, a transcript, the exact cost and no temporary files", async () => {
  const run = await startClaude("SCRIPT:edit", { spentUsd: 1 });
  const status = await run.ended();
  expect(status).toMatchObject({
    outcome: { failure: null, exitCode: 0 },
    model: "claude-sonnet-4-5",
    summary: "Done.",
  });
  expect(status.costUsd).toBeCloseTo(3 * REPLY_USD, 9);
  expect(run.data("cost").at(-1).cost_usd).toBeCloseTo(1 + 3 * REPLY_USD, 9);
  expect(read(run.file("a.txt"))).toBe("changed\n");
  expect(run.data("tool_call")[0]).toMatchObject({
    tool: "Bash",
    input: { command: "echo changed > a.txt" },
  });
  expect(run.data("tool_result").map(({ id }) => id)).toEqual(run.data("tool_call").map(({ id }) => id));
  expect(run.output()).toMatch(/^Running it\.\n> Bash: echo changed > a\.txt\n.*Done\.\n$/s);
  expect(fs.readdirSync(run.place.tmp)).toEqual([]);
  expect(fs.existsSync(`${run.folder.dir}/tmp`)).toBe(false);
});

test("every variable that Claude Code adds to name itself is known", async () => {
  const run = await startClaude("SCRIPT:env", {
    // Its default model brings more of them than the tests' own does.
    env: { ANTHROPIC_MODEL: "" },
    scripts: { env: [{ text: "Look.", shell: "env > env" }, DONE] },
  });
  await run.ended();
  const given = [
    ...Object.keys(claudeEnv("")),
    "CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS",
    "CLAUDE_CODE_TMPDIR",
  ];
  const added = read(run.file("env"))
    .match(/^(CLAUDE|AI_)\w*/gm)
    .filter((name) => !given.includes(name));
  expect(added).toContain("CLAUDECODE");
  expect(ENCLOSING_AGENT_VARIABLES).toEqual(expect.arrayContaining(added));
  expect(ENCLOSING_AGENT_VARIABLES).not.toContain("CLAUDE_CODE_MAX_RETRIES");
});

test.each([
  ["e500", {}, /^the provider failed \(500\): run it again later/],
  ["hello", { ANTHROPIC_API_KEY: "" }, /^Claude Code is not logged in: run `claude` and log in/],
])("%s with %j is a provider error", async (script, env, detail) => {
  const run = await startClaude(`SCRIPT:${script}`, { env });
  const { outcome, summary } = await run.ended();
  expect(outcome.failure).toEqual({ reason: "provider_error", detail: expect.stringMatching(detail) });
  expect(summary).toBeNull();
  expect(run.data("error")).toHaveLength(1);
});

test("is rate_limited while it waits out a 429", async () => {
  const limited = [{ status: 429, errorType: "rate_limit_error", headers: { "retry-after": "30" } }];
  const run = await startClaude("SCRIPT:limited", { scripts: { limited } });
  await run.when("it is rate limited", ({ activity }) => activity === "rate_limited");
  expect(run.data("retry")[0]).toMatchObject({ status: 429, attempt: 1 });
});

test("waits for a background subagent, whose prompts are still answered", async () => {
  const input = {
    description: "sub",
    prompt: "SCRIPT:late",
    subagent_type: "general-purpose",
    run_in_background: true,
  };
  const scripts = {
    parent: [{ text: "Delegating.", tool: { name: "Agent", input } }, DONE],
    late: [{ text: "Wait.", shell: "sleep 1" }, { text: "Go.", shell: "sh -c 'echo late > late'" }, DONE],
  };
  const run = await startClaude("SCRIPT:parent", { scripts });
  const status = await run.ended();
  expect(status.outcome.failure).toBeNull();
  expect(read(run.file("late"))).toBe("late\n");
  expect(status.costUsd).toBeCloseTo(run.steps().length * REPLY_USD, 9);
});

test("waits for a background command, and the turn that it wakes can still be given permission", async () => {
  const input = {
    command: "until [ -e go ]; do sleep 0.05; done",
    description: "SCRIPT:ask",
    run_in_background: true,
  };
  const scripts = { waits: [{ text: "Starting.", tool: { name: "Bash", input } }, DONE] };
  const run = await startClaude("SCRIPT:waits", { scripts });
  await run.when("it is idle", ({ activity }) => activity === "idle");
  expect(run.output()).toContain("[warden] waiting up to 10m for 1 background command");
  fs.writeFileSync(run.file("go"), "");
  expect((await run.ended()).outcome).toEqual({ failure: null, exitCode: 0 });
  expect(read(run.file("asked.txt"))).toBe("yes\n");
});

test("a guessed price is no cost, and no ground for a cap", async () => {
  const work = { model: "-no such, model" };
  const free = await startClaude("SCRIPT:hello", { work });
  expect(await free.ended()).toMatchObject({ costUsd: null, model: work.model, outcome: { failure: null } });
  const capped = await startClaude("SCRIPT:spend", { work, maxUsd: 5 });
  expect((await capped.ended()).outcome.failure.detail).toMatch(/^the model has no known price/);
});

test("shows its cost during a tool call, and goes on after a shutdown, counting each attempt alone", async () => {
  const first = await startClaude("SCRIPT:hang");
  await first.created("started");
  await first.when("two replies are counted", ({ costUsd }) => costUsd > 1.9 * REPLY_USD);
  await first.signalAll("SIGTERM");
  const { outcome, sessionId } = await first.ended();
  expect(outcome).toBeNull();

  const second = await startClaude("SCRIPT:hang", { place: first.place, work: { resumeSession: sessionId } });
  const status = await second.ended();
  expect(status).toMatchObject({ sessionId, outcome: { failure: null } });
  expect(status.costUsd).toBeCloseTo(REPLY_USD, 9);
  expect(second.steps()[0].userTexts.join("\n")).toMatch(/SCRIPT:hang.*You were interrupted/s);
});
