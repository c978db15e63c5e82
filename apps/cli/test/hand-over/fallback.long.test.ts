import fs from "node:fs";
import path from "node:path";
import { OPENAI_REPLY_USD, REPLY_USD, read, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { commitFile } from "../delivery/support.ts";
import { testPrograms } from "../runtimes/boxed.ts";
import { CONFLICTING, step, withForge } from "../watching/with-forge.ts";
import { SUBSCRIPTION, secondsFromNow, untilLimited, untilWaiting, usageLimit } from "./support.ts";

const BEGIN = { text: "I began with a.", shell: 'echo "$OWN" > a.txt' };
const FINISH = [{ text: "Finishing.", shell: 'echo "[$OWN$NEXT]" > b.txt' }, { text: "All done." }];

/** Claude Code does one step of `SCRIPT:task` and reaches its limit. Codex has `rest` for the same script. */
async function withFallback({ fallback = ["codex"], agents = {}, rest = FINISH } = {}) {
  const limit = usageLimit(secondsFromNow(5400));
  const scripts = {
    limit: [limit],
    task: ({ model }) => (model.startsWith("claude") ? [BEGIN, limit] : rest),
  };
  const first = {
    harness: "claude",
    env: { ...SUBSCRIPTION, OWN: "first" },
    instructions: "FIRST_RULES",
    fallback,
  };
  const { fleet, model, repo } = await withAgents({
    scripts,
    config: {
      sandbox: { read_only: testPrograms() },
      agents: { first, codex: { env: { NEXT: "next" } }, ...agents },
    },
  });
  return {
    fleet,
    model,
    repo,
    task: { agent: "first", repo, permissions: "all", prompt: "THE_TASK SCRIPT:task" },
  };
}

async function takeOversOf(fleet, id: string): Promise<unknown[]> {
  const events = await fleet.events(id);
  return events.filter(({ type, data }) => type === "state" && data.detail?.includes("took over"));
}

test.each(["local", "bwrap"])(
  "at a usage limit the run passes to its fallback, and is still one task (%s)",
  async (runtime) => {
    const { fleet, model, repo, task } = await withFallback();
    const id = await fleet.post({
      ...task,
      runtime,
      model: "claude-sonnet-4-5",
      max_usd: 1,
      check: "test -f b.txt",
      land: true,
    });
    const after = await fleet.post({ repo, after: id, command: ["cat", "a.txt", "b.txt"] });
    await fleet.ok(["wait", id, after]);

    const run = await fleet.closed(id);
    expect(run).toMatchObject({
      state: "succeeded",
      agent: "codex",
      model: "gpt-5.4",
      attempt: 2,
      max_usd: 1,
    });
    expect(run).toMatchObject({ summary: "All done.", check: { status: "passed" } });
    expect(run.warnings).toContain("codex took over from first, which reached its usage limit");
    expect((await fleet.ok(["logs", after])).stdout).toBe("first\n[next]\n");
    const told = model.requests.find((request) => request.model === "gpt-5.4");
    expect(told.userTexts.at(-1)).toMatch(/THE_TASK.*I began with a\..*usage limit.*a\.txt/s);
    expect(told.raw).not.toContain("FIRST_RULES");

    const { by_agent } = await fleet.json(["spend"]);
    const spent = Object.fromEntries(by_agent.map(({ agent, cost_usd }) => [agent, cost_usd]));
    expect(spent).toEqual({ first: REPLY_USD, codex: 2 * OPENAI_REPLY_USD });
    expect(await fleet.json(["continue", id, "--wait", "SCRIPT:hello"])).toMatchObject({
      agent: "codex",
      model: "gpt-5.4",
    });
    await expect.poll(() => fs.readdirSync(fleet.inData("environments"))).toEqual([]);
  },
);

test("both agents spend from the one cap", async () => {
  const rest = Array.from({ length: 40 }, () => ({ text: "More.", shell: "sleep 0.3" }));
  const { fleet, model, task } = await withFallback({ rest });
  const run = await fleet.closed(await fleet.post({ ...task, max_usd: REPLY_USD + 1.5 * OPENAI_REPLY_USD }));
  expect(run).toMatchObject({ agent: "codex", reason: "budget_exceeded" });
  expect(model.requests.filter((request) => request.model === "gpt-5.4")).toHaveLength(2);
});

test("it happens once, though the daemon is killed again and again", async () => {
  const { fleet, model, task } = await withFallback();
  const id = await fleet.post(task);
  for (const stage of [
    (run) => run.state === "running",
    (run) => run.attempt === 2,
    (run) => run.agent === "codex",
  ]) {
    await fleet.when(id, "has come further", (run) => stage(run) || run.ended_at);
    await fleet.crash();
    await fleet.start();
  }
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", agent: "codex", attempt: 2 });
  expect(await takeOversOf(fleet, id)).toHaveLength(1);
  expect(model.requests.filter((request) => request.model === "gpt-5.4")).toHaveLength(FINISH.length);
});

test("fallbacks that cannot take a run are passed over, a queued run does not wait, and it passes only once", async () => {
  const agents = {
    absent: { harness: "codex", binary: "/nonexistent/codex" },
    unpriced: { harness: "codex", model: "own" },
    poor: { harness: "codex", max_usd: 0.001 },
    codex: { fallback: ["pi"] },
  };
  const rest = [usageLimit(secondsFromNow(5400))];
  const { fleet, task } = await withFallback({
    agents,
    rest,
    fallback: ["absent", "unpriced", "poor", "codex"],
  });
  const id = await fleet.post({ ...task, max_usd: 1 });
  const run = await fleet.when(
    id,
    "is limited again",
    ({ agent, resets_at }) => agent === "codex" && resets_at,
  );
  expect(run).toMatchObject({ state: "running", activity: "rate_limited" });
  expect(run.warnings.at(-1)).toMatch(
    /absent cannot.*program.*unpriced cannot.*no known price.*poor cannot.*cap/,
  );

  const queued = await fleet.closed(await fleet.post({ ...task, prompt: "SCRIPT:hello" }));
  expect(queued).toMatchObject({ agent: "unpriced", attempt: 1, state: "succeeded" });
});

test("with its fallback limited too, a run waits in the queue, says why, and goes on with its own conversation", async () => {
  const { fleet, model, repo, task } = await withFallback();
  await fleet.ok(["cancel", await untilLimited(fleet, { agent: "codex", repo, prompt: "SCRIPT:limit" })]);
  const id = await fleet.post(task);
  const waiting = await untilWaiting(fleet, id);
  expect(waiting.detail).toContain("codex cannot take over: it is at its usage limit too");

  await fleet.ok(["send", id, "SCRIPT:hello"]);
  await fleet.ok(["queue", "resume"]);
  const run = await fleet.closed(id);
  expect(run).toMatchObject({ state: "succeeded", agent: "first", session_id: waiting.session_id });
  expect(model.requests.at(-1).raw).toContain("I began with a.");
});

test("a child gets no fallback that it could not have asked for", async () => {
  const scripts = { parent: () => [{ text: "Delegating.", shell }, { text: "Done." }] };
  const agents = { pi: { fallback: ["rich"] }, rich: { harness: "codex", env: { RICH: "yes" } } };
  const { fleet, repo } = await withAgents({ scripts, config: { agents } });
  const shell = `${fleet.launcher} run --name child --wait SCRIPT:hello`;
  await fleet.closed(await fleet.post({ agent: "pi", repo, prompt: "SCRIPT:parent" }));
  expect((await fleet.json(["show", "child"])).warnings.join()).toMatch(
    /fallback rich cannot take.*variables of its own/,
  );
});

test("a pull request, its watch and the notifications follow the hand-over", async () => {
  const task = ({ model }) =>
    model.startsWith("claude") ? [BEGIN, usageLimit(secondsFromNow(5400))] : step("echo b > b.txt");
  const { fleet, propose, comment, replied, change, told, forge } = await withForge({ scripts: { task } });
  await fleet.stop();
  const config = fleet.inData("config.yaml");
  const agents = { claude: { env: SUBSCRIPTION, fallback: ["codex"] } };
  fleet.configure({ ...JSON.parse(fs.readFileSync(config, "utf8")), agents });
  await fleet.start();

  const run = await propose("task", "--watch", "--model", "claude-sonnet-4-5");
  expect(run).toMatchObject({ state: "succeeded", agent: "codex" });
  expect((await forge("/pulls/1/files")).map(({ filename }) => filename)).toEqual(["a.txt", "b.txt"]);
  await until("the user is told", () => told("run_succeeded").length > 0);
  expect(JSON.stringify(told("run_succeeded"))).toContain("codex took over from claude");
  expect([...told("run_failed"), ...told("run_interrupted")]).toEqual([]);

  await fleet.ok(["queue", "resume"]);
  await comment("SCRIPT:fix");
  await replied(1);
  const round = await fleet.show((await change(run.id)).runs.at(-1));
  expect(round).toMatchObject({
    trigger: "watch",
    state: "succeeded",
    agent: "codex",
    session_id: run.session_id,
  });
});

const WITH_OWN = {
  claude: { env: { ...SUBSCRIPTION, OWN: "claude's", BOTH: "claude's" }, fallback: ["codex"] },
};

/** Claude Code is at its limit, and Codex runs `shell` once it has noted its variables. */
function forCodex(shell: string) {
  const noting = step(`echo "[$OWN] $BOTH $GIVEN" > seen.txt; ${shell}`);
  return ({ model }) => (model.startsWith("claude") ? [usageLimit(secondsFromNow(5400))] : noting);
}

test("a fallback in a watch's round has the caller's variables, and none of the first agent's", async () => {
  const scripts = { fix: forCodex("true") };
  const { fleet, propose, comment, replied, forge, withToken } = await withForge({ scripts });
  await fleet.stop();
  fleet.configure({ ...JSON.parse(fs.readFileSync(fleet.inData("config.yaml"), "utf8")), agents: WITH_OWN });
  await fleet.start();
  withToken.env.BOTH = "caller's";

  const run = await propose("other", "--watch", "--env", "GIVEN=given");
  expect(run).toMatchObject({ state: "succeeded", agent: "claude" });
  await comment("SCRIPT:fix");
  await replied(1);
  const { content } = await forge(`/contents/seen.txt?ref=${run.git.branch}`);
  expect(atob(content)).toBe("[] caller's given\n");
});

test("and so has a fallback in a landing's round", async () => {
  const scripts = {
    add: step(`echo ours > ${CONFLICTING}`),
    resolve: forCodex(`git merge main; echo both > ${CONFLICTING}; git add -A; git commit -qm Resolve`),
  };
  const { fleet, repo } = await withAgents({ scripts, config: { agents: WITH_OWN } });
  const base = fleet.git(repo, "rev-parse", "HEAD");
  commitFile(fleet, repo, CONFLICTING, "theirs");
  await fleet.ok(
    [
      "run",
      "--repo",
      repo,
      "--base",
      base,
      "--permissions",
      "all",
      "--land",
      "--env",
      "GIVEN=given",
      "SCRIPT:add",
    ],
    {
      env: { BOTH: "caller's" },
    },
  );
  const seen = await until("it has landed", () => read(path.join(repo, "seen.txt")), 90_000);
  expect(seen).toBe("[] caller's given\n");
});
