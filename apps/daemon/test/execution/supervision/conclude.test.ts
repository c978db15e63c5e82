import { expect, test } from "vitest";
import { conclude } from "../../../src/execution/supervision/conclude.ts";

const NOW = Date.parse("2030-01-01T12:00:00Z");
const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();
const CONTEXT = { now: new Date(NOW), bootId: "boot", maxLogBytes: 100 };
const CANCEL = { state: "cancelled", reason: "operator", detail: "cancelled by me", actor: "me" };

/** Concludes a command that began 30 seconds ago, and exited 5 seconds ago unless `code` is null. */
function concluded(code, { run = {}, internal = {}, gone = {}, seen = {} } = {}) {
  const record = {
    ...{ id: "run", state: "running", state_since: ago(30), attempt: 1, command: ["true"] },
    ...{ denials: [], warnings: [], keep_alive: false, cost_usd: null, ...run },
    internal: {
      ...{ stop: null, ending: null, launchError: null, bootId: "boot", restarts: 0, history: [] },
      ...{ attemptStartedAt: ago(30), earlier: { ms: 1000 }, ...internal },
    },
  };
  const exit = code === null ? null : { code, at: new Date(ago(5)) };
  const status = { kind: "gone", start: { at: null }, exit, stoppedBy: null, ...gone };
  return conclude(record, status, { runner: null, outputBytes: 0, outputFault: null, ...seen }, CONTEXT);
}

test.for([
  ["exit code 0", 0, {}, { state: "succeeded", reason: null, at: ago(5) }],
  ["a signal", 137, {}, { reason: "exit_code", detail: "exited with code 137 (as after SIGKILL)" }],
  ["too much output", 0, { seen: { outputBytes: 101 } }, { reason: "output_limit" }],
  [
    "a launch that failed",
    null,
    { gone: { start: null }, internal: { launchError: "no" } },
    { reason: "spawn_failed" },
  ],
  ["a runner that broke", 1, { seen: { runner: { status: null } } }, { reason: "harness_error" }],
  ["a cancel before the exit", 0, { internal: { stop: { ...CANCEL, at: ago(6) } } }, CANCEL],
  ["a cancel after the exit", 0, { internal: { stop: { ...CANCEL, at: ago(4) } } }, { state: "succeeded" }],
  ["a stop that the store never took", 143, { gone: { stoppedBy: "me" } }, CANCEL],
  [
    "a crash with no restart left",
    1,
    { run: { keep_alive: true, max_restarts: 0 } },
    { reason: "crash_loop" },
  ],
])("%s decides how the run ends", ([, code, circumstances, ending]) => {
  expect(concluded(code, circumstances)).toMatchObject({ state: "finishing", internal: { ending } });
});

test.for([
  ["boot", "left no exit status"],
  ["earlier", "the machine restarted"],
])(
  "a run of the boot %s that left no exit status is interrupted, and told how to go on",
  ([bootId, cause]) => {
    const { state, detail } = concluded(null, { internal: { bootId } });
    expect([state, detail]).toEqual(["interrupted", expect.stringMatching(`${cause}.*warden resume run`)]);
  },
);

test("the wait before a restart doubles, up to a minute", () => {
  const run = { keep_alive: true, max_restarts: 100 };
  const waitAfter = (restarts) =>
    Date.parse(concluded(1, { run, internal: { restarts } }).internal.notBefore) - NOW;
  expect([0, 1, 2, 50].map(waitAfter)).toEqual([1000, 2000, 4000, 60_000]);
});

test("a run that is kept alive is not restarted after a limit, or once it has been cancelled", () => {
  const run = { keep_alive: true, max_restarts: 5 };
  const outcome = { exitCode: 143, failure: { reason: "timed_out", detail: "too long" } };
  expect(
    concluded(0, { run, seen: { runner: { status: { denials: [], outcome } } } }).internal.ending.reason,
  ).toBe("timed_out");
  const stop = { ...CANCEL, at: ago(4) };
  expect(concluded(1, { run, internal: { stop } }).internal.ending).toMatchObject(CANCEL);
});

test("an attempt's time is added to that of the earlier ones, by the runner's count if it has one", () => {
  expect(concluded(0).internal.earlier.ms).toBe(26_000);
  expect(
    concluded(0, { seen: { runner: { status: { denials: [], ranMs: 7000 } } } }).internal.earlier.ms,
  ).toBe(8000);
});
