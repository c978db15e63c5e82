import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "@warden/store";
import { scratchDir, until } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { Fleet } from "../../src/runs/fleet.ts";
import { enter } from "../../src/runs/transitions.ts";
import { Ledger } from "../../src/spend/ledger.ts";
import { spendReport } from "../../src/spend/report.ts";
import { sharesOf } from "../../src/spend/shares.ts";

const time = "2030-01-01T23:00:00.000Z";
const NO_LIMITS = { budgets: [], windows: [], usage_limits: [] };
const SPAN = { since: "2030-01-01", until: "2030-01-02" };

function agentRun(id, fields, costByDay?) {
  const internal = { rev: 1, position: id, history: [], costByDay };
  const run = { id, name: null, tags: [], project: null, agent: "claude", command: null, ended_at: null };
  return enter({ ...run, started_at: time, internal, ...fields }, "finishing", { time });
}

test("a run that spans midnight is split between its days, and an unknown cost is never 0", () => {
  const runs = [
    agentRun("a", { cost_usd: 3, project: "app" }, { "2030-01-01": 1, "2030-01-02": 3 }),
    agentRun("b", { cost_usd: null, agent: "codex" }),
    agentRun("queued", { cost_usd: null, started_at: null }),
    agentRun("shell", { cost_usd: null, command: ["true"] }),
  ];
  const report = spendReport(runs.flatMap(sharesOf), NO_LIMITS, SPAN);
  expect(report.by_day).toEqual([
    { day: "2030-01-01", cost_usd: 1, runs: 2, unknown_runs: 1 },
    { day: "2030-01-02", cost_usd: 2, runs: 0, unknown_runs: 0 },
  ]);
  expect(report.by_agent).toEqual([
    { agent: "claude", cost_usd: 3, runs: 1, unknown_runs: 0 },
    { agent: "codex", cost_usd: null, runs: 1, unknown_runs: 1 },
  ]);
  expect(spendReport(runs.flatMap(sharesOf), NO_LIMITS, { ...SPAN, project: "app" }).total.unknown_runs).toBe(
    0,
  );
});

test("what a run spent before its cost became unknown stays spent", () => {
  const shares = sharesOf(agentRun("a", { cost_usd: null }, { "2030-01-01": 2 }));
  expect(spendReport(shares, NO_LIMITS, SPAN).total).toEqual({ cost_usd: 2, runs: 1, unknown_runs: 1 });
});

test("each closed run counts once, and a restart reads only the latest of them", async () => {
  const dataDir = locateDataDir(scratchDir());
  const store = await openStore({ dataDir });
  onTestFinished(() => store.close());
  const fleet = await Fleet.load(store);
  const load = () => Ledger.load(dataDir, console, store, fleet);
  const ledger = await load();
  const close = ({ id }) => fleet.update(id, (run) => enter(run, "succeeded", { time }, { ended_at: time }));
  const runs = Array.from({ length: 630 }, (_, n) => agentRun(`r${n}`, { cost_usd: 0.1 }));
  await fleet.add(runs);
  await Promise.all(runs.slice(0, 600).map(close));
  const checkpoint = await until("the spend is saved", () => store.documents("settings").get("spend"));
  await Promise.all(runs.slice(600, 620).map(close));
  expect(ledger.spent("2030-01-01", null)).toBe(63);

  const scans = vi.spyOn(store, "listRuns");
  expect((await load()).spent("2030-01-01", null)).toBe(63);
  expect(scans).not.toHaveBeenCalled();

  const stale = { through: { ...checkpoint.value.through, seq: 1 }, shares: [] };
  await store.documents("settings").put({ ...checkpoint, rev: 100, value: stale });
  expect((await load()).spent("2030-01-01", null)).toBe(63);
});

test("a later attempt cannot take back what it spent by making its cost unknown", () => {
  const shares = sharesOf(agentRun("a", { cost_usd: 0.5 }, { "2030-01-01": 2 }));
  expect(spendReport(shares, NO_LIMITS, SPAN).total.cost_usd).toBe(2);
});
