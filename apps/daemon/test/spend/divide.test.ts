import { expect, test } from "vitest";
import { allowanceOf, sharedBudgetsOf } from "../../src/spend/divide.ts";

const day = "2030-01-01";
const BUDGETS = [
  { project: null, max_usd_per_day: 12, left_usd: 9 },
  { project: "app", max_usd_per_day: 4, left_usd: 2 },
];
const HERE = { project: "app", attemptDir: "/here", costUsd: 0.25, isRemote: false };
const APP_POD = { project: "app", attemptDir: "/app-pod", costUsd: 0.5, isRemote: true };
const OTHER_POD = { project: null, attemptDir: "/other-pod", costUsd: 0, isRemote: true };
const ALL = [HERE, APP_POD, OTHER_POD];

test("a pod gets an equal part of its tightest budget, on that day and on later ones", () => {
  expect(allowanceOf(APP_POD, ALL, BUDGETS, day)).toEqual({ day, untilUsd: 1.5, perDayUsd: 2 });
  expect(allowanceOf(OTHER_POD, ALL, BUDGETS, day)).toEqual({ day, untilUsd: 3, perDayUsd: 4 });
  expect(allowanceOf(OTHER_POD, ALL, BUDGETS.slice(1), day)).toBeNull();
});

test("the runs on this machine share what the pods' parts leave", () => {
  const attempts = [{ dir: "/here", countedUsd: 0.25 }];
  expect(sharedBudgetsOf(ALL, BUDGETS, day)).toEqual([
    { project: null, maxUsd: 12, day, leftUsd: 5, perDayUsd: 6, attempts },
    { project: "app", maxUsd: 4, day, leftUsd: 1, perDayUsd: 2, attempts },
  ]);
});
