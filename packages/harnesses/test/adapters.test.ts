import { expect, test } from "vitest";
import { withoutShell } from "../src/codex/items.ts";
import { isAllowed } from "../src/common/allow-rules.ts";
import { costOf, findHarness, findPrice } from "../src/index.ts";

function converse(name, more = {}) {
  const [sent, events] = [[], []];
  const assignment = {
    prompt: "work",
    model: null,
    allow: [],
    images: [],
    resumeSession: null,
    prices: {},
    ...more,
  };
  const link = { send: (line) => sent.push(line), emit: (event) => events.push(event) };
  const conversation = findHarness(name).headless.converse(assignment, link);
  const read = (...lines) => {
    for (const line of lines) conversation.read(line);
  };
  return {
    conversation,
    read,
    sent,
    events,
    cost: () => events.findLast(({ kind }) => kind === "cost")?.usd,
  };
}

test.each(["claude", "pi", "codex"])("%s takes no odd line for a success", (name) => {
  const { conversation, read } = converse(name);
  const types = ["message_end", "response", "assistant", "extension_ui_request", "new"];
  const methods = ["item/started", "item/completed", "error", "thread/tokenUsage/updated", "constructor"];
  for (const odd of [null, 7, "text", [null], { content: [null, 7], usage: null }]) {
    read(
      odd,
      ...types.map((type) => ({ type, message: odd })),
      ...methods.map((method) => ({ method, params: odd })),
    );
  }
  expect(conversation.conclude({ code: 0, description: "exited", stderr: "" })).toMatchObject({
    reason: "harness_error",
  });
});

test("Pi's usage counts once however often it is repeated, with that of tools and compaction", () => {
  const { read, cost } = converse("pi");
  const usage = { cost: { total: 1 } };
  const message = { role: "assistant", responseId: "r", usage };
  read(...["message_start", "message_end", "message_end", "turn_end"].map((type) => ({ type, message })));
  expect(cost()).toBe(1);
  read(
    { type: "message_end", message: { role: "toolResult", usage } },
    { type: "compaction_end", result: { usage } },
  );
  expect(cost()).toBe(3);
});

test("a dialog of a Pi extension is a question", () => {
  const { conversation, read, sent, events } = converse("pi");
  const request = { type: "extension_ui_request", id: "q", title: "Delete it?" };
  read({ ...request, method: "notify" }, { ...request, method: "confirm" });
  expect(events).toMatchObject([{ kind: "question", id: "q", call: { text: "Delete it?" } }]);
  conversation.answer("q", { allow: false, message: null });
  expect(sent.at(-1)).toEqual({ type: "extension_ui_response", id: "q", confirmed: false });
});

test("a person's words reach Pi with any answer, but never ahead of its prompt", () => {
  const { conversation, read, sent } = converse("pi");
  const answer = (method, given) => {
    read({ type: "extension_ui_request", id: "q", method });
    conversation.answer("q", given);
    return sent.splice(0).flatMap(({ message, value }) => message ?? value ?? []);
  };
  expect(answer("confirm", { allow: true, message: "early" })).toEqual([]);
  read({ type: "agent_start" }, { type: "message_end", message: { role: "user", content: "early" } });
  expect(answer("input", { allow: true, message: "blue" })).toEqual(["early", "blue"]);
  expect(answer("confirm", { allow: false, message: "no one is there", isAutomatic: true })).toEqual([]);
  expect(answer("select", { allow: false, message: "neither" })).toEqual(["neither"]);
});

test("Codex's usage counts once, at each thread's price, and not that of an earlier process", () => {
  const prices = { main: { input: 1, output: 0 }, dear: { input: 10, output: 0 } };
  const { read, cost } = converse("codex", { prices });
  const usage = { inputTokens: 1e6 };
  const totals = (threadId, turnId, totalTokens) => ({
    method: "thread/tokenUsage/updated",
    params: { threadId, turnId, tokenUsage: { total: { totalTokens }, last: usage } },
  });
  const turn = (threadId, id) => ({ method: "turn/started", params: { threadId, turn: { id } } });
  read({ id: 1, result: {} }, { id: 2, result: { thread: { id: "t" }, model: "main" } });
  read(
    totals("t", "old", 5),
    turn("t", "new"),
    totals("t", "new", 5),
    totals("t", "new", 6),
    totals("t", "new", 6),
  );
  expect(cost()).toBe(1);

  const item = { type: "collabAgentToolCall", receiverThreadIds: ["sub"], model: "dear" };
  const raw = { method: "rawResponse/completed", params: { threadId: "sub", responseId: "r", usage } };
  read({ method: "item/completed", params: { item } }, turn("sub", "s"), raw, raw, totals("sub", "s", 1));
  expect(cost()).toBe(11);
});

test.each([
  ["npm test", true],
  ["npm test -- a/b.ts", true],
  ["make && ls", true],
  ["npm testing", false],
  ["npm test; touch x", false],
  ["npm test $(touch x)", false],
  ["npm test\ntouch x", false],
  ["make", false],
])("Codex's rules on %j: %s", (script, allowed) => {
  expect(isAllowed(withoutShell(`/bin/bash -lc '${script}'`), ["Bash(npm test:*)", "Bash(make && ls)"])).toBe(
    allowed,
  );
});

test("the config's price comes first, a like name has none, and a long request costs more", () => {
  const own = { input: 1, output: 2 };
  expect(findPrice("openai/gpt-5.4", { "gpt-5.4": own })).toBe(own);
  expect(["gpt-5.4-pro", "constructor"].map((model) => findPrice(model, {}))).toEqual([null, null]);
  const cost = (input) => costOf({ input, output: 0, cacheRead: 0, cacheWrite: 0 }, findPrice("gpt-5.4", {}));
  expect([cost(200_000), cost(400_000)]).toEqual([0.5, 2]);
});
