import fs from "node:fs";
import { attemptFolder, reviseAllowance, runFolder } from "@warden/run-folder";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { countForToday } from "../../src/limits/allowance.ts";
import { Spend } from "../../src/limits/spend.ts";

function attemptWith(allowance) {
  const folder = attemptFolder(runFolder(scratchDir(), "r1"), 2);
  fs.mkdirSync(folder.dir, { recursive: true });
  const journal = { status: {}, update: (change) => Object.assign(journal.status, change) };
  onTestFinished(() => vi.useRealTimers());
  const at = (time, usd) => {
    vi.setSystemTime(time);
    return countForToday(
      { task: { spentUsd: 1, limits: { ceiling: allowance } }, folder, journal, spend: new Spend() },
      usd,
    )?.reason;
  };
  return { folder, journal, at };
}

const CEILING = { day: "2030-01-01", untilUsd: 1.5, perDayUsd: 2 };

test("after midnight the allowance is a whole day's budget, and each day's cost is kept apart", () => {
  const { at, journal } = attemptWith(CEILING);
  expect(at("2030-01-01T23:59:00Z", 0.4)).toBeUndefined();
  expect(at("2030-01-02T00:01:00Z", 2.3)).toBeUndefined();
  expect(at("2030-01-02T00:02:00Z", 2.4)).toBe("budget_exceeded");
  expect(journal.status.costByDay).toEqual({ "2030-01-01": 1.4, "2030-01-02": 3.4 });
});

test("an unknown cost breaks an allowance, and nothing breaks one that was lifted", () => {
  const { at, folder } = attemptWith(CEILING);
  expect(at("2030-01-01T12:00:00Z", 0.5)).toBe("budget_exceeded");
  expect(at("2030-01-01T12:00:00Z", null)).toBe("harness_error");
  reviseAllowance(folder, null);
  expect([at("2030-01-01T12:00:00Z", 9), at("2030-01-01T12:00:00Z", null)]).toEqual([undefined, undefined]);
});
