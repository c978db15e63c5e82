import { read } from "@warden/test-kit";
import { expect, test } from "vitest";
import { startStandIn } from "../support/agents.ts";

test("unknown and malformed lines are kept and break nothing, with no session states either", async () => {
  const odd = [
    "not json",
    "null",
    "[1]",
    '{"type":"new"}',
    '{"type":"assistant","message":{"content":[null,7]}}',
  ];
  const run = startStandIn(`
    console.log(${JSON.stringify(odd.join("\n"))});
    say(init, text("\\x1b[31mred\\x1b[0m"), result());
    process.stdin.resume();`);
  expect(await run.ended()).toMatchObject({
    costUsd: null,
    summary: "ok",
    outcome: { failure: null, exitCode: 0 },
  });
  expect(read(run.folder.harnessStream).split("\n").slice(0, odd.length)).toEqual(odd);
  expect(run.output()).toBe("[stdout] not json\nred\n");
});

test.each([
  ["before any result", "say(init)"],
  ["in a later turn", "say(init, result(), init)"],
])("an exit %s is a harness error, even with code 0", async (_, lines) => {
  const run = startStandIn(`${lines}; console.error("out of luck")`, {
    work: { prompt: "x".repeat(500_000) },
  });
  expect((await run.ended()).outcome.failure).toEqual({
    reason: "harness_error",
    detail: "Claude Code exited with code 0 before it had finished: out of luck",
  });
  expect(run.output()).toContain("[stderr] out of luck");
});

test("a harness that does not exit when it is done is ended, and has succeeded", async () => {
  const run = startStandIn("say(init, result()); stayAlive()");
  expect((await run.ended()).outcome.failure).toBeNull();
});

test("the runner itself enforces the cap on a harness that ignores it", async () => {
  const run = startStandIn(
    `say(init);
    onInput(({ request, request_id }) => request &&
      say({ type: "control_response", response: { request_id, response: { session: { total_cost_usd: 1.5 } } } }));`,
    { maxUsd: 1, spentUsd: 2 },
  );
  expect(await run.ended()).toMatchObject({
    costUsd: 1.5,
    outcome: { failure: { reason: "budget_exceeded", detail: "it has spent $3.5, and its cap is $3" } },
  });
});

test("nothing starts when the cap is spent already", async () => {
  const run = startStandIn("say(init, result())", { maxUsd: 0, spentUsd: 3 });
  expect((await run.ended()).outcome).toMatchObject({
    failure: { reason: "budget_exceeded" },
    exitCode: null,
  });
});

test("a missing harness cannot start", async () => {
  const run = startStandIn("", { work: { binary: "/no/claude" } });
  expect((await run.ended()).outcome.failure).toEqual({
    reason: "spawn_failed",
    detail: "/no/claude does not exist",
  });
});
