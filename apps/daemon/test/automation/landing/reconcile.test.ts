import { expect, test } from "vitest";
import { MAX_TRIES, PATIENCE_MS, reconcile } from "../../../src/automation/landing/reconcile.ts";

const CANDIDATE = { head: "head", onto: "main", commit: "merge", conflicts: [] };
const CONFLICT = { candidate: { ...CANDIDATE, commit: null, conflicts: ["a.txt"] } };
const trialThat = (state, more = {}) => ({ trial: { id: "t", state, internal: { history: [] }, ...more } });
const RED = trialThat("failed", { reason: "exit_code", exit_code: 1 });
const mendedFrom = (earlierHead, head) => ({
  landing: { reviewed: "read", rounds: 1 },
  latest: { trigger: "landing", git: { workspace: null, head }, internal: { delivery: { earlierHead } } },
});

function stepOf({ landing = {}, latest = {}, ground = {}, ...turn }) {
  const change = {
    ...{ id: "c", head: "head", from: "base", closed: null, conflicts: [], rebase: null },
    landing: {
      key: "k",
      target: "main",
      check: "test",
      fix: 2,
      rounds: 0,
      tries: 1,
      candidate: CANDIDATE,
      trouble: null,
      ...landing,
    },
  };
  const [step] = reconcile(
    {
      ...{ change, trial: null, nextRound: null, hasAgent: true, leftUsd: null },
      latest: {
        id: "r",
        state: "succeeded",
        trigger: "operator",
        reason: null,
        git: { workspace: null },
        ...latest,
      },
      ground: ground && { head: "head", onto: "main", isLanded: false, ...ground },
      ...turn,
    },
    { now: PATIENCE_MS + 1, refusals: new Map() },
  );
  return step && [step.kind, step.step ?? step.reason].filter(Boolean).join(" ");
}

test.each([
  ["prepare", { landing: { candidate: null } }],
  ["prepare", { ground: { onto: "moved" }, ...trialThat("succeeded") }],
  ["prepare", { ground: { head: "moved" }, ...trialThat("succeeded") }],
  ["block target_moving", { ground: { onto: "moved" }, landing: { tries: MAX_TRIES } }],
  ["start trial-1", {}],
  ["start trial-1", { latest: { check: { command: "test", status: "passed", commit: "merge" } } }],
  ["advance", { landing: { check: null } }],
  ["block check_failed", { landing: { check: null }, ground: { isRed: true } }],
  ["advance", trialThat("succeeded")],
  [undefined, { ...trialThat("running"), ground: null }],
  ["cancel", { ...trialThat("interrupted"), ground: null }],
  ["merged", { ground: { onto: "later", isLanded: true } }],
  ["start round-1", RED],
  ["start round-2", { landing: { ...CONFLICT, rounds: 1 } }],
  ["save", { ...RED, nextRound: {}, ground: null }],
  ["block conflict", { landing: { ...CONFLICT, rounds: 2 } }],
  ["block check_failed", { ...RED, hasAgent: false }],
  ["block budget_exceeded", { ...RED, leftUsd: 0 }],
  ["block check_error", trialThat("failed", { reason: "timed_out" })],
  ["block check_error", trialThat("cancelled")],
  [
    "block provider_error",
    {
      latest: { state: "failed", reason: "provider_error", trigger: "landing" },
      landing: { rounds: 1, force: true },
    },
  ],
  ["block check_failed", { latest: { state: "failed", reason: "check_failed" }, landing: { check: null } }],
  ["save", { ground: { fault: "no route" } }],
  ["block moved", { landing: { reviewed: "read" } }],
  ["save", mendedFrom("read", "head")],
  ["block moved", mendedFrom("by hand", "head")],
  ["block moved", mendedFrom("read", "before one by hand")],
  ["block stuck", { ground: { fault: "no route" }, landing: { trouble: { since: 0, text: "no route" } } }],
])("the step is %s for %j", (step, facts) => {
  expect(stepOf(facts)).toBe(step);
});
