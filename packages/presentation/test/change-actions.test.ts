import { expect, test } from "vitest";
import { allowsOnChange } from "../src/change-actions.ts";

const READY = {
  ...{
    state: "ready",
    reason: null,
    agent: "claude",
    repo: "/srv/app",
    target: "main",
    head: "abc",
    commits: 1,
  },
  ...{ check: null, conflicts: [], remote: { has_forge: true }, pushed: null, pr: null },
};
const ACTIONS = ["land", "merge", "dequeue", "propose", "deliver", "continue", "discard"];
const blocked = (reason) => ({ state: "blocked", reason, remote: null });

test.for([
  [{}, "land merge propose deliver continue discard"],
  [{ remote: null }, "land merge continue discard"],
  [{ remote: { has_forge: false }, pushed: "abc" }, "land merge continue discard"],
  [
    { repo: "https://example.com/app.git", pr: { state: "open" }, pushed: "old" },
    "land deliver continue discard",
  ],
  [{ remote: null, conflicts: [{ change_id: "other" }] }, "land merge continue discard"],
  [{ remote: null, conflicts: [{ change_id: null }] }, "land continue discard"],
  [{ remote: null, conflicts: [{ change_id: null }], agent: "shell" }, "continue discard"],
  [{ ...blocked("check_failed"), check: { status: "failed" } }, "land continue discard"],
  [blocked("check_failed"), "land continue discard"],
  [blocked("timed_out"), "merge continue discard"],
  [{ ...blocked("delivery_failed"), commits: 0 }, "deliver continue discard"],
  [blocked("no_repository"), "discard"],
  [blocked("interrupted"), ""],
  [{ state: "working" }, ""],
  [{ state: "landing" }, "dequeue"],
  [{ state: "merged" }, "continue"],
])("a change with %j is offered: %s", ([fields, offered]) => {
  expect(ACTIONS.filter((action) => allowsOnChange(action, { ...READY, ...fields })).join(" ")).toBe(offered);
});
