import { sendToRunner } from "@warden/run-folder";
import { expect, test } from "vitest";
import { startStandIn } from "../support/agents.ts";

test("silence is a stall only while no tool runs", async () => {
  const run = startStandIn(
    `const block = (type, content) => ({ type, message: { content: [content] } });
    // One write, so that the runner never sees it working with no tool.
    console.log([init, block("assistant", { type: "tool_use", id: "t", name: "Bash" })].map(JSON.stringify).join("\\n"));
    setTimeout(() => say(block("user", { type: "tool_result", tool_use_id: "t", content: "slow" })), 1000);
    stayAlive();`,
    { work: { stallMs: 200 } },
  );
  expect((await run.ended()).outcome.failure).toEqual({
    reason: "stalled",
    detail: "it was silent for 200ms (stall_timeout) with no tool running",
  });
  expect(run.data("tool_result")).toMatchObject([{ output: "slow" }]);
});

test("goes on by itself once a usage limit has reset", async () => {
  const run = startStandIn(
    `const resetsAt = Date.now() / 1000 + 3;
    const limit = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt } };
    say(init, limit, result({ is_error: true, api_error_status: 429 }));
    onInput(({ uuid }) => uuid && say(init, result({ result: Date.now() / 1000 > resetsAt ? "after" : "before" })));`,
  );
  expect(await run.ended()).toMatchObject({ summary: "after", outcome: { failure: null } });
  expect(run.data("rate_limited")).toHaveLength(1);
});

test("a message that the harness never confirms is unconfirmed, and is not sent again", async () => {
  const run = startStandIn(
    `say(init);
    onInput(({ uuid, message }) => uuid && (say(text(message.content), result()), process.stdin.destroy()));`,
    { prepare: (folder) => sendToRunner(folder, { kind: "message", id: "m", text: "tabs", actor: "ann" }) },
  );
  expect((await run.ended()).messages).toEqual({ m: "unconfirmed" });
  expect(run.output()).toBe("< ann: tabs\ntabs\n");
});
