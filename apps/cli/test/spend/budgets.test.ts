import { clearOfMidnight, REPLY_USD, settableClock, untilGone, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";

const DAY_MS = 86_400_000;
const permissions = "all";
const spend = (fleet, query = "") => fleet.get(`/api/v1/spend${query}`);

/** A script whose second reply waits for `release`. */
function heldScript(steps) {
  let release: (value?: unknown) => void;
  const heldUntil = new Promise((resolve) => {
    release = resolve;
  });
  const step = { text: "Working.", shell: "sleep 0.3" };
  return { release, steps: [step, { ...step, heldUntil }, ...Array(steps).fill(step), { text: "Done." }] };
}

test("a project's spent budget stops its agents and queues the next, until it is raised", async () => {
  await clearOfMidnight();
  const [idle, raised] = [heldScript(0), heldScript(2)];
  const { fleet, repo } = await withAgents({ scripts: { idle: idle.steps, raised: raised.steps } });
  await fleet.ok(["project", "add", "app", repo, "--max-usd-per-day", `${3 * REPLY_USD}`]);
  const unpriced = await fleet.expect(2, [
    "run",
    "--project",
    "app",
    "--agent",
    "codex",
    "--model",
    "mystery",
    "work",
  ]);
  expect(unpriced.stderr).toContain('"mystery" has no known price, so the daily budget cannot be enforced');
  const post = (script) => fleet.post({ repo, permissions, prompt: `SCRIPT:${script}` });
  const bystander = await post("idle");
  await fleet.when(bystander, "has spent", ({ cost_usd }) => cost_usd > 0);

  expect(await fleet.closed(await post("spend"))).toMatchObject({
    state: "failed",
    reason: "budget_exceeded",
  });
  expect(await fleet.closed(bystander)).toMatchObject({
    reason: "budget_exceeded",
    detail: expect.stringContaining('the project "app" has spent its daily budget'),
  });
  const waiting = await post("raised");
  expect((await fleet.closed(await fleet.sh("true", { project: "app" }))).state).toBe("succeeded");
  expect(await fleet.show(waiting)).toMatchObject({ state: "queued", waiting_for: "budget" });
  expect((await fleet.ok(["spend"])).stdout).toMatch(/project app: \$\S+ a day, spent/);

  // The second raise reaches a runner that started with less.
  const { cost_usd: before } = (await spend(fleet)).today;
  await fleet.ok(["project", "set", "app", "--max-usd-per-day", `${before + 2 * REPLY_USD}`]);
  await fleet.when(waiting, "has spent", ({ cost_usd }) => cost_usd > 0);
  await fleet.ok(["project", "set", "app", "--max-usd-per-day", "100"]);
  raised.release();
  expect((await fleet.closed(waiting)).state).toBe("succeeded");

  const report = await fleet.json(["spend"]);
  expect(report.today.cost_usd).toBeCloseTo(before + 5 * REPLY_USD, 6);
  expect(report.by_project).toEqual([{ project: "app", ...report.total, runs: 3 }]);
  expect(report.by_agent).toEqual([{ agent: "claude", ...report.total }]);
});

test("the fleet's budget holds with the daemon dead, is remembered, and begins afresh at midnight", async () => {
  await clearOfMidnight();
  const long = heldScript(40);
  const config = { max_usd_per_day: 3 * REPLY_USD };
  const { fleet, model } = await withAgents({ scripts: { long: long.steps }, config });
  const { id, pid } = await fleet.running(await fleet.post({ permissions, prompt: "SCRIPT:long" }));
  await fleet.ok(["queue", "pause"]);
  const next = await fleet.post({ permissions, prompt: "SCRIPT:hello" });
  await fleet.crash();
  long.release();
  await untilGone(pid);
  expect(model.requests.filter(({ isSideRequest }) => !isSideRequest).length).toBeLessThanOrEqual(4);

  const clock = settableClock(fleet);
  await fleet.start(clock.env);
  await fleet.ok(["queue", "resume"]);
  const stopped = await fleet.closed(id);
  expect(stopped.reason).toBe("budget_exceeded");
  expect(await fleet.show(next)).toMatchObject({ state: "queued", waiting_for: "budget" });
  const { today } = await spend(fleet);
  expect(today.cost_usd).toBe(stopped.cost_usd);

  clock.set(Date.parse(today.day) + DAY_MS);
  await fleet.running(next);
  expect((await spend(fleet, `?until=${today.day}`)).by_day[0].cost_usd).toBeGreaterThanOrEqual(
    stopped.cost_usd,
  );
  const weekAgo = () => new Date(Date.now() - 7 * DAY_MS).toISOString().slice(0, 10);
  const [earliest, { since }, latest] = [weekAgo(), await fleet.json(["spend", "--since", "7d"]), weekAgo()];
  expect([earliest, latest]).toContain(since);
  expect((await fleet.expect(2, ["spend", "--since", "2030-02-30"])).stderr).toContain(
    "must be a day such as",
  );
});
