import fs from "node:fs";
import { withAcpAgents, writeFiles } from "@warden/test-kit";
import { expect, test } from "vitest";
import { DONE, shell, steps } from "../harnesses/support.ts";

const TEST_MS = 300_000;

test.for(["local", "bwrap"])(
  "what the user's config denies stays denied, and what it allows is asked about (%s)",
  { timeout: TEST_MS },
  async (runtime) => {
    const scripts = { work: [shell("touch forbidden.txt"), shell("touch asked.txt"), DONE] };
    const { fleet, model, repo } = await withAcpAgents(scripts);
    const permission = { task: "allow", "*": "allow", bash: { "touch forbid*": "deny" }, webfetch: "deny" };
    writeFiles(fleet.home, { ".config/opencode/opencode.jsonc": { permission } });
    const id = await fleet.post({
      agent: "opencode",
      repo,
      runtime,
      permissions: "ask",
      prompt: "SCRIPT:work",
    });
    const { question } = await fleet.when(id, "asks or ends", (run) => run.question || run.ended_at);
    expect(question?.text, await fleet.logs(id)).toBe("shell: touch asked.txt");
    await fleet.ok(["approve", id]);
    const run = await fleet.closed(id);
    expect(fleet.git(repo, "diff", "--name-only", "main", run.git.branch)).toBe("asked.txt");
    expect(steps(model)[0].tools.filter((tool) => /^(task|webfetch|bash)$/.test(tool))).toEqual(["bash"]);
  },
);

test("a history with a secret is not kept, and a follow-up starts afresh", { timeout: TEST_MS }, async () => {
  const scripts = { tell: [shell("echo $MY_TOKEN"), DONE], more: [shell("touch more.txt"), DONE] };
  const { fleet, model, repo } = await withAcpAgents(scripts);
  const env = { MY_TOKEN: "a-dummy-secret-0123456789" };
  const task = { agent: "opencode", repo, runtime: "bwrap", permissions: "all", env };
  const first = await fleet.closed(await fleet.post({ ...task, prompt: "MARK_FIRST SCRIPT:tell" }));
  const next = await fleet.json(["continue", first.id, "--env", `MY_TOKEN=${env.MY_TOKEN}`, "SCRIPT:more"]);
  const run = await fleet.closed(next.id);
  expect(run, run.detail).toMatchObject({
    state: "succeeded",
    warnings: [expect.stringContaining("is gone")],
  });
  expect(fs.existsSync(fleet.inData("runs", first.id, "conversation"))).toBe(false);
  expect(steps(model).at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:more/s);
  expect(steps(model).at(-1).raw).not.toContain(env.MY_TOKEN);
});
