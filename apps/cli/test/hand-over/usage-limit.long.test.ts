import { withAgents, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";
import { SUBSCRIPTION, secondsFromNow, untilLimited, untilWaiting, usageLimit } from "./support.ts";

test("queued runs of a limited agent wait without a slot, through a restart, until the operator tries", async () => {
  const reset = secondsFromNow(5400);
  const { fleet, repo } = await withAgents({
    scripts: { limit: [usageLimit(reset)] },
    config: { max_concurrent: 2 },
  });
  const limited = await untilLimited(fleet, { agent: "codex", repo, prompt: "SCRIPT:limit" });
  const queued = await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:hello" });
  expect((await fleet.closed(await fleet.post({ agent: "pi", repo, prompt: "SCRIPT:hello" }))).state).toBe(
    "succeeded",
  );

  await fleet.ok(["cancel", limited]);
  await fleet.stop();
  await fleet.start();
  expect((await untilWaiting(fleet, queued)).resets_at).toBe(new Date(reset * 1000).toISOString());
  expect((await fleet.ok(["ls"])).stdout).toMatch(/queued \(usage_limit\).*goes on in 1h\d+m/);
  expect((await fleet.ok(["show", queued])).stdout).toContain("codex is at its usage limit");
  expect((await fleet.ok(["spend"])).stdout).toMatch(/codex: at its usage limit, which resets in 1h\d+m/);

  await fleet.ok(["queue", "resume"]);
  expect((await fleet.closed(queued)).state).toBe("succeeded");
});

test.each(["claude", "pi"])("the wait ends as soon as a run of %s is served again", async (agent) => {
  const { fleet, repo } = await withAgents({ scripts: { limit: [usageLimit(secondsFromNow(5400))] } });
  const limited = await untilLimited(fleet, {
    agent,
    repo,
    env: agent === "claude" ? SUBSCRIPTION : {},
    prompt: "SCRIPT:limit",
  });
  const queued = await fleet.post({ agent, repo, prompt: "SCRIPT:hello" });
  await untilWaiting(fleet, queued);
  await fleet.ok(["send", limited, "SCRIPT:hello"]);
  expect((await fleet.closed(queued)).state).toBe("succeeded");
});

test("the wait ends at the reset", async () => {
  const scripts = { limit: [] };
  const { fleet, repo } = await withAgents({ scripts });
  const reset = secondsFromNow(15);
  scripts.limit.push(usageLimit(reset));
  await fleet.ok(["cancel", await untilLimited(fleet, { agent: "codex", repo, prompt: "SCRIPT:limit" })]);
  const run = await fleet.closed(await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:hello" }));
  expect(run.state).toBe("succeeded");
  expect(Date.parse(run.started_at)).toBeGreaterThan(reset * 1000);
});

test("a limit with no reset time holds runs for a quarter of an hour, and a passing 429 holds none", async () => {
  const { fleet, repo } = await withAgents({
    scripts: { vague: [{ status: 429, errorType: "usage_limit_reached" }] },
  });
  for (const [agent, env] of Object.entries({ claude: SUBSCRIPTION, pi: {}, codex: {} }))
    expect((await fleet.closed(await fleet.post({ agent, repo, env, prompt: "SCRIPT:e429" }))).reason).toBe(
      "provider_error",
    );
  expect((await fleet.json(["spend"])).usage_limits).toEqual([]);

  await fleet.closed(await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:vague" }));
  const waiting = await untilWaiting(
    fleet,
    await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:hello" }),
  );
  expect(waiting.detail).toContain("no known reset time");
  expect(Math.round((Date.parse(waiting.resets_at) - Date.now()) / 300_000)).toBe(3);
});

test.each(["claude", "codex", "pi"])(
  "a limit that %s reaches in a terminal holds its queued runs too",
  async (agent) => {
    const limit = usageLimit(secondsFromNow(5400));
    const { fleet, repo } = await withTerminals({ scripts: { limit: [limit] }, aside: () => limit });
    const env = agent === "claude" ? SUBSCRIPTION : {};
    const limited = await untilLimited(fleet, {
      agent,
      repo,
      env,
      interactive: true,
      prompt: "SCRIPT:limit",
    });
    const queued = await fleet.post({ agent, repo, prompt: "SCRIPT:hello" });
    await fleet.ok(["cancel", limited]);
    expect((await fleet.show(queued)).waiting_for).toBe("usage_limit");
  },
);
