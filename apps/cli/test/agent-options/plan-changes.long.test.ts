import fs from "node:fs";
import path from "node:path";
import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { asks } from "../harnesses/support.ts";
import { scripted, withScriptedAgents } from "../harnesses/with-scripted-agents.ts";

const CHANGED = [expect.stringContaining("files changed while it was only to plan")];

/** Only a built-in agent may plan, so the scripted one stands in for Gemini CLI. */
async function start() {
  const [binary, ...args] = scripted().command;
  const agents = { gemini: { harness: "acp", binary, command: ["gemini", ...args] } };
  const { fleet, repo } = await withScriptedAgents({ agents });
  const plan = (prompt: string, place: object = { repo }) =>
    fleet.post({ agent: "gemini", plan: true, prompt, ...place });
  async function strayed(): Promise<string> {
    const { id, git } = await fleet.running(await plan("DO:strayAndWait"));
    await until("it has written", () => fs.existsSync(path.join(git.workspace, "stray.txt")));
    return id;
  }
  return { fleet, plan, strayed };
}

test("a change is told of when the planning process fails or is cancelled", async () => {
  const { fleet, plan, strayed } = await start();
  expect((await fleet.closed(await plan("DO:strayAndDie"))).reason).toBe("unapproved_changes");
  expect((await fleet.closed(await plan("DO:die"))).reason).toBe("harness_error");
  const id = await strayed();
  await fleet.ok(["cancel", id]);
  expect(await fleet.closed(id)).toMatchObject({ state: "cancelled", warnings: CHANGED });
});

test("a change from before a reboot is found after the resume, and none is made up", async () => {
  const { fleet, plan, strayed } = await start();
  const [changed, clean] = [await strayed(), await plan("DO:wait")];
  await fleet.when(clean, "has its session", (run) => run.session_id);
  await fleet.reboot();
  for (const id of [changed, clean]) {
    await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
    await fleet.ok(["resume", id]);
  }
  expect((await fleet.closed(changed)).reason).toBe("unapproved_changes");
  await fleet.when(clean, "has started afresh", ({ warnings }) => warnings.length > 0);
  await fleet.ok(["cancel", clean]);
  expect((await fleet.closed(clean)).warnings).toEqual([expect.stringContaining("is gone")]);
});

test("a change in a folder of the user's is warned of before the plan is approved", async () => {
  const { fleet, plan } = await start();
  const cwd = fleet.file("folder");
  fs.mkdirSync(cwd);
  const id = await plan("DO:stray", { cwd });
  await asks(fleet, id);
  expect((await fleet.show(id)).warnings).toEqual(CHANGED);
});
