import { expect, test } from "vitest";
import { Budgets } from "../../src/spend/budgets.ts";

const PROJECTS = [
  { name: "app", max_usd_per_day: 2 },
  { name: "lib", max_usd_per_day: null },
];
const aRun = (id, project, fields = {}) => ({
  id,
  project,
  command: null,
  state: "running",
  internal: { stop: null },
  ...fields,
});

/** The fleet may spend $10 a day. `spent` has today's spend by project, and can be changed. */
function budgetsOf(spent, runs = []) {
  const records = new Map(runs.map((run) => [run.id, run]));
  const fleet = {
    active: () => [...records.values()],
    update: async (id, change) => records.set(id, change(records.get(id)) ?? records.get(id)),
  };
  const projects = { all: () => PROJECTS, get: (wanted) => PROJECTS.find(({ name }) => name === wanted) };
  const ledger = {
    spent: (_day, project) =>
      project === null ? Object.values(spent).reduce((sum, usd) => sum + usd, 0) : spent[project],
    costOf: () => 0.25,
  };
  const stopped = () => fleet.active().flatMap(({ id, internal }) => (internal.stop ? id : []));
  return {
    budgets: new Budgets(
      { runs: "/runs" },
      { max_usd_per_day: 10 },
      console,
      fleet,
      projects,
      ledger,
      () => false,
    ),
    stopped,
    records,
  };
}

test.for([
  [{ app: 1.99, lib: 0 }, []],
  [{ app: 2, lib: 0 }, ["app"]],
  [{ app: 0, lib: 10 }, ["app", "lib", null]],
])("a spend of %j holds back and stops the agents of %j, and never a command", ([spent, owners]) => {
  const all = ["app", "lib", null];
  const runs = [
    ...all.map((project) => aRun(`of ${project}`, project)),
    aRun("command", "app", { command: ["true"] }),
    aRun("finishing", "app", { state: "finishing" }),
  ];
  const { budgets, stopped } = budgetsOf(spent, runs);
  budgets.enforce();
  expect(all.filter((project) => budgets.holdBack(project))).toEqual(owners);
  expect(stopped()).toEqual(owners.map((project) => `of ${project}`));
});

test("a run that is being cancelled keeps that reason", () => {
  const stop = { reason: "operator" };
  const { budgets, records } = budgetsOf({ app: 5 }, [aRun("a", "app", { internal: { stop } })]);
  budgets.enforce();
  expect(records.get("a").internal.stop).toBe(stop);
});

test("a run may spend what it has spent plus what is left of its tightest budget", () => {
  const { budgets } = budgetsOf({ app: 0.5, lib: 8.5 });
  expect(budgets.allowanceFor(aRun("a", "app"))).toMatchObject({ untilUsd: 1.25, perDayUsd: 2 });
  expect(budgets.allowanceFor(aRun("c", "app", { command: ["true"] }))).toBeNull();
});

test("a change is announced once when a budget runs out, and once when it has money again", () => {
  const spent = { app: 0 };
  const { budgets } = budgetsOf(spent);
  const announcedAt = [];
  budgets.changed.add(() => announcedAt.push(spent.app));
  for (const usd of [1, 2, 3, 0]) {
    spent.app = usd;
    budgets.enforce();
  }
  expect(announcedAt).toEqual([2, 0]);
});
