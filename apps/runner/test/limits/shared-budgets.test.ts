import fs from "node:fs";
import { attemptFolder, runFolder, writeSharedBudgets } from "@warden/run-folder";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { sharedBudgetFailure } from "../../src/limits/shared-budgets.ts";

const [FIRST, SECOND] = ["2030-01-01", "2030-01-02"];
const STATUS = {
  activity: "working",
  question: null,
  sessionId: null,
  model: null,
  summary: null,
  denials: [],
  outcome: null,
};

test.for([
  [FIRST, { [FIRST]: 1.4 }, { [FIRST]: 2.5 }, false],
  [FIRST, { [FIRST]: 1.5 }, { [FIRST]: 2.5 }, true],
  [SECOND, { [FIRST]: 1.5, [SECOND]: 4.5 }, { [FIRST]: 9 }, false],
  [SECOND, { [FIRST]: 1.5, [SECOND]: 4.5 }, { [SECOND]: 4 }, true],
])(
  "on %s, with its own costs at %j and another's at %j, the budget is spent: %s",
  ([today, own, others, isSpent]) => {
    const runs = scratchDir();
    const [folder, other, unborn] = ["own", "other", "unborn"].map((id) =>
      attemptFolder(runFolder(runs, id), 1),
    );
    fs.mkdirSync(other.dir, { recursive: true });
    fs.writeFileSync(other.status, JSON.stringify({ ...STATUS, costUsd: null, costByDay: others }));
    const attempts = [folder, other, unborn].map(({ dir }, index) => ({ dir, countedUsd: index + 1 }));
    const budget = { maxUsd: 5, day: FIRST, perDayUsd: 5 };
    const budgetsFile = `${runs}/budgets.json`;
    writeSharedBudgets(budgetsFile, [
      { ...budget, project: "of others", leftUsd: 0, attempts: attempts.slice(1) },
      { ...budget, project: "app", leftUsd: 1, attempts },
    ]);
    const attempt = { task: { budgetsFile }, folder, journal: { status: { costByDay: own } } };
    expect(sharedBudgetFailure(attempt, today)?.detail).toBe(
      isSpent ? 'the project "app" has spent its daily budget of $5' : undefined,
    );
  },
);
