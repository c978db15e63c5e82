import { expect, test } from "vitest";
import { MAX_REFUSALS, reconcile } from "../../../src/automation/watching/reconcile.ts";

const NOW = Date.parse("2030-01-02T00:00:00Z");
const EARLIER = "2030-01-01T00:00:00Z";
const check = (state, name = "tests") => ({ name, state, summary: "" });
const RED = { pull: { checks: [check("failed")] } };
const COMMENT = { remarks: [{ key: "comment 1" }] };
const CONFLICT = { conflict: { commit: "main", files: ["a.txt"], copied: [] } };
const LAND = { watch: { land: true } };
const REPLIED = [{ type: "delivery", data: { step: "replied" } }];
const round = (keys, fields = {}, lateEvents = REPLIED) => ({
  trigger: "watch",
  ...fields,
  internal: { feedback: { keys }, lateEvents },
});
const RED_HANDED = round(["check head tests"]);
const UNPUSHED = round([], { state: "failed", reason: "delivery_failed", git: { error: "no route" } }, []);

/** The steps other than noting how the pull request stands. `first` is the run that a person started. */
function stepsOf({
  change = {},
  watch = {},
  pull = {},
  first = {},
  later = [],
  refused,
  now = NOW,
  ...seen
}) {
  const runs = [first, ...later].map((fields, nth) => ({
    ...{
      id: `r${nth}`,
      state: "succeeded",
      trigger: "operator",
      reason: null,
      command: null,
      harness: "claude",
      session_id: "s",
    },
    ...{ max_usd: null, cost_usd: 1, ended_at: EARLIER, git: { error: null }, internal: {} },
    ...fields,
  }));
  const record = {
    ...{
      id: "c",
      target: "main",
      runs: runs.map(({ id }) => id),
      pushed: { commit: "head" },
      pr: {},
      closed: null,
    },
    watch: watch && {
      key: "k",
      since: EARLIER,
      expiresAt: "2030-01-15",
      land: false,
      maxRounds: 2,
      earlierRuns: 1,
      refusals: 0,
      waitsFor: null,
      ...watch,
    },
    ...change,
  };
  const found = pull && {
    ...{ runs, conflict: null, below: null, baseChecks: [] },
    pull: {
      state: "open",
      head: "head",
      base: "main",
      mergeable: "yes",
      updatedAt: 0,
      checks: [],
      remarks: [],
      review: null,
      ...pull,
    },
    ...seen,
  };
  const refusals = new Map(refused ? [[refused, "no"]] : []);
  return reconcile(record, {
    seen: found,
    now,
    isBusy: runs.at(-1).state === "running",
    pollMs: 30_000,
    refusals,
  })
    .filter(({ kind }) => kind !== "note")
    .map(({ kind, items, reason, base, commit, fields }) =>
      [kind, items?.map(({ key }) => key).join(" + ") ?? reason ?? base ?? commit ?? fields?.waitsFor]
        .filter(Boolean)
        .join(": "),
    )
    .join(", ");
}

test.each([
  ["", {}],
  ["", { ...RED, watch: null }],
  ["start: check head tests", RED],
  ["start: conflict head + check head tests + comment 1", { ...CONFLICT, pull: { ...RED.pull, ...COMMENT } }],
  ["", { pull: COMMENT, later: [round(["comment 1"])] }],
  ["", { pull: COMMENT, later: [{ state: "running" }] }],
  ["", { pull: COMMENT, change: { landing: {} } }],
  ["start: comment 1", { pull: COMMENT, later: [round(["comment 1"], { state: "failed" }), {}] }],
  ["reply, start: comment 1", { pull: COMMENT, later: [round([], {}, [])] }],
  ["start: check next tests", { pull: { ...RED.pull, head: "next" }, later: [RED_HANDED] }],
  [
    "start: check head lint",
    { pull: { checks: [check("failed"), check("failed", "lint")] }, later: [RED_HANDED] },
  ],
  ["block: ci_failed", { ...RED, later: [RED_HANDED] }],
  ["", { ...RED, later: [RED_HANDED], change: { pushed: { commit: "next" } } }],
  ["block: conflict", { ...CONFLICT, later: [round(["conflict head"])] }],
  ["block: ci_not_run", { pull: { checks: [check("inconclusive")] }, ...LAND }],
  ["unblock", { change: { blocked: {} } }],
  ["stop: round_limit", { ...RED, later: [round([]), round([])] }],
  ["start: check head tests", { ...RED, later: [round([]), round([])], watch: { earlierRuns: 3 } }],
  ["stop: budget_exceeded", { ...RED, first: { max_usd: 2 }, later: [round([])] }],
  ["stop: budget_exceeded", { ...RED, first: { max_usd: 2 }, later: [round([])], watch: { earlierRuns: 2 } }],
  ["start: check head tests", { ...RED, first: { max_usd: 1 }, later: [{ max_usd: 2 }] }],
  ["stop: no_agent", { ...RED, first: { session_id: null } }],
  ["reply, stop: provider_error", { later: [round([], { state: "failed", reason: "provider_error" }, [])] }],
  ["stop: cancelled", { later: [round([], { state: "cancelled" })] }],
  ["save: another try, since its run was refused: no", { ...RED, refused: "after-r0" }],
  ["stop: not_started", { ...RED, refused: "after-r0", watch: { refusals: MAX_REFUSALS - 1 } }],
  ["push", { later: [UNPUSHED] }],
  ["reply, stop: delivery_failed", { later: [UNPUSHED], watch: { refusals: MAX_REFUSALS } }],
  ["", { pull: null, ...LAND }],
  ["stop: watch_expired", { pull: null, watch: { expiresAt: EARLIER } }],
  ["stop: watch_expired", { ...RED, watch: { expiresAt: EARLIER } }],
  ["", { pull: null, watch: { expiresAt: EARLIER }, later: [round([], { state: "running" })] }],
  ["drop", { ...RED, change: { closed: { state: "discarded" } } }],
  ["stop: pr_closed", { pull: { state: "closed" } }],
  ["cancel, merged", { pull: { state: "merged" }, later: [round([], { state: "running" })] }],
  ["retarget: main", { below: { number: 1, state: "merged", base: "main" }, watch: null }],
  ["merge: head", LAND],
  ["merge: head", { ...LAND, pull: { checks: [check("passed")] }, change: { hasHadCi: true } }],
  ["start: comment 1", { ...LAND, pull: COMMENT }],
])("the steps are '%s' for %j", (steps, facts) => {
  expect(stepsOf(facts)).toBe(steps);
});

test.each([
  ["tests to pass", { pull: { checks: [check("pending")] } }],
  ["CI, which has not begun", { change: { hasHadCi: true } }],
  ["CI, which has not begun", { baseChecks: [check("passed")] }],
  ["any further checks", { pull: { updatedAt: NOW - 59_000 } }],
  ["any further checks", { now: Date.parse(EARLIER) + 59_000 }],
  ["the reviewer", { pull: { review: "changes_requested" } }],
  ["someone to mark its draft", { pull: { isDraft: true } }],
  ["the forge to allow", { pull: { mergeable: "blocked" } }],
  ["#1", { below: { number: 1, state: "open" } }],
  ["a check of theirs", { pull: { head: "theirs" } }],
  ["a check of head", { first: { internal: { check: {} }, check: { status: "passed", commit: "earlier" } } }],
  ["a check of head", { first: { check: { status: "failed", commit: "head" } } }],
  ["its base, which is release", { pull: { base: "release" } }],
  ["a run that succeeds", { first: { state: "failed", reason: "timed_out" } }],
])("a merge waits for '%s' with %j", (words, facts) => {
  expect(stepsOf({ ...LAND, ...facts })).toMatch(new RegExp(`^save: ${words}`));
});
