import fs from "node:fs";
import { requestStop } from "@warden/run-folder";
import { expect, test } from "vitest";
import { startStandIn } from "../support/agents.ts";
import { shell, startRunner } from "../support/runner.ts";

const ESCAPEE = `"${process.execPath}" -e 'child_process.spawn("sleep", ["600"], { detached: true, stdio: "inherit" }).unref()'`;

test("kills what the work left in a session of its own", async () => {
  expect((await startRunner(shell(ESCAPEE)).ended()).outcome).toEqual({ failure: null, exitCode: 0 });
});

test("a timeout ends work that ignores TERM", async () => {
  const run = startRunner(shell("trap '' TERM HUP; sleep 600"), { timeoutMs: 1000 });
  expect((await run.ended()).outcome.failure).toEqual({
    reason: "timed_out",
    detail: "it was stopped at its time limit, after 1s",
  });
});

test("a timeout beyond 2^31 ms does not fire at once", async () => {
  const run = startRunner(shell("sleep 0.2"), { timeoutMs: 2 ** 31 + 1 });
  expect((await run.ended()).outcome.failure).toBeNull();
});

test("a cancel lets the work tidy up, and is recorded", async () => {
  const run = startRunner(shell("trap 'echo tidy; exit 7' TERM; touch ready; while :; do sleep 0.05; done"));
  await run.created("ready");
  requestStop(run.folder, "ann");
  await run.signalAll("SIGTERM");
  expect((await run.ended()).outcome).toMatchObject({ failure: { reason: "operator" }, exitCode: 7 });
  expect(run.output()).toContain("tidy");
});

test("a shutdown leaves no outcome and no exit status, but the last cost", async () => {
  const run = startStandIn(`
    process.on("SIGTERM", () => { say(result({ total_cost_usd: 2 })); process.exit(0); });
    say(init); stayAlive();`);
  await run.when("it works", ({ sessionId }) => sessionId);
  await run.signalAll("SIGTERM");
  run.closePane();
  expect(await run.ended()).toMatchObject({ outcome: null, costUsd: 2 });
  expect(fs.existsSync(run.folder.exit)).toBe(false);
});

test("a hang-up kills everything and leaves no outcome", async () => {
  const run = startRunner(shell(`trap '' TERM HUP; ${ESCAPEE}; touch ready; sleep 600`));
  await run.created("ready");
  process.kill(await run.runnerPid(), "SIGHUP");
  expect((await run.ended()).outcome).toBeNull();
});
