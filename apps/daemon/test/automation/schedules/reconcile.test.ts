import { expect, test } from "vitest";
import { reconcile } from "../../../src/automation/schedules/reconcile.ts";

const HOUR = 3_600_000;
const TICK = Date.parse("2030-01-01T12:00Z");

function actionsFor({ internal = {}, ...fields } = {}, facts = {}) {
  const record = {
    ...{
      name: "s",
      at: null,
      paused: false,
      overlap: "skip",
      catch_up: false,
      skips: 0,
      last: null,
      ...fields,
    },
    internal: { id: "id", through: TICK - HOUR, runs: 4, lastRunId: "r4", ...internal },
  };
  const usual = { latest: null, due: { tick: TICK, hasFired: false }, active: null };
  return reconcile(record, { ...usual, now: TICK + 5, awakeSince: 0, refusals: new Map(), ...facts });
}

const ACTIVE = { active: { id: "r4", state: "running" } };
const START = { kind: "start", owner: "id", step: `${TICK}`, tick: TICK, number: 5 };

test.each([
  ["it is due", {}, {}],
  ["it may overlap its last run", { overlap: "allow" }, ACTIVE],
  ["it catches up", { catch_up: true }, { now: TICK + HOUR, awakeSince: TICK + HOUR }],
])("a tick starts a run, and saves nothing yet, if %s", (_, fields, facts) => {
  expect(actionsFor(fields, facts)).toEqual([START]);
});

test.each([
  [{ awakeSince: TICK + 1 }, "it was missed while the daemon was not running"],
  [{ now: TICK + 60_001 }, "it was missed: the machine slept, or its clock jumped"],
  [ACTIVE, "its run r4 was still running"],
  [{ refusals: new Map([[START.step, "no such agent"]]) }, "its dispatch was refused: no such agent"],
])("a tick is skipped with its reason (%#)", (facts, skipped) => {
  const last = { time: "2030-01-01T12:00:00.000Z", run_id: null, skipped };
  expect(actionsFor({}, facts)[0]).toMatchObject({
    kind: "save",
    record: { last, skips: 1, internal: { through: TICK, runs: 4 } },
  });
});

test("the first three skips are logged, and only the third is notified", () => {
  const kindsAfter = (skips: number): string =>
    actionsFor({ skips }, ACTIVE)
      .map(({ kind }) => kind)
      .join(" ");
  expect([1, 2, 3].map(kindsAfter)).toEqual(["save logSkip", "save logSkip notifyStuck", "save"]);
});

test("a run that the record has not heard of is written down, and the next one counts on from it", () => {
  const latest = { id: "r5", number: 5, tick: TICK };
  expect(actionsFor({ skips: 2 }, { latest, due: null })).toMatchObject([
    { kind: "save", record: { skips: 0, last: { run_id: "r5" }, internal: { through: TICK, runs: 5 } } },
  ]);
  expect(actionsFor({}, { latest: { ...latest, tick: TICK - HOUR } })).toEqual([{ ...START, number: 6 }]);
});

test("a tick that had its run before the clock went back is passed over", () => {
  expect(actionsFor({}, { due: { tick: TICK, hasFired: true } })).toMatchObject([
    { kind: "save", record: { skips: 0, last: null, internal: { through: TICK } } },
  ]);
});

test("nothing is done while it is paused or nothing is due, unless the clock was far ahead", () => {
  const [now, due] = [TICK, null];
  expect(actionsFor({ paused: true })).toEqual([]);
  expect(actionsFor({ internal: { through: now + 3 * HOUR } }, { now, due })).toEqual([]);
  expect(actionsFor({ internal: { through: now + 4 * HOUR } }, { now, due })).toMatchObject([
    { kind: "save", record: { internal: { through: now } } },
  ]);
});
