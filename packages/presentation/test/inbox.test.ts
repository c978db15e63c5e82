import { expect, test } from "vitest";
import { inboxOf, keepingOrder } from "../src/inbox.ts";
import { plansOf } from "../src/plan-graph.ts";
import { describeComments } from "../src/review-comments.ts";

const at = (minute) => new Date(Date.UTC(2030, 0, 1, 0, minute)).toISOString();
const run = (id, minute, more = {}) => ({
  ...{ id, state: "running", activity: "working", interactive: false, change_id: null, tags: [], after: [] },
  ...{ retried_from: null, continued_from: null, created_at: at(minute), state_since: at(minute), ...more },
});
const change = (id, minute, state, runs = [id]) => ({ id, state, runs, updated_at: at(minute) });

test("the inbox has what waits for a person, with each change once", () => {
  const runs = [
    run("busy", 0),
    run("background", 0, { activity: "idle" }),
    run("turn", 1, { activity: "idle", interactive: true }),
    run("late", 5, { activity: "needs_input" }),
    run("second", 2, { activity: "needs_input", change_id: "asks" }),
    run("cut", 3, { state: "interrupted", activity: null, change_id: "cut" }),
  ];
  const changes = [
    change("good", 0, "ready", ["good", "again"]),
    change("red", 9, "blocked"),
    change("cut", 3, "blocked"),
    change("asks", 2, "working", ["asks", "second"]),
    change("going", 0, "landing"),
  ];
  const items = inboxOf(runs, changes);
  expect(items.map(({ key, kind }) => `${key} ${kind}`)).toEqual([
    ...["asks question", "late question", "turn turn", "cut interrupted", "red blocked", "good ready"],
  ]);
  expect(items[0]).toMatchObject({ run: { id: "second" }, change: { id: "asks" } });
  expect(keepingOrder(["good", "gone", "late"], items).map(({ key }) => key)).toEqual([
    ...["good", "late", "asks", "turn", "cut", "red"],
  ]);
});

test("a plan is the runs that share its tag or wait on each other, with a retry in its step's place", () => {
  const tags = ["plan-0123abcd"];
  const plans = plansOf([
    run("last", 1, { tags, after: ["first", "middle"] }),
    run("first", 0, { tags }),
    run("middle", 1, { tags, after: ["first"] }),
    run("retry", 7, { tags, after: ["first"], retried_from: "middle" }),
    run("apart", 2, { tags }),
    run("follow-up", 8, { tags, continued_from: "first" }),
    run("alone", 3, { after: ["unlisted"] }),
    run("a", 4),
    run("b", 5, { after: ["a"] }),
  ]);
  const outline = ({ tag, steps }) => [
    tag,
    ...steps.map((step) => `${step.depth} ${step.run.id} ${step.after}`),
  ];
  expect(plans.map(outline)).toEqual([
    [null, "0 a ", "1 b a"],
    ["plan-0123abcd", "0 first ", "0 apart ", "1 retry first", "2 last first,retry"],
  ]);
});

test("comments go in the order of the code, and quoted code cannot close its block", () => {
  const comments = [
    { path: "a.md", side: "new", line: 10, code: "```", text: "Close it. " },
    { path: "a.md", side: "old", line: 9, code: "gone", text: "Keep it." },
  ];
  expect(describeComments(comments, "0123456789abcdef").split("\n\n")).toEqual([
    "I reviewed your work at commit 0123456789, and left 2 comments. Address each one.",
    "a.md:9 (a line that you deleted)\n```text\ngone\n```\nKeep it.",
    "a.md:10\n````text\n```\n````\nClose it.",
  ]);
});
