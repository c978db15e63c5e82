import { withAcpAgents } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { runToEnd } from "../gateway/support.ts";
import { asks, call, DONE, shell, steps } from "../harnesses/support.ts";
import { imagesIn, writeAttachments } from "./support.ts";

const TOOLS = {
  opencode: { read: "read", write: "write", path: "filePath" },
  gemini: { read: "read_file", write: "write_file", path: "file_path" },
};

describe.for(Object.keys(TOOLS))("%s", (agent) => {
  const tools = TOOLS[agent];

  test("edits nothing until its plan is approved", async () => {
    const write = call(tools.write, { [tools.path]: "early.txt", content: "early" });
    const scripts = {
      plan: [write, shell("touch early.txt"), { text: "MARK_PLAN" }],
      work: [shell("echo done > done.txt"), DONE],
    };
    const { fleet, repo } = await withAcpAgents(scripts);
    const id = await fleet.post({ agent, repo, plan: true, permissions: "all", prompt: "SCRIPT:plan" });
    expect((await asks(fleet, id)).text).toBe("Plan: MARK_PLAN");
    await fleet.ok(["approve", id, "-m", "SCRIPT:work"]);
    const run = await fleet.closed(id);
    expect(run.state, run.detail).toBe("succeeded");
    expect(run.denials).toHaveLength(2);
    expect(fleet.git(repo, "diff", "--name-only", "main", run.git.branch)).toBe("done.txt");
  });

  test("is shown an image, and reads a file unasked in a sandbox", async () => {
    const scripts = { read: [call(tools.read, { [tools.path]: "/warden/attachments/my_notes.txt" }), DONE] };
    const { fleet, model, repo } = await withAcpAgents(scripts);
    const attach = writeAttachments(fleet).flatMap((file) => ["--attach", file]);
    const args = ["--agent", agent, "--repo", repo, "--runtime", "bwrap", "--permissions", "edits"];
    const run = await runToEnd(fleet, [...args, ...attach, "SCRIPT:read"]);
    expect(run, run.detail).toMatchObject({ state: "succeeded", denials: [], git: { commits: 0 } });
    expect(imagesIn(steps(model)[0])).toBe(1);
    expect(steps(model).at(-1).raw).toContain("MARK_NOTES");
  });
});
