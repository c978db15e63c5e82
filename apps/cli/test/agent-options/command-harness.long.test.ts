import { startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { onBranch, runToEnd } from "../gateway/support.ts";

const script = (text: string, placeholder = "{prompt}"): object => ({
  harness: "command",
  command: ["sh", "-c", text, placeholder],
});
const KEY = "sk-0123456789abcdefghijklmnop";

test("a program gets its prompt as text, and its output and exit code are the run's", async () => {
  const agents = {
    echo: script(
      'printf %s "$0" > prompt.txt; printf "%s\\n" "$@" > args.txt; cat; echo "$A_TOKEN"; printf Finished.',
    ),
    fails: script("echo no luck >&2; exit 3"),
  };
  const fleet = await startFleet({ config: { agents } });
  const repo = fleet.repo();
  const prompt = `it's "$(touch hit)" {prompt_file} $&`;
  const args = ["--agent", "echo", "--repo", repo, "--agent-arg=--fast", "--agent-arg", "{prompt}", prompt];
  const run = await runToEnd(fleet, args, { A_TOKEN: KEY });
  expect(run).toMatchObject({ state: "succeeded", cost_usd: null, summary: "[redacted]\nFinished." });
  expect(await fleet.logs(run.id)).toBe("[redacted]\nFinished.\n");
  expect(onBranch(fleet, repo, run, "prompt.txt")).toBe(prompt);
  expect(onBranch(fleet, repo, run, "args.txt")).toBe("--fast\n{prompt}");

  const failed = await runToEnd(fleet, ["--agent", "fails", "--repo", repo, "try"]);
  expect(failed).toMatchObject({ state: "failed", reason: "exit_code", exit_code: 3, summary: "no luck" });
});

test.for(["local", "bwrap"])("a prompt file is private and is not committed, under %s", async (runtime) => {
  const agents = { filed: script('cp "$0" prompt.txt; stat -c %a "$0"', "{prompt_file}") };
  const fleet = await startFleet({ config: { agents } });
  const repo = fleet.repo();
  const prompt = `-${"long ".repeat(40_000)}end`;
  const run = await fleet.closed(await fleet.post({ agent: "filed", repo, runtime, prompt }));
  expect(run, run.detail).toMatchObject({ state: "succeeded", summary: "600" });
  expect(fleet.git(repo, "diff", "--name-only", "main", run.git.branch)).toBe("prompt.txt");
  expect(onBranch(fleet, repo, run, "prompt.txt")).toBe(prompt);
});

test("what a plain program cannot do is refused", async () => {
  const fleet = await startFleet({ config: { agents: { mine: script("sleep 100") } } });
  const refusal = async (body: object): Promise<string> => {
    const reply = await fleet.api("/api/v1/runs", { body: { agent: "mine", prompt: "work", ...body } });
    expect(reply.status).toBe(400);
    return reply.text();
  };
  expect(await refusal({ prompt: "--help" })).toMatch(/starts with a dash.*\{prompt_file\}/);
  expect(await refusal({ prompt: "x".repeat(200_000) })).toMatch(/too long.*\{prompt_file\}/);
  expect(await refusal({ interactive: true })).toContain("leave out --interactive");
  expect(await refusal({ plan: true })).toContain("--plan would not hold");
  expect(await refusal({ model: "any" })).toContain("--agent-arg");

  const id = await fleet.post({ agent: "mine", prompt: "work" });
  await fleet.running(id);
  expect((await fleet.expect(2, ["send", id, "hello"])).stderr).toContain("takes no messages");
  await fleet.ok(["cancel", id]);
  expect((await fleet.closed(id)).state).toBe("cancelled");
});

test("a failed check and a follow-up start it again with what happened, and silence is no stall", async () => {
  const agents = {
    mine: script('sleep 1.5; n=$(ls | grep -c ^told); printf %s "$0" > told$n; echo "MARK_SAID $n"'),
  };
  const fleet = await startFleet({ config: { agents, stall_timeout: "1s" } });
  const repo = fleet.repo();
  const check = "test -e told1 || { echo MARK_BROKEN | tr A-Z a-z; false; }";
  const run = await fleet.closed(await fleet.post({ agent: "mine", repo, check, prompt: "MARK_TASK" }));
  expect(run).toMatchObject({ state: "succeeded", summary: "MARK_SAID 1", check: { rounds: 2 } });
  expect(onBranch(fleet, repo, run, "told1")).toMatch(/^MARK_TASK.*MARK_SAID 0.*mark_broken/s);

  const next = await fleet.closed((await fleet.json(["continue", run.id, "MARK_NEXT"])).id);
  expect(onBranch(fleet, repo, next, "told2")).toMatch(/MARK_TASK.*MARK_NEXT/s);
});

test("a resume starts it again with the task and the end of its output", async () => {
  const text = 'if [ -e began ]; then printf %s "$0" > told; else touch began; echo MARK_SAID; sleep 100; fi';
  const fleet = await startFleet({ config: { agents: { mine: script(text) } } });
  const repo = fleet.repo();
  const id = await fleet.post({ agent: "mine", repo, prompt: "MARK_TASK" });
  await until("it has spoken", async () => (await fleet.logs(id)).includes("MARK_SAID"));
  await fleet.reboot();
  await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
  await fleet.ok(["resume", id]);
  expect(onBranch(fleet, repo, await fleet.closed(id), "told")).toMatch(/^MARK_TASK.*MARK_SAID/s);
});

test("agent ls and doctor say whether each agent is installed, and what it supports", async () => {
  const agents = {
    here: script("true"),
    gone: { harness: "command", command: ["no-such-agent", "{prompt}"] },
  };
  const fleet = await startFleet({ config: { agents } });
  const { stdout } = await fleet.ok(["agent", "ls"]);
  expect(stdout).toMatch(/^here +command +yes +.*files/m);
  expect(stdout).toMatch(/^gone +command +no /m);
  const { checks } = await fleet.json(["doctor"]);
  const checkOf = (name: string): object => checks.find((check) => check.name === name);
  expect(checkOf("agent here")).toMatchObject({ status: "ok", detail: expect.stringContaining("files") });
  expect(checkOf("agent gone")).toMatchObject({
    status: "warn",
    next_step: expect.stringContaining("agents.gone.command"),
  });
  expect(checkOf("codex")).toMatchObject({
    status: "ok",
    detail: expect.stringMatching(/supports send.*plan/),
  });
});
