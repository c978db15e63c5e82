import { expect, test } from "vitest";
import { scripted, withScriptedAgents } from "../harnesses/with-scripted-agents.ts";
import { untilLimited, untilWaiting } from "./support.ts";

test("an ACP agent's limit passes its run to a plain program, or holds its queue", async () => {
  const plain = { harness: "command", command: ["printf", "%s", "{prompt}"] };
  const agents = {
    plain,
    first: { ...scripted("limited"), fallback: ["plain"] },
    alone: scripted("limited"),
  };
  const { fleet, repo } = await withScriptedAgents({ agents });
  const task = { repo, prompt: "MARK_TASK DO:task" };
  const limited = await untilLimited(fleet, { ...task, agent: "alone" });
  await untilWaiting(fleet, await fleet.post({ ...task, agent: "alone" }));
  const { stderr } = await fleet.expect(2, ["send", limited, "hurry"]);
  expect(stderr).toContain("its provider refused the turn");

  expect(await fleet.closed(await fleet.post({ ...task, agent: "first" }))).toMatchObject({
    state: "succeeded",
    agent: "plain",
    attempt: 2,
    summary: expect.stringContaining("MARK_TASK"),
  });
});

test("a task that met a limit before any answer is given again at the reset", async () => {
  const { fleet, repo, prompts } = await withScriptedAgents({
    agents: { brief: scripted("limited", "brief") },
  });
  const run = await fleet.closed(await fleet.post({ agent: "brief", repo, prompt: "MARK_TASK DO:task" }));
  expect(run.state).toBe("succeeded");
  expect(prompts()).toEqual(["MARK_TASK DO:task", expect.stringMatching(/^MARK_TASK.*has reset/s)]);
});

test("a full disk is no usage limit", async () => {
  const { fleet, repo } = await withScriptedAgents({ agents: { least: scripted() } });
  const run = await fleet.closed(await fleet.post({ agent: "least", repo, prompt: "DO:full" }));
  expect(run.reason).toBe("harness_error");
  expect((await fleet.get("/api/v1/spend")).usage_limits).toEqual([]);
});

test("a daily budget refuses an agent that cannot be counted, and offers no timeout in its place", async () => {
  const { fleet } = await withScriptedAgents({ agents: { least: scripted() }, max_usd_per_day: 1 });
  const { stderr } = await fleet.expect(2, ["run", "--agent", "least", "DO:hello"]);
  expect(stderr).toMatch(/daily budget cannot be enforced.*or choose another agent/s);
});
