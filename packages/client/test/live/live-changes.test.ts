import { WardenError } from "@warden/base";
import { expect, onTestFinished, test, vi } from "vitest";
import { LiveChanges } from "../../src/live/live-changes.ts";

test("the changes are listed again only for news of a branch, at a bounded rate, and while someone looks", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const call = vi.fn(async () => ({
    changes: [{ id: "a", state: "working", runs: ["a"] }],
    next_cursor: null,
  }));
  let runs = [{ id: "a", change_id: "a", state: "running" }];
  const live = new LiveChanges({ call }, { getSnapshot: () => ({ fleet: { runs }, problem: null }) });
  async function listingsIn(seconds, alter = (run) => run) {
    call.mockClear();
    for (let tick = 0; tick < seconds * 10; tick++) {
      runs = runs.map(alter);
      await vi.advanceTimersByTimeAsync(100);
    }
    return call.mock.calls.length;
  }

  const leave = live.subscribe(() => {});
  await listingsIn(1);
  expect(await listingsIn(10, (run) => ({ ...run, cost_usd: Math.random() }))).toBe(0);
  expect(await listingsIn(10)).toBe(1);
  const endTurn = (run) => ({ ...run, interactive: true, activity: "idle", activity_since: "then" });
  expect(await listingsIn(2, endTurn)).toBe(1);
  expect(await listingsIn(5, (run) => ({ ...run, state: "succeeded" }))).toBe(5);

  call.mockRejectedValueOnce(new WardenError("git_failed", "no", "wait"));
  live.refresh();
  await listingsIn(0.1);
  expect(live.getSnapshot()).toMatchObject({ changes: [{ id: "a" }], error: { message: "no" } });
  await listingsIn(2);
  expect(live.getSnapshot().error).toBeNull();
  leave();
  expect(await listingsIn(30)).toBe(0);
});
