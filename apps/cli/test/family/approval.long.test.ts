import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { LAUNCHER, read, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { asks, call, DONE } from "../harnesses/support.ts";

test("under `ask`, a command that an agent may dispatch unasked waits for its own approval", async () => {
  const scripts = { delegate: [] };
  const { fleet, repo } = await withAgents({ scripts, config: { max_concurrent: 8 } });
  const register = ["mcp", "add", "--scope", "user", "warden", "--", process.execPath, LAUNCHER, "mcp"];
  execFileSync("claude", register, { env: fleet.env, cwd: repo });
  const child = (name, then, options = {}) =>
    call("mcp__warden__dispatch_run", {
      name,
      command: ["sh", "-c", `echo ran >> ${fleet.file(name)}; ${then}`],
      ...options,
    });
  scripts.delegate.push(
    child("approved", `[ $(wc -l < ${fleet.file("approved")}) = 2 ]`, { keep_alive: true }),
    child("denied", "true", { keep_alive: true }),
    child("cancelled", "true"),
    child("late", "true", { timeout: "1s" }),
    call("mcp__warden__dispatch_run", { name: "unasking", agent: "pi", prompt: "SCRIPT:hello" }),
    DONE,
  );
  const parent = await fleet.closed(
    await fleet.post({ repo, prompt: "SCRIPT:delegate", permissions: "ask", allow: "mcp__warden" }),
  );
  expect(parent).toMatchObject({ state: "succeeded", denials: [] });
  for (const name of ["approved", "denied", "cancelled"])
    expect((await asks(fleet, name)).text).toContain(`Bash: sh -c 'echo ran >> ${fleet.file(name)};`);
  expect((await asks(fleet, "unasking")).text).toContain("(pi, which runs any command unasked) SCRIPT:hello");
  await fleet.ok(["approve", "unasking"]);
  expect(await fleet.closed("unasking")).toMatchObject({ state: "succeeded", summary: "Hello." });
  expect((await fleet.closed("late")).reason).toBe("timed_out");

  await fleet.crash();
  await fleet.start();
  expect((await fleet.show("approved")).activity).toBe("needs_input");
  expect(fs.existsSync(fleet.file("approved"))).toBe(false);
  await fleet.ok(["approve", "approved"]);
  await fleet.ok(["deny", "denied", "-m", "not that"]);
  await fleet.ok(["cancel", "cancelled"]);
  // Its first attempt fails, and the second is not asked about again.
  expect(await fleet.closed("approved")).toMatchObject({ state: "succeeded", attempt: 2, question: null });
  expect(read(fleet.file("approved"))).toBe("ran\nran\n");
  expect(await fleet.closed("denied")).toMatchObject({
    reason: "spawn_failed",
    detail: "its command was denied: not that",
    attempt: 1,
  });
  expect(await fleet.closed("cancelled")).toMatchObject({ state: "cancelled", question: null });
  expect(["denied", "cancelled", "late"].filter((name) => fs.existsSync(fleet.file(name)))).toEqual([]);
});
