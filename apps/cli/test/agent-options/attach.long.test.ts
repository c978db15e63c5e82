import fs from "node:fs";
import { LIMITS } from "@warden/protocol";
import { startFleet, startInteractive, until, writeFiles } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { withSandboxes } from "../gateway/support.ts";
import { call, DONE, shell, steps } from "../harnesses/support.ts";
import { imagesIn, writeAttachments } from "./support.ts";

describe.for(["claude", "codex", "pi"])("%s", (agent) => {
  test.for(["local", "bwrap"])("is shown an image and reads a file unasked, under %s", async (runtime) => {
    const scripts = { read: [DONE] };
    const { fleet, model, repo } = await withSandboxes({ scripts });
    const attach = writeAttachments(fleet);
    const gate = await fleet.post({
      repo,
      command: ["sh", "-c", `until [ -e ${fleet.file("go")} ]; do sleep 0.1; done`],
    });
    const id = await fleet.post({
      agent,
      repo,
      runtime,
      attach,
      after: gate,
      permissions: "edits",
      prompt: "SCRIPT:read",
    });
    const folder =
      runtime === "local" ? fleet.file("data", "runs", id, "attachments") : "/warden/attachments";
    const notes = `${folder}/my_notes.txt`;
    scripts.read.unshift(agent === "claude" ? call("Read", { file_path: notes }) : shell(`cat ${notes}`));
    for (const file of attach) fs.rmSync(file);
    fleet.touch("go");

    const run = await fleet.closed(id);
    expect(run, run.detail).toMatchObject({ state: "succeeded", denials: [], git: { commits: 0 } });
    const [first, second] = steps(model);
    expect(first.userTexts.join()).toContain(notes);
    expect(imagesIn(first)).toBe(1);
    expect(second.raw).toContain("MARK_NOTES");
  });

  test("is shown an image in a terminal", async () => {
    const { fleet, model, repo } = await withSandboxes();
    const attach = writeAttachments(fleet);
    const session = await startInteractive(fleet, { agent, repo, attach, prompt: "SCRIPT:hello" });
    await session.logged("Hello.");
    expect(imagesIn(steps(model)[0])).toBe(1);
  });
});

test("a retry and another agent get the kept files, and a conversation is not shown an image twice", async () => {
  const { fleet, model, repo } = await withSandboxes();
  const attach = writeAttachments(fleet);
  const first = await fleet.closed(
    (await fleet.json(["run", "--repo", repo, "--attach", "shot.png", "SCRIPT:hello"])).id,
  );
  expect(fs.statSync(fleet.file("data", "runs", first.id, "attachments", "shot.png")).mode & 0o777).toBe(
    0o600,
  );
  for (const file of attach) fs.rmSync(file);
  for (const args of [
    ["retry", first.id],
    ["continue", first.id, "more"],
    ["continue", first.id, "--agent", "pi", "more"],
  ]) {
    const run = await fleet.closed((await fleet.json(args)).id);
    expect(run.state, run.detail).toBe("succeeded");
    expect(imagesIn(steps(model).at(-1)), args.join(" ")).toBe(1);
  }
});

test("a missing file, a folder and a file past the limit are refused at once", async () => {
  const fleet = await startFleet({
    config: { agents: { mine: { harness: "command", command: ["echo", "{prompt}"] } } },
  });
  writeFiles(fleet.dir, { "folder/a": "", large: "" });
  fs.truncateSync(fleet.file("large"), LIMITS.attachmentBytes + 1);
  const refusal = async (file: string): Promise<string> =>
    (await fleet.expect(2, ["run", "--agent", "mine", "--attach", file, "look"])).stderr;
  expect(await refusal("missing")).toContain("the attachment missing does not exist");
  expect(await refusal("folder")).toContain("is a folder");
  expect(await refusal("large")).toMatch(/is larger than 20 ?MiB/);
  expect((await fleet.get("/api/v1/runs")).runs).toEqual([]);
});

test.for(["local", "bwrap"])(
  "a child gets only its parent's files and arguments, under %s",
  async (runtime) => {
    const ask = (name: string, body: object): string =>
      `curl -s --unix-socket "\${WARDEN_URL#unix:}" http://warden/api/v1/runs -H "authorization: Bearer $WARDEN_TOKEN" -d '${JSON.stringify({ prompt: "child", ...body })}' | sed 's/^/${name} /'; echo`;
    const lines: string[] = [];
    const agents = {
      mine: {
        harness: "command",
        command: ["sh", "-c", '[ "$0" = parent ] && . ./parent.sh; echo "$0 $*"', "{prompt}"],
      },
    };
    const fleet = await startFleet({ config: { agents } });
    const [, notes] = writeAttachments(fleet);
    const repo = fleet.repo();
    const cwd = runtime === "local" ? "'$PWD'" : "/workspace";
    lines.push(
      `ln -s "${notes}" link; echo own > own.txt`,
      ask("host", { attach: [notes] }),
      ask("link", { attach: [`${cwd}/link`] }),
    );
    lines.push(ask("args", { agent_args: ["--wide"] }), ask("own", { attach: [`${cwd}/own.txt`] }));
    lines.push("sleep 100");
    writeFiles(repo, { "parent.sh": lines.join("\n") });
    fleet.git(repo, "add", ".");
    fleet.git(repo, "commit", "-m", "Add the parent's script");

    const id = await fleet.post({ agent: "mine", repo, runtime, agent_args: ["--narrow"], prompt: "parent" });
    await until("it has asked for each", async () => /^own .*\n/m.test(await fleet.logs(id)));
    const log = await fleet.logs(id);
    expect(log).toMatch(/^host .*no file in its parent's workspace/m);
    expect(log).toMatch(/^link .*no file in its parent's workspace/m);
    expect(log).toMatch(/^args .*its own --agent-arg/m);
    const child = await fleet.closed(JSON.parse(/^own (.*)/m.exec(log)[1]).id);
    expect(child.summary).toMatch(/attachments\/own\.txt --narrow$/);
    await fleet.ok(["cancel", id]);
  },
);
