import { locateDataDir } from "@warden/base/data-dir";
import { signal, startFleet, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { Client, chipOf, LiveFleet, nodeTransport } from "../../src/index.ts";
import { CLOSED_KEPT, Roster } from "../../src/live/roster.ts";

function watch(target, timing) {
  const live = new LiveFleet(new Client(nodeTransport(target), "test"), timing);
  onTestFinished(live.subscribe(() => {}));
  return (what, holds) => until(what, () => holds(live.getSnapshot()) && live.getSnapshot());
}

test("it follows the fleet, keeps it while the daemon is frozen or gone, and catches up", async () => {
  const fleet = await startFleet();
  const when = watch({ kind: "socket", dataDir: locateDataDir(fleet.data) }, { pulseMs: 500 });
  const id = await fleet.sh("until [ -e go ]; do sleep 0.1; done");
  await when("it runs", (state) => state.fleet?.runs[0]?.state === "running");

  signal(fleet.daemon.pid, "SIGSTOP");
  const frozen = await when("silence is noticed", ({ connection }) => connection === "unreachable");
  expect(frozen.fleet.runs).toMatchObject([{ id, state: "running" }]);
  expect(frozen.staleSince).toBeLessThan(Date.now());
  expect(chipOf(frozen).text).toBe("unreachable ✗");

  await fleet.crash();
  fleet.touch("go");
  await fleet.start();
  const back = await when(
    "it is over",
    (state) => state.connection === "live" && state.fleet.counts.closed === 1,
  );
  expect(back).toMatchObject({
    staleSince: null,
    problem: null,
    fleet: { runs: [{ id, state: "succeeded" }] },
  });

  const stranger = watch({ kind: "url", url: new URL(fleet.daemon.url), token: "wrong" });
  expect(
    (await stranger("it is refused", ({ connection }) => connection === "unauthorised")).fleet,
  ).toBeNull();
});

const at = (second) => new Date(second * 1000).toISOString();
const open = (id, second, more) => ({
  id,
  state: "running",
  created_at: at(second),
  ended_at: null,
  ...more,
});
const closed = (id, second) => open(id, 0, { state: "succeeded", ended_at: at(second) });

test("those who need the operator come first, then the active, the queued and the closed", () => {
  const runs = [
    open("asks", 1, { activity: "needs_input" }),
    open("old", 2),
    open("new", 3),
    open("waits", 4, { state: "queued" }),
    open("ended meanwhile", 5),
  ];
  const roster = new Roster(runs, { runs: [closed("ended meanwhile", 9)], total: 1 });
  roster.update(runs[4]);
  roster.update(closed("never seen open", 10));
  expect(roster.view().runs.map(({ id }) => id)).toEqual([
    "asks",
    "new",
    "old",
    "waits",
    "never seen open",
    "ended meanwhile",
  ]);
  expect(roster.view().counts).toEqual({ needOperator: 1, active: 2, queued: 1, closed: 2 });
});

test("only the latest closed runs are kept, and each is counted once", () => {
  const runs = Array.from({ length: CLOSED_KEPT }, (_, n) => closed(`run ${n}`, 100 + n));
  const roster = new Roster([], { runs, total: 500 });
  for (const run of [closed("long ago", 1), closed("now", 999), closed("now", 999)]) roster.update(run);
  expect(roster.view().runs).toHaveLength(CLOSED_KEPT);
  expect(roster.view().runs[0].id).toBe("now");
  expect(roster.view().counts.closed).toBe(501);
});
