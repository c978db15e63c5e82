import fs from "node:fs";
import path from "node:path";
import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { connect } from "../commands/mcp-client.ts";
import { testPrograms } from "../runtimes/boxed.ts";

const promptsOf = (requests) =>
  requests.filter((each) => !each.isSideRequest).map(({ userTexts }) => userTexts.join("\n"));

test("continue --agent gives another agent the branch and a digest, and nothing of the first agent's own", async () => {
  const scripts = {
    work: [
      { text: "On it.", shell: "echo $OWN > a.txt; git commit -qam 'Change a'; touch new.txt" },
      { text: "I said @so." },
    ],
    mend: [{ text: "On it.", shell: 'echo "[$OWN]" > mended.txt' }, { text: "Mended." }],
  };
  const agents = { first: { harness: "claude", max_usd: 3, env: { OWN: "first's" } } };
  const { fleet, model, repo } = await withAgents({ scripts, config: { agents } });
  const secret = "sk-test-0123456789abcdefghij";
  fleet.env.SERVICE_TOKEN = secret;
  const check = "test -f mended.txt || { echo MISSING_$((40 + 2)); exit 1; }";
  const options = [
    "--repo",
    repo,
    "--permissions",
    "all",
    "--model",
    "claude-sonnet-4-5",
    "--check",
    check,
    "--fix",
    "0",
  ];
  const first = await fleet.json(
    ["run", "--wait", "--agent", "first", ...options, `THE_TASK ${secret} SCRIPT:work`],
    1,
  );
  expect(first.reason).toBe("check_failed");

  model.requests.length = 0;
  const second = await fleet.json(["continue", first.id, "--agent", "codex", "--wait", "NEXT SCRIPT:mend"]);
  expect(second).toMatchObject({ state: "succeeded", agent: "codex", model: "gpt-5.4", max_usd: 3 });
  expect(second).toMatchObject({ check: { status: "passed" }, git: { branch: first.git.branch } });
  expect(second.session_id).not.toBe(first.session_id);
  expect(fleet.git(repo, "show", `${second.git.branch}:mended.txt`)).toBe("[]");
  const [told] = promptsOf(model.requests);
  for (const part of [
    "THE_TASK [redacted]",
    "I said \\@so.",
    "failed (check_failed)",
    "MISSING_42",
    "Change a",
    "new.txt",
  ])
    expect(told).toContain(part);
  expect(told).not.toContain(secret);
  expect(told).toMatch(/NEXT SCRIPT:mend$/);

  // Whichever run names the change, it is the new agent's now, and that has a conversation.
  const third = await fleet.json(["continue", first.id, "--wait", "THIRD SCRIPT:hello"]);
  expect(third).toMatchObject({ agent: "codex", session_id: second.session_id });
  expect(model.requests.at(-1).userTexts.at(-1)).toBe("THIRD SCRIPT:hello");

  fs.rmSync(path.join(fleet.home, ".codex/sessions"), { recursive: true });
  const fourth = await fleet.json(["continue", first.id, "--wait", "FOURTH SCRIPT:hello"]);
  expect(fourth.warnings.join()).toContain("conversation is gone");
  expect(promptsOf(model.requests).at(-1)).toMatch(/THE_TASK.*NEXT.*Mended\..*THIRD.*FOURTH/s);
});

test("retry --agent goes on with the branch, in a sandbox too, and a plain retry starts afresh", async () => {
  const { fleet, model, repo } = await withAgents({ config: { sandbox: { read_only: testPrograms() } } });
  const first = await fleet.json(["run", "--wait", "--runtime", "bwrap", "--repo", repo, "SCRIPT:edit"], 0);
  const taken = await fleet.json(["retry", first.id, "--agent", "pi", "--wait"]);
  expect(taken).toMatchObject({ state: "succeeded", harness: "pi", runtime: "bwrap", prompt: "SCRIPT:edit" });
  expect(taken).toMatchObject({ retried_from: first.id, git: { branch: first.git.branch } });
  expect(promptsOf(model.requests).at(-1)).toMatch(/digest.*b\.txt/s);

  const again = await fleet.json(["retry", first.id, "--agent", "claude", "--wait"]);
  expect(again.git.branch).not.toBe(first.git.branch);
  expect(promptsOf(model.requests).at(-1)).not.toContain("digest of that work");
  expect((await fleet.expect(2, ["retry", first.id, "--agent", "nobody"])).stderr).toContain(
    'no agent is named "nobody"',
  );
});

test("a run's own token cannot hand its child to another agent", async () => {
  const { fleet, repo } = await withAgents();
  const script =
    'id=$("$@" run --wait -- true); "$@" continue $id --agent pi hello; "$@" retry $id --agent pi; true';
  const run = await fleet.json(
    ["run", "--wait", "--repo", repo, "--", "sh", "-c", script, "sh", fleet.launcher],
    0,
  );
  expect((await fleet.ok(["logs", run.id])).stdout.match(/own token may not do this/g)).toHaveLength(2);
});

test("a program with no conversation gets the digest in every follow-up, also by way of MCP", async () => {
  const command = [
    "sh",
    "-c",
    'printf %s "$0" > told.txt; echo "$1" > argument.txt; echo I_DID_IT',
    "{prompt}",
  ];
  const agents = { one: { harness: "command", command }, two: { harness: "command", command } };
  const { fleet, repo } = await withAgents({ config: { agents } });
  const first = await fleet.closed(
    await fleet.post({ agent: "one", repo, agent_args: ["own"], prompt: "THE_TASK" }),
  );
  const inBranch = (file: string): string => fleet.git(repo, "show", `${first.git.branch}:${file}`);
  await fleet.ok(["continue", first.id, "--wait", "NEXT"]);
  expect(inBranch("told.txt")).toMatch(/THE_TASK.*I_DID_IT.*told\.txt.*NEXT$/s);
  expect(inBranch("argument.txt")).toBe("own");

  const { call } = await connect(fleet);
  const taken = await fleet.closed((await call("retry_run", { id: first.id, agent: "two" })).id);
  expect(taken).toMatchObject({ state: "succeeded", agent: "two" });
  expect(inBranch("told.txt")).toMatch(/THE_TASK.*NEXT.*THE_TASK$/s);
  expect(inBranch("argument.txt")).toBe("");
});
