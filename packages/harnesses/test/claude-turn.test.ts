import { expect, test } from "vitest";
import { findHarness } from "../src/index.ts";

const RESET_S = 4e9;
const hook = (at, name, more = {}) => ({ at, kind: "hook", payload: { hook_event_name: name, ...more } });
const session = (at, status) => ({ at, kind: "session", payload: { status, statusUpdatedAt: at } });
const statusLine = (at, more = {}) => ({
  at,
  kind: "status",
  payload: { cost: { total_cost_usd: 0 }, ...more },
});

/** Every order in which two sources' signals can arrive, when each source keeps its own order. */
function interleavings(left, right) {
  if (left.length === 0 || right.length === 0) return [[...left, ...right]];
  return [
    ...interleavings(left.slice(1), right).map((rest) => [left[0], ...rest]),
    ...interleavings(left, right.slice(1)).map((rest) => [right[0], ...rest]),
  ];
}

function follow(signals) {
  const events = [];
  const assignment = { prompt: "work", prices: {}, locate: () => null };
  const follower = findHarness("claude").interactive.follow(assignment, {
    emit: (event) => events.push(event),
  });
  for (const signal of signals) follower.read({ ...signal, reply: () => true });
  const shown = events.findLast(({ kind }) => kind === "activity" || kind === "idle");
  return { activity: shown.activity ?? shown.kind, limit: events.find(({ kind }) => kind === "usage_limit") };
}

/** The prompt's hook holds the turn up, so nothing of the turn can overtake it. */
const START = [session(10, "idle"), hook(20, "UserPromptSubmit", { prompt: "work" })];
const USED_UP = { rate_limits: { five_hour: { used_percentage: 100, resets_at: RESET_S } } };
const LIMITED_TURNS = interleavings(
  [session(30, "busy"), session(50, "idle")],
  [hook(40, "StopFailure", { error: "rate_limit" })],
)
  .flatMap((signals) => interleavings(signals, [statusLine(60, USED_UP)]))
  .map((signals) => [...START, ...signals]);

test("a turn that ended at the usage limit shows so, in whatever order its signals arrive", () => {
  expect(LIMITED_TURNS).toHaveLength(12);
  for (const signals of LIMITED_TURNS) {
    expect(follow(signals), signals.map(({ at }) => at).join()).toEqual({
      activity: "rate_limited",
      limit: { kind: "usage_limit", resetsAt: RESET_S * 1000 },
    });
  }
});

test("a later turn ends the wait, whether a prompt or Claude Code itself starts it", () => {
  for (const signals of LIMITED_TURNS) {
    for (const start of [hook(70, "UserPromptSubmit", { prompt: "again" }), session(70, "busy")]) {
      expect(follow([...signals, start]).activity).toBe("working");
      const end = [hook(80, "Stop"), session(90, "idle"), statusLine(100)];
      expect(follow([...signals, start, ...end]).activity).toBe("idle");
    }
  }
});

test("a turn that ended well shows as idle, in whatever order its signals arrive", () => {
  const turns = interleavings([session(30, "busy"), session(50, "idle")], [hook(40, "Stop"), statusLine(60)]);
  for (const signals of turns) expect(follow([...START, ...signals])).toEqual({ activity: "idle" });
});
