import fs from "node:fs";
import path from "node:path";
import { inTerminal, read, signal, startInteractive, until, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";

test("Codex's dialog shows once someone attaches, and either they or approve can answer it", async () => {
  const { fleet, model, repo } = await withTerminals();
  const config = path.join(fleet.home, ".codex/config.toml");
  const run = await startInteractive(fleet, { agent: "codex", repo, prompt: "SCRIPT:ask" });
  const { git, question } = await run.is("needs_input");
  const terminal = inTerminal(fleet, ["attach", run.id], { height: 40 });
  await terminal.shows(/1\. Yes/);
  await fleet.ok(["approve", run.id, "--question", question.id, "-m", "just this once"]);
  await until("its words arrive", () => model.requests.some(({ raw }) => raw.includes("just this once")));
  await run.is("idle");
  expect(read(`${git.workspace}/asked.txt`)).toBe("yes\n");

  await run.send("SCRIPT:perm");
  await run.is("needs_input");
  await terminal.shows(/1\. Yes/);
  terminal.type("Escape");
  await run.is("idle");
  expect(fs.existsSync(`${git.workspace}/perm.txt`)).toBe(false);
  expect(read(config)).not.toContain("hooks");
});

test("a usage limit shows with its reset time, and a conversation that is gone is said to be", async () => {
  const resetsAt = Math.floor(Date.now() / 1000) + 3600;
  const headers = { "x-codex-primary-used-percent": "100", "x-codex-primary-reset-at": `${resetsAt}` };
  const limit = [{ status: 429, errorType: "usage_limit_reached", headers, error: { resets_at: resetsAt } }];
  const { fleet, model, repo } = await withTerminals({ scripts: { limit } });
  const run = await startInteractive(fleet, { agent: "codex", repo, prompt: "SCRIPT:limit" });
  const limited = await fleet.when(run.id, "has a reset time", ({ resets_at }) => resets_at);
  expect(limited).toMatchObject({
    activity: "rate_limited",
    resets_at: new Date(resetsAt * 1000).toISOString(),
  });

  signal(limited.pid, "SIGKILL");
  await fleet.when(run.id, "is interrupted", ({ state }) => state === "interrupted");
  fs.rmSync(path.join(fleet.home, ".codex/sessions"), { recursive: true });
  const asked = model.requests.length;
  // The limit would hold the next attempt of this agent in the queue.
  await fleet.ok(["queue", "resume"]);
  await run.post("resume");
  await run.send("MARK_EARLY");
  await run.logged("the earlier conversation is gone");
  await until("it starts afresh", () => model.requests.slice(asked).some(({ script }) => script === "limit"));
  await until("the message arrives", () => model.requests.some(({ raw }) => raw.includes("MARK_EARLY")));
});
