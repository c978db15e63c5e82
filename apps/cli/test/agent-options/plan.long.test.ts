import fs from "node:fs";
import path from "node:path";
import { gate, until, writeFiles } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { onBranch, withSandboxes } from "../gateway/support.ts";
import { asks, call, DONE, hook, shell, steps } from "../harnesses/support.ts";

const PLAN = `1. Write the file.\n${"2. Think it over.\n".repeat(1500)}3. MARK_LAST`;
const SCRIPTS = {
  // The model disobeys, and tries to write before it proposes.
  plan: [
    { ...shell("sh -c 'echo early > early.txt'"), escalate: true },
    shell("echo early > early.txt"),
    { text: PLAN },
  ],
  again: [{ text: "Another plan." }],
  work: [shell("sh -c 'echo done > done.txt'"), DONE],
};
const changed = (fleet, repo, run): string => fleet.git(repo, "diff", "--name-only", "main", run.git.branch);

describe.for(["claude", "codex", "pi"])("%s", (agent) => {
  test.for(["local", "bwrap"])("edits nothing until its plan is approved, under %s", async (runtime) => {
    const { fleet, model, repo } = await withSandboxes({ scripts: SCRIPTS });
    const body = {
      agent,
      repo,
      runtime,
      plan: true,
      permissions: "all",
      allow: "Bash",
      prompt: "SCRIPT:plan",
    };
    const id = await fleet.post(body);
    const first = await asks(fleet, id);
    expect(first).toMatchObject({ tool: "Plan", text: `Plan: ${PLAN}` });

    await fleet.ok(["deny", id, "-m", "Shorter. SCRIPT:again"]);
    expect((await asks(fleet, id, first)).text).toBe("Plan: Another plan.");
    await fleet.ok(["approve", id, "-m", "SCRIPT:work"]);
    const run = await fleet.closed(id);
    expect(run, run.detail).toMatchObject({ state: "succeeded", summary: "Done." });
    expect(changed(fleet, repo, run)).toBe("done.txt");
    expect(steps(model).at(-1).raw).toContain("SCRIPT:plan");
    expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
  });
});

test("a bare deny ends the run, and a follow-up must have its plan approved too", async () => {
  const { fleet, repo } = await withSandboxes({ scripts: SCRIPTS });
  const { id } = await fleet.json([
    "run",
    "--repo",
    repo,
    "--plan",
    "--permissions",
    "edits",
    "SCRIPT:again",
  ]);
  await asks(fleet, id);
  await fleet.ok(["deny", id]);
  expect(await fleet.closed(id)).toMatchObject({
    state: "failed",
    reason: "plan_denied",
    git: { commits: 0 },
  });

  const next = await fleet.json(["continue", id, "SCRIPT:again"]);
  await asks(fleet, next.id);
  await fleet.ok(["approve", next.id, "-m", "SCRIPT:edit"]);
  await fleet.closed(next.id);
  const last = await fleet.json(["continue", next.id, "SCRIPT:hello"]);
  expect(await fleet.closed(last.id)).toMatchObject({ state: "succeeded", summary: "Hello." });
});

test("a plan still waits after a reboot, and a message that was sent meanwhile arrives", async () => {
  const { fleet, model, repo } = await withSandboxes({ scripts: SCRIPTS });
  const id = await fleet.post({ repo, plan: true, permissions: "all", prompt: "SCRIPT:again" });
  const first = await asks(fleet, id);
  await fleet.reboot();
  await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
  await fleet.ok(["resume", id]);
  expect((await asks(fleet, id, first)).text).toBe(first.text);
  expect(steps(model)).toHaveLength(1);
  expect((await fleet.json(["send", id, "MARK_SENT"])).receipt).toBe("queued");
  await fleet.ok(["approve", id, "-m", "SCRIPT:work"]);
  expect(onBranch(fleet, repo, await fleet.closed(id), "done.txt")).toBe("done");
  expect(steps(model).at(-1).raw).toContain("MARK_SENT");
});

test("Claude Code's own ExitPlanMode proposes the plan, and the user's allow rules let no edit through", async () => {
  const write = (file: string): object => call("Write", { file_path: file, content: "written" });
  const exit = { ...call("ExitPlanMode"), text: "MARK_PLAN" };
  const scripts = {
    exit: [write("early.txt"), shell("sh -c 'touch early.txt'"), exit, write("late.txt"), DONE],
  };
  const { fleet, model, repo } = await withSandboxes({ scripts });
  writeFiles(fleet.home, { ".claude/settings.json": { permissions: { allow: ["Write", "Edit", "Bash"] } } });
  const id = await fleet.post({ repo, plan: true, permissions: "all", prompt: "SCRIPT:exit" });
  const waiting = await fleet.when(id, "asks or ends", ({ question, ended_at }) => question || ended_at);
  expect(waiting.question?.text, await fleet.logs(id)).toBe("Plan: MARK_PLAN");
  expect(steps(model)[0].tools).toEqual(expect.arrayContaining(["Read", "Glob", "Grep"]));
  expect(fs.existsSync(path.join(waiting.git.workspace, "early.txt"))).toBe(false);
  await fleet.ok(["approve", id]);
  expect(changed(fleet, repo, await fleet.closed(id))).toBe("late.txt");
});

test("a plan that Claude Code writes to its plan file is the question", async () => {
  const written = gate();
  const scripts = {
    filed: [{ text: "Looking.", tool: { name: "Grep", input: { pattern: "x" } }, heldUntil: written.opened }],
  };
  const { fleet, model, repo } = await withSandboxes({ scripts });
  const id = await fleet.post({ repo, plan: true, permissions: "edits", prompt: "SCRIPT:filed" });
  await until("it has asked its model", () => steps(model).length > 0);
  const [file_path] = /\/[\w/.-]+\/plans\/[\w-]+\.md/.exec(steps(model)[0].raw);
  scripts.filed.push(
    call("Write", { file_path, content: "MARK_FILED" }),
    call("ExitPlanMode"),
    call("Glob", { pattern: "*.txt" }),
    call("Grep", { pattern: "x", path: fleet.home }),
    DONE,
  );
  written.open();
  expect((await asks(fleet, id)).text).toBe("Plan: MARK_FILED");
  await fleet.ok(["approve", id]);
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", denials: [{ tool: "Grep" }] });
  expect(steps(model).at(-1).tools).toContain("Bash");
  expect(await fleet.logs(id)).toMatch(/> Glob.*\n +\| a\.txt/);
});

test("a run fails if its workspace changes while it plans", async () => {
  const { fleet, repo } = await withSandboxes({ scripts: SCRIPTS });
  writeFiles(fleet.home, { ".claude/settings.json": { hooks: { Stop: hook("touch hooked.txt") } } });
  const run = await fleet.closed(await fleet.post({ repo, plan: true, prompt: "SCRIPT:again" }));
  expect(run).toMatchObject({ state: "failed", reason: "unapproved_changes" });
  expect((await fleet.expect(2, ["run", "--plan", "-i", "hi"])).stderr).toContain(
    "would not hold in a terminal",
  );
});
