import { expect, test } from "vitest";
import { decide } from "../../../src/execution/supervision/decide.ts";

const NOW = Date.parse("2030-01-01T12:00:00Z");
const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();
const context = { now: new Date(NOW), bootId: "boot", maxLogBytes: 100 };
const start = { process: { bootId: "boot", pid: 7, startTime: "1" }, at: null };

const seat = (internal) => ({
  ...{ id: "run", state: "running", state_since: ago(100), attempt: 6, command: ["true"], denials: [] },
  ...{ keep_alive: true, max_restarts: 5, cost_usd: null },
  internal: {
    stop: null,
    ending: null,
    launchError: null,
    bootId: "boot",
    earlier: { ms: 0 },
    history: [],
    ...internal,
  },
});
const seen = (attemptStatus) => ({
  attemptStatus,
  runner: null,
  outputBytes: 0,
  launches: { count: 1, lastAt: 0 },
});
const crash = {
  kind: "gone",
  start,
  exit: { code: 1, at: new Date(NOW) },
  stoppedBy: null,
  leftovers: false,
};

test("restarts are counted afresh after a stable stretch", () => {
  const after = (seconds) =>
    decide(seat({ restarts: 5, attemptStartedAt: ago(seconds) }), seen(crash), context).next;
  expect(after(59).internal.ending).toMatchObject({ state: "failed", reason: "crash_loop" });
  expect(after(60)).toMatchObject({ state: "starting", attempt: 7, internal: { restarts: 1 } });
});

test("a seat is not restarted beside its leftovers", () => {
  expect(decide(seat({ restarts: 0 }), seen({ ...crash, leftovers: true }), context)).toEqual({
    kind: "stop",
    actor: null,
  });
});

test("nothing is done on a failed look, even to a run that is to be stopped", () => {
  const unknown = { kind: "unknown", cause: "EIO" };
  for (const stop of [null, { actor: "someone" }])
    expect(decide(seat({ stop }), seen(unknown), context)).toEqual(unknown);
});

test("a plain command's exit status from an earlier boot does not vouch for its output", () => {
  const done = seen({ ...crash, exit: { ...crash.exit, code: 0 } });
  const after = (bootId: string) => decide({ ...seat({ bootId }), warnings: [] }, done, context).next;
  expect(after("boot").warnings).toEqual([]);
  expect(after("earlier").warnings).toEqual([expect.stringContaining("the end may be missing")]);
});

test("a failed sync fails a run that had succeeded, or that was told to finish", () => {
  const lost = { ...seen({ ...crash, exit: { ...crash.exit, code: 0 } }), outputFault: "output_lost" };
  for (const stop of [null, { state: "succeeded", at: ago(1) }])
    expect(decide(seat({ stop }), lost, context).next.internal.ending.reason).toBe("output_lost");
});
