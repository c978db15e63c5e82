import { expect, test } from "vitest";
import { closedBy, statusOf } from "../../src/changes/state.ts";

const CHANGE = { head: "b", closed: null, conflicts: [], rebase: null };
const RUN = { id: "r", state: "succeeded", reason: null, detail: null, git: { error: null } };
const TIP = { head: "b", commits: 1, stat: {}, hasBranch: true, mergedInto: null };
const FAILED = { state: "failed", reason: "exit_code" };

test.each([
  ["ready", null, {}, {}, {}],
  ["empty", null, {}, {}, { commits: 0 }],
  ["empty", null, {}, { state: "cancelled" }, { commits: 0 }],
  ["working", null, { closed: { state: "merged" } }, { state: "queued" }, {}],
  ["blocked", "interrupted", {}, { state: "interrupted" }, {}],
  ["blocked", "exit_code", {}, FAILED, { commits: 0 }],
  ["blocked", "cancelled", {}, { state: "cancelled" }, {}],
  ["blocked", "delivery_failed", {}, { git: { error: "refused" } }, {}],
  ["ready", null, {}, { state: "failed", reason: "delivery_failed" }, {}],
  ["blocked", "unresolved_conflict", { conflicts: ["a"] }, {}, {}],
  ["ready", null, { conflicts: ["a"] }, {}, { head: "mended by hand" }],
  ["discarded", null, { closed: { state: "discarded" } }, FAILED, {}],
])("a change is %s (%s) with %j, %j and %j", (state, reason, change, run, tip) => {
  expect(statusOf({ ...CHANGE, ...change }, { ...RUN, ...run }, { ...TIP, ...tip })).toMatchObject({
    state,
    reason,
  });
});

test.each([
  [undefined, {}, {}],
  ["merged", {}, { mergedInto: { name: "main" } }],
  ["discarded", {}, { hasBranch: false }],
  [undefined, { head: null }, { hasBranch: false }],
  ["merged", { closed: { state: "merged", head: "b" } }, {}],
  [undefined, { closed: { state: "merged", head: "a" } }, {}],
  [undefined, { closed: { state: "merged", head: "b", isObserved: true } }, {}],
  [undefined, { closed: { state: "discarded", head: "b", isObserved: true } }, {}],
  ["discarded", { closed: { state: "discarded", head: "b" } }, {}],
])("git closes a change as %s with %j and %j", (state, change, tip) => {
  expect(closedBy({ ...CHANGE, ...change }, { ...TIP, ...tip })?.state).toBe(state);
});
