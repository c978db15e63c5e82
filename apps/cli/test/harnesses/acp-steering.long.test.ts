import { expect, test } from "vitest";
import { asks, receipts } from "./support.ts";
import { scripted, withScriptedAgents } from "./with-scripted-agents.ts";

test("an ACP agent is not taken over, is interrupted at its question, and is not asked again under a rule", async () => {
  const { fleet, repo, prompts } = await withScriptedAgents({ agents: { mine: scripted() } });
  const id = await fleet.post({ agent: "mine", repo, permissions: "ask", prompt: "DO:linger" });
  const first = await asks(fleet, id);
  expect((await fleet.expect(2, ["takeover", id])).stderr).toContain("cannot run in a terminal");
  expect(await fleet.show(id)).toMatchObject({ attempt: 1, question: first });

  await fleet.ok(["send", id, "--interrupt", "DO:insist now"]);
  expect((await asks(fleet, id, first)).rule).toBe("Bash(make)");
  await fleet.ok(["send", id, "DO:insist again"]);
  await fleet.ok(["approve", id, "--always"]);
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", summary: "Made.", denials: [] });
  expect(prompts()).toEqual(["DO:linger", "DO:insist now", "DO:insist again"]);
  expect((await receipts(fleet, id)).filter((each) => each !== "queued")).toEqual(["delivered", "delivered"]);
});
