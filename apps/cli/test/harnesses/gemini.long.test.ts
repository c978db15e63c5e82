import { GEMINI_REPLY_USD, gate, until, withAcpAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { acpConformanceSuite } from "./acp-suite.ts";
import { DONE, steps } from "./support.ts";

acpConformanceSuite({
  agent: "gemini",
  replyUsd: GEMINI_REPLY_USD,
  write: (file_path) => ({ name: "write_file", input: { file_path, content: "new" } }),
});

test("a slash command that asks no model fails as a prompt, and goes to the model as a message", {
  timeout: 300_000,
}, async () => {
  const first = gate();
  const { fleet, model, repo } = await withAcpAgents({ held: [{ ...DONE, heldUntil: first.opened }] });
  const post = (prompt: string) => fleet.post({ agent: "gemini", repo, prompt });
  expect(await fleet.closed(await post("/memory list"))).toMatchObject({
    state: "failed",
    reason: "prompt_blocked",
    detail: expect.stringMatching(/took it for a command of its own, and said: .*GEMINI\.md/),
  });
  expect(steps(model)).toEqual([]);

  const id = await post("/tmp is full. SCRIPT:held");
  await until("the model is asked", () => steps(model).length === 1);
  await fleet.ok(["send", id, "/memory list SCRIPT:hello"]);
  first.open();
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", summary: "Hello." });

  const answered = await fleet.closed(await post("/tmp is full. SCRIPT:hello"));
  expect(answered).toMatchObject({ state: "succeeded", summary: "Hello." });
});
