import { startInteractive } from "@warden/test-kit";
import { expect, test } from "vitest";
import { runToEnd, withSandboxes } from "../gateway/support.ts";
import { steps } from "../harnesses/support.ts";

const OWN = {
  claude: ["--system-prompt", "MARK_OWN"],
  pi: ["--system-prompt", "MARK_OWN"],
  codex: ["-c", 'instructions="MARK_OWN"'],
};

test.for(Object.keys(OWN))(
  "%s gets its own arguments, headless, in a follow-up and in a terminal",
  async (agent) => {
    const agents = { own: { harness: agent, args: OWN[agent] } };
    const { fleet, model, repo } = await withSandboxes({ config: { agents } });
    const flags = OWN[agent].map((word) => `--agent-arg=${word}`);
    const run = await runToEnd(fleet, ["--agent", agent, "--repo", repo, ...flags, "SCRIPT:hello"]);
    expect(run.state, run.detail).toBe("succeeded");
    await fleet.closed((await fleet.json(["continue", run.id, "SCRIPT:hello"])).id);
    const session = await startInteractive(fleet, { agent: "own", repo, prompt: "SCRIPT:hello" });
    await session.logged("Hello.");
    expect(steps(model).map(({ raw }) => raw.includes("MARK_OWN"))).toEqual([true, true, true]);
  },
);

test("a reserved argument is refused at dispatch, and another agent does not get the arguments", async () => {
  const { fleet, repo } = await withSandboxes();
  const { stderr } = await fleet.expect(2, ["run", "--agent-arg", "--max-budget-usd=9", "hi"]);
  expect(stderr).toMatch(/"--max-budget-usd" would break warden's control of claude.*use --max-usd/s);

  const run = await runToEnd(fleet, ["--repo", repo, "--agent-arg=--effort=high", "SCRIPT:hello"]);
  const next = await fleet.json(["continue", run.id, "--agent", "codex", "SCRIPT:hello"]);
  expect((await fleet.closed(next.id)).state).toBe("succeeded");
});
