import fs from "node:fs";
import { awaitFile, processesUnder, read, signal, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { blockedPromptTest } from "./blocked.ts";
import { asks, call, DONE, receipts, shell, steps } from "./support.ts";

blockedPromptTest("claude");

test("Claude Code gets no worktree, wake-up, plan mode or question that would come to nothing", async () => {
  const scripts = {
    astray: [
      call("EnterWorktree", { name: "feat" }),
      call("Agent", { description: "sub", prompt: "SCRIPT:edit", isolation: "worktree" }),
      call("ScheduleWakeup", { delaySeconds: 60, reason: "CI", prompt: "look again", noop: false }),
      call("CronCreate", { cron: "* * * * *", prompt: "look again" }),
      call("EnterPlanMode"),
      shell("echo fixed > a.txt"),
      DONE,
    ],
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  const run = await fleet.closed(await fleet.post({ repo, permissions: "edits", prompt: "SCRIPT:astray" }));
  const results = (await fleet.events(run.id)).filter(({ type }) => type === "tool_result");
  expect(results.map(({ data }) => data.is_error)).toEqual([true, true, true, true, true, false]);
  expect(fleet.git(repo, "show", `${run.git.branch}:a.txt`)).toBe("fixed");
  expect(fleet.git(repo, "status", "--porcelain", "--ignored")).toBe("");

  const [{ tools, userTexts }] = steps(model);
  const offered = [...tools, ...userTexts.flatMap((text) => text.split("\n"))];
  expect(offered).toContain("WebFetch");
  expect(
    offered.filter((name) =>
      /^(\w+Worktree|Cron\w+|ScheduleWakeup|EnterPlanMode|AskUserQuestion)$/.test(name),
    ),
  ).toEqual([]);
});

test("a success whose tool calls were all denied says so wherever it is shown", async () => {
  const config = { notify: { command: ["sh", "-c", 'cat >> "$HOME/told"'], events: ["run_succeeded"] } };
  const { fleet, repo } = await withAgents({ config });
  const { stderr } = await fleet.ok([
    "run",
    "--wait",
    "--repo",
    repo,
    "--permissions",
    "edits",
    "SCRIPT:ask",
  ]);
  expect(stderr).toContain("1 tool call denied, and none worked");
  const [run] = (await fleet.get("/api/v1/runs")).runs;
  // MCP's tools return this record.
  expect(run).toMatchObject({
    denials: [{ tool: "Bash" }],
    warnings: ["every tool call was denied or failed"],
  });
  expect((await fleet.ok(["ls", "--all"])).stdout).toContain("succeeded (1 denied)");
  expect((await fleet.ok(["show", run.id])).stdout).toContain("succeeded (1 denied)");
  await until("the notification says so", () =>
    read(`${fleet.home}/told`).includes("succeeded: 1 tool call denied, and none worked"),
  );
});

test("each of several questions gets its own answer, from its choices", async () => {
  const question = (text, ...labels) => ({
    question: text,
    header: "Choice",
    multiSelect: false,
    options: labels.map((label) => ({ label, description: label })),
  });
  const questions = [question("Database?", "Postgres", "SQLite"), question("Indent?", "Tabs", "Spaces")];
  const { fleet, model, repo } = await withAgents({
    scripts: { two: [call("AskUserQuestion", { questions }), DONE] },
  });
  const id = await fleet.post({ repo, prompt: "SCRIPT:two" });
  const first = await asks(fleet, id);
  expect(first.text).toBe("AskUserQuestion: [1 of 2] Database? (Postgres / SQLite; approve takes the first)");
  await fleet.ok(["approve", id, "-m", "sqlite"]);
  expect((await asks(fleet, id, first)).text).toContain("[2 of 2] Indent?");
  await fleet.expect(2, ["approve", id, "--question", first.id]);
  await fleet.ok(["approve", id]);
  await fleet.closed(id);
  expect(steps(model)[1].raw).toMatch(/Database\?\W+SQLite\W+Indent\?\W+Tabs/);
});

test("a queued message that an interruption loses is reported as dropped", async () => {
  const scripts = { pause: [shell(`touch started; ${awaitFile("go")}`), DONE] };
  const { fleet, repo } = await withAgents({ scripts });
  const { id, git } = await fleet.running(
    await fleet.post({ repo, permissions: "all", prompt: "SCRIPT:pause" }),
  );
  await until("its tool runs", () => fs.existsSync(`${git.workspace}/started`));
  expect((await fleet.json(["send", id, "use tabs"])).receipt).toBe("queued");
  // The runner first, so that it has no time to report anything.
  for (const pid of [...processesUnder(fleet.inData("runs", id)), ...processesUnder(git.workspace)])
    signal(pid, "SIGKILL");
  const warnings = ['a message did not reach the model, since the attempt ended first: "use tabs"'];
  expect(await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted")).toMatchObject({
    warnings,
  });
  fs.writeFileSync(`${git.workspace}/go`, "");
  await fleet.ok(["resume", id]);
  expect((await fleet.closed(id)).warnings).toEqual(expect.arrayContaining(warnings));
  expect(await receipts(fleet, id)).toEqual(["queued", "dropped"]);
});
