import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { claudeEnv, harnessBin, REPLY_USD, scratchDir, startModelServer } from "../../test-kit/src/index.ts";

test("the pinned Claude Code follows a test's own script, at REPLY_USD a reply", async () => {
  const scripts = { own: [{ text: "Looking.", shell: "echo hi" }, { text: "Seen." }] };
  const server = await startModelServer({ scripts });
  onTestFinished(server.close);
  const prompt = `SCRIPT:own ${"'\"$x\n🙂".repeat(25_000)}`;

  const running = promisify(execFile)(path.join(harnessBin(), "claude"), ["-p", "--output-format", "json"], {
    cwd: scratchDir(),
    env: { PATH: process.env.PATH, HOME: scratchDir(), ...claudeEnv(server.url) },
  });
  running.child.stdin.end(prompt);
  const result = JSON.parse((await running).stdout);

  expect(result.result).toBe("Seen.");
  expect(result.total_cost_usd).toBeCloseTo(2 * REPLY_USD, 9);
  expect(server.requests.map(({ script, step }) => `${script} ${step}`)).toEqual(["own 0", "own 1"]);
  expect(server.requests[0].userTexts.includes(prompt)).toBe(true);
});
