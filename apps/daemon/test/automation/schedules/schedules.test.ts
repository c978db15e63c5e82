import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "@warden/store";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { loadSchedules } from "../../../src/automation/schedules/load.ts";
import { Fleet } from "../../../src/runs/fleet.ts";
import { enter } from "../../../src/runs/transitions.ts";

/** One schedule on a real store, with a clock that moves only when told to. Its runs stay queued. */
async function scheduled(start, settings) {
  const dataDir = locateDataDir(scratchDir());
  const store = await openStore({ dataDir });
  onTestFinished(() => store.close());
  const fleet = await Fleet.load(store);
  const fired = [];
  let now = Date.parse(start);
  const dispatcher = {
    plan: async () => [{ agent: { name: "shell" }, place: { cwd: "/" }, work: {} }],
    async dispatch({ firing }) {
      const id = `r${fired.push(new Date(firing.tick).toISOString().replace(":00.000", ""))}`;
      const internal = { rev: 1, position: id, history: [], firing };
      const run = enter({ id, name: null, tags: [], project: null, ended_at: null, internal }, "queued", {
        time: start,
      });
      await fleet.add([run]);
      return [run];
    },
  };
  const load = () => loadSchedules({ dataDir, log: { warn() {} } }, { store, fleet, dispatcher }, () => now);
  let schedules = await load();
  await schedules.add({ name: "s", tz: "UTC", overlap: "allow", catch_up: false, run: {}, ...settings });

  async function at(time) {
    now = new Date(time).getTime();
    await schedules.loop.look();
    return schedules.get("s");
  }
  async function restartAt(time) {
    now = Date.parse(time);
    schedules = await load();
    return at(time);
  }
  async function pass(hours) {
    for (let left = hours * 4; left > 0; left--) await at(now + 15 * 60_000);
  }
  return { at, restartAt, pass, fired, fleet, store, schedules };
}

// Berlin's clocks go from 02:00 to 03:00 on 31 March 2030, and from 03:00 to 02:00 on 27 October, both at 01:00 UTC.
test.each([
  [
    "a time that is left out fires once, at the change",
    "30 2 * * *",
    "2030-03-30",
    49,
    ["03-30T01:30", "03-31T01:00", "04-01T00:30"],
  ],
  [
    "a time that comes twice fires once",
    "30 2 * * *",
    "2030-10-26",
    50,
    ["10-26T00:30", "10-27T00:30", "10-28T01:30"],
  ],
  [
    "hourly stays hourly in spring",
    "0 * * * *",
    "2030-03-31",
    3,
    ["03-31T01:00", "03-31T02:00", "03-31T03:00"],
  ],
  [
    "hourly stays hourly in autumn",
    "0 * * * *",
    "2030-10-27",
    3,
    ["10-27T01:00", "10-27T02:00", "10-27T03:00"],
  ],
])("daylight saving: %s", async (_, cron, day, hours, ticks) => {
  const { pass, fired } = await scheduled(day, { cron, tz: "Europe/Berlin" });
  await pass(hours);
  expect(fired).toEqual(ticks.map((tick) => `2030-${tick}Z`));
});

test("a clock that goes back repeats no tick, and one that was far ahead is not waited for", async () => {
  const { at, fired } = await scheduled("2030-01-01T11:30Z", { cron: "0 * * * *" });
  for (const time of ["12:00", "11:59", "12:00"]) await at(`2030-01-01T${time}Z`);
  await at("2040-01-01T00:00Z");
  expect((await at("2030-01-01T11:59Z")).next_at).toBe("2030-01-01T12:00:00.000Z");
  for (const time of ["12:00", "13:00"]) await at(`2030-01-01T${time}Z`);
  expect(fired).toEqual(["2030-01-01T12:00Z", "2040-01-01T00:00Z", "2030-01-01T13:00Z"]);
});

test("a crash between a run's record and the schedule's repeats no tick", async () => {
  const { at, restartAt, fired, store } = await scheduled("2030-01-01T11:30Z", {
    cron: "0 * * * *",
    catch_up: true,
  });
  const before = (await store.documents("schedules").list())[0];
  await at("2030-01-01T12:00Z");
  await store.documents("schedules").put({ ...before, rev: 10 });
  expect(await restartAt("2030-01-01T12:00:05Z")).toMatchObject({ last: { run_id: "r1" }, skips: 0 });
  expect(fired).toHaveLength(1);
});

test("missed ticks are reported, or with catch-up make one run however many they are", async () => {
  const plain = await scheduled("2030-01-01", { at: "2030-01-01 09:00", tz: "Asia/Kolkata" });
  expect(await plain.restartAt("2030-01-01T03:30:01Z")).toMatchObject({
    next_at: null,
    last: { time: "2030-01-01T03:30:00.000Z", skipped: "it was missed while the daemon was not running" },
  });
  const asleep = await scheduled("2030-01-01", { cron: "0 3 * * *" });
  expect((await asleep.at("2030-01-01T08:00Z")).last.skipped).toContain("the machine slept");
  expect([...plain.fired, ...asleep.fired]).toEqual([]);

  const eager = await scheduled("2030-01-01", { cron: "* * * * 1 *", catch_up: true });
  await eager.restartAt("2030-12-01");
  expect(eager.fired).toEqual(["2030-01-31T23:59:59.000Z"]);
});

test("an active run makes ticks skip, which is told once; an interrupted run and a pause leave no debt", async () => {
  const settings = { cron: "0 * * * *", overlap: "skip", catch_up: true };
  const { at, pass, fired, fleet, schedules } = await scheduled("2030-01-01", settings);
  const told = [];
  schedules.stuck.add(({ skips, last }) => told.push([skips, last.skipped]));
  await pass(6);
  expect(told).toEqual([[3, "its run r1 was still queued"]]);

  await fleet.update("r1", (run) => enter(run, "interrupted", { time: "2030-01-01" }));
  expect(await at("2030-01-01T07:00Z")).toMatchObject({ skips: 0, last_run: { id: "r2" } });
  await schedules.setPaused("s", true);
  await pass(2);
  await schedules.setPaused("s", false);
  expect(await at("2030-01-01T09:30Z")).toMatchObject({ skips: 0, next_at: "2030-01-01T10:00:00.000Z" });
  expect(fired).toHaveLength(2);
});

// It is 21:30 on 30 March in Berlin, whose clocks go forward that night, and already the 31st in Tokyo.
test.each([
  [{ at: "23:00" }, "2030-03-30T22:00"],
  [{ at: "9:00" }, "2030-03-31T07:00"],
  [{ at: "21:30" }, "2030-03-31T19:30"],
  [{ at: "12am" }, "2030-03-30T23:00"],
  [{ at: "today 11:15 PM" }, "2030-03-30T22:15"],
  [{ at: " Tomorrow at 9am", tz: "Asia/Tokyo" }, "2030-04-01T00:00"],
  [{ at: "in 2h" }, "2030-03-30T22:30"],
  [{ at: "in 1 day 90 minutes" }, "2030-03-31T22:00"],
  [{ cron: "0/15 * * * *" }, "2030-03-30T20:45"],
  [{ cron: "5/20 * * * *" }, "2030-03-30T20:45"],
])("%j is read as people mean it", async (settings, next) => {
  const { schedules } = await scheduled("2030-03-30T20:30Z", { tz: "Europe/Berlin", ...settings });
  expect((await schedules.get("s")).next_at).toBe(`${next}:00.000Z`);
});

test.each([
  ...["24:00", "13pm", "9", "in 30", "in 2 months", "in 99999999d", "soon"].map((at) => [
    { at },
    "is not a time",
  ]),
  [{ at: "today 0:00" }, "in UTC is not in the future"],
  [{ cron: "0/0 * * * *" }, "is not valid"],
  [{ cron: "61 * * * *" }, "is not valid: Invalid value for minute: 61"],
  [{ cron: "2031-01-01T00:00" }, "needs 5 fields"],
  [{ cron: "0 0 30 2 *" }, "never comes due"],
  [{ cron: "* * * * *", tz: "Mars/Olympus" }, "no time zone"],
  [{ cron: "* * * * *", at: "2031-01-01 00:00" }, "either --cron or --at"],
  [{ at: "2031-02-30 10:00" }, "is not a time"],
  [{ at: "2030-01-01T00:30+01:00" }, "is not in the future"],
])("%j is refused", async (settings, complaint) => {
  await expect(scheduled("2030-01-01", settings)).rejects.toThrow(complaint);
});
