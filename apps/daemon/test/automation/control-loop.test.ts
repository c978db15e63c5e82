import { createLocks, Listeners } from "@warden/async";
import { badInput } from "@warden/base";
import { until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { ControlLoop } from "../../src/automation/control-loop.ts";

/** A controller of the records `a` and `b`. Each wants one run, and notes why it was refused. */
function looping({ dispatch = async (_request) => {}, ...overrides } = {}) {
  const [requests, applied, warnings] = [[], [], []];
  const controller = {
    name: "test",
    records: { changed: new Listeners(), all: () => ["a", "b"], get: (key) => key, withLock: createLocks() },
    keyOf: (record) => record,
    dueAt: async () => 0,
    observe: async () => ({}),
    reconcile: (owner, { refusals }) =>
      refusals.size > 0
        ? [{ kind: "note", text: refusals.get("one") }]
        : [{ kind: "start", owner, step: "one" }],
    start: (_record, _start, dispatch) => dispatch({ specs: [] }),
    apply: async ({ text }) => void applied.push(text),
    ...overrides,
  };
  const dispatcher = { dispatch: (request) => requests.push(request) && dispatch(request) };
  const log = { warn: (fields) => void warnings.push(fields.test) };
  const loop = new ControlLoop(controller, { dispatcher, log, now: Date.now });
  onTestFinished(() => loop.stop());
  return { loop, requests, applied, warnings };
}

test("a step is started once in a turn, under the key of its owner and step", async () => {
  const { loop, requests } = looping();
  await loop.look();
  expect(requests).toEqual([
    { specs: [], owner: "test:a", idempotencyKey: "one" },
    { specs: [], owner: "test:b", idempotencyKey: "one" },
  ]);
});

test("a refusal comes back as a fact", async () => {
  const { loop, applied } = looping({ dispatch: () => Promise.reject(badInput("it is wrong", "mend it")) });
  await loop.look();
  expect(applied).toEqual(["it is wrong; mend it", "it is wrong; mend it"]);
});

test.each(["dueAt", "observe"])(
  "when %s fails, nothing is done for that record, and the others go on",
  async (name) => {
    const { loop, requests, applied, warnings } = looping({
      [name]: async (record) => (record === "a" ? Promise.reject(new Error("no answer")) : 0),
    });
    await loop.look();
    expect([requests.map(({ owner }) => owner), applied, warnings]).toEqual([["test:b"], [], ["a"]]);
  },
);

test("it keeps its own clock, and a slow record neither holds up another nor gets a second turn", async () => {
  const dueAt = Date.now() + 50;
  const { loop, requests } = looping({
    dueAt: async (record) => (record === "a" ? 0 : dueAt),
    dispatch: async ({ owner }) => owner === "test:a" && new Promise(() => {}),
  });
  loop.start();
  await until("the second is started", () => requests.length > 1);
  expect(Date.now()).toBeGreaterThanOrEqual(dueAt);
  expect(requests.map(({ owner }) => owner)).toEqual(["test:a", "test:b"]);
});
