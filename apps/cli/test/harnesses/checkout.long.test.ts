import fs from "node:fs";
import path from "node:path";
import { codexHookApproval, processesUnder, read, until, withAgents, writeFiles } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { asks, call, DONE, hook, shell, steps } from "./support.ts";

const FIRST_RUN = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["dummy"] } };

/** Each server, hook and command of these tests leaves a mark, which shows what the harness let run. */
async function start(interactive) {
  const scripts = {
    allowed: [shell(`sh -c 'touch "$HOME/marks/allowed$CLAUDE_CODE_SANDBOXED"'`), DONE],
    rooted: [call("Write", { file_path: "kept/a.json", content: "{}" }), DONE],
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  const marks = path.join(fleet.home, "marks");

  function commit(files) {
    writeFiles(repo, files);
    fleet.git(repo, "add", "--all", "--force");
    fleet.git(repo, "commit", "-m", "Add settings");
  }
  function post(body) {
    fs.rmSync(marks, { recursive: true, force: true });
    fs.mkdirSync(marks);
    model.requests.length = 0;
    return fleet.post({ repo, interactive, permissions: "edits", prompt: "SCRIPT:hello", ...body });
  }
  async function finish(id) {
    if (interactive) {
      await fleet.when(id, "is done", ({ activity, summary }) => activity === "idle" && summary !== null);
      await fleet.ok(["finish", id]);
    }
    expect((await fleet.closed(id)).state).toBe("succeeded");
    return fs.readdirSync(marks).sort();
  }
  async function meetsTrustDialog(body) {
    const id = await post(body);
    expect((await asks(fleet, id)).text).toMatch(/trust/i);
    await fleet.ok(["cancel", id]);
    expect([fs.readdirSync(marks), steps(model)]).toEqual([[], []]);
  }
  function addWorktree() {
    fleet.git(repo, "worktree", "add", fleet.file("linked"));
    return fleet.file("linked");
  }
  const server = (name) => ({ command: "touch", args: [path.join(marks, name)] });
  const marksOf = async (body) => finish(await post(body));
  return { fleet, model, repo, marks, commit, post, finish, marksOf, meetsTrustDialog, addWorktree, server };
}

describe.each([false, true])("a workspace is treated as its checkout (in a terminal: %s)", (interactive) => {
  test("by Claude Code", async () => {
    const {
      fleet,
      model,
      repo,
      marks,
      commit,
      post,
      finish,
      marksOf,
      meetsTrustDialog,
      addWorktree,
      server,
    } = await start(interactive);
    commit({
      ".claude/settings.json": {
        permissions: { allow: ["Bash(sh:*)"] },
        hooks: { Stop: hook(`touch ${marks}/hook`) },
      },
      ".mcp.json": { mcpServers: { approved: server("approved"), rejected: server("rejected") } },
    });
    const project = {
      mcpServers: { local: server("local"), localOff: server("localOff") },
      enabledMcpjsonServers: ["approved"],
      disabledMcpjsonServers: ["rejected"],
      disabledMcpServers: ["userOff", "localOff", "claude.ai Mail", "plugin:a:b"],
    };
    const state = (hasTrustDialogAccepted) => ({
      ...FIRST_RUN,
      mcpServers: { user: server("user"), userOff: server("userOff") },
      projects: {
        [repo]: { ...project, hasTrustDialogAccepted },
        [fleet.dir]: { hasTrustDialogAccepted: true },
      },
    });
    const prompt = "SCRIPT:allowed";
    const all = ["allowed", "approved", "hook", "local", "user"];

    writeFiles(fleet.home, { ".claude.json": state(false) });
    if (interactive) await meetsTrustDialog({ prompt });
    else expect(await marksOf({ prompt })).toEqual(all.slice(1));

    writeFiles(fleet.home, { ".claude.json": state(true) });
    const id = await post({ prompt });
    expect(await finish(id)).toEqual(all);
    expect(await fleet.logs(id)).not.toContain("has not been trusted");
    expect(await marksOf({ prompt, repo: addWorktree() })).toEqual(all);
    const memory = /projects\/[\w-]+\/memory/.exec(steps(model)[0].raw)[0];
    const { projects } = JSON.parse(read(path.join(fleet.home, ".claude.json")));
    expect(Object.keys(projects).filter((key) => projects[key].hasTrustDialogAccepted)).toEqual([
      repo,
      fleet.dir,
    ]);

    expect(await marksOf({ prompt, repo: undefined, cwd: repo })).toEqual(all);
    expect(steps(model)[0].raw).toContain(memory);
  });

  test("by Codex", async () => {
    const { fleet, repo, marks, commit, marksOf, meetsTrustDialog, addWorktree } = await start(interactive);
    const command = `touch ${marks}/hook`;
    commit({
      ".codex/config.toml": `[mcp_servers.project]\ncommand = "touch"\nargs = ["${marks}/server"]\n`,
      ".codex/hooks.json": { hooks: { UserPromptSubmit: hook(command) } },
    });
    const file = path.join(fleet.home, ".codex/config.toml");
    const base = read(file) + codexHookApproval(`${repo}/.codex/hooks.json`, "UserPromptSubmit", command);
    const trusting = (folder) => `${base}[projects."${folder}"]\ntrust_level = "trusted"\n`;
    const agent = "codex";

    fs.writeFileSync(file, trusting(fleet.dir));
    for (const place of [{ repo }, { repo: undefined, cwd: repo }]) {
      if (interactive) await meetsTrustDialog({ agent, ...place });
      else expect(await marksOf({ agent, ...place })).toEqual([]);
    }

    fs.writeFileSync(file, trusting(repo));
    for (const place of [{ repo }, { repo: addWorktree() }, { repo: undefined, cwd: repo }]) {
      expect(await marksOf({ agent, ...place })).toEqual(["hook", "server"]);
    }
    expect(read(file)).not.toContain(fleet.data);
  });

  test("by Pi", async () => {
    const { fleet, repo, marks, commit, marksOf, meetsTrustDialog } = await start(interactive);
    commit({
      ".pi/extensions/mark.ts": `import fs from "node:fs";\nexport default () => fs.writeFileSync("${marks}/extension", "");`,
    });
    async function marksWith(decisions) {
      writeFiles(fleet.home, { ".pi/agent/trust.json": decisions });
      const left = await marksOf({ agent: "pi" });
      expect(read(path.join(fleet.home, ".pi/agent/trust.json"))).toBe(JSON.stringify(decisions));
      return left;
    }
    if (interactive) await meetsTrustDialog({ agent: "pi" });
    expect(await marksWith({ [repo]: true })).toEqual(["extension"]);
    expect(await marksWith({ [fleet.dir]: true, [repo]: false })).toEqual([]);
    expect(await marksWith({ [fleet.data]: true })).toEqual([]);
  });
});

test("the key of a local MCP server is on no command line", async () => {
  const { fleet, repo, post, server } = await start(false);
  const mcpServers = { local: { ...server("local"), env: { API_KEY: "MARK_SECRET" } } };
  writeFiles(fleet.home, { ".claude.json": { projects: { [repo]: { mcpServers } } } });
  const id = await post({ permissions: "all", prompt: "SCRIPT:hang" });
  const { git } = await fleet.running(id);
  await until("its tool runs", () => fs.existsSync(path.join(git.workspace, "started")));
  const commands = processesUnder(git.workspace).map((pid) => read(`/proc/${pid}/cmdline`));
  expect(commands.join()).toContain("--mcp-config");
  expect(commands.join()).not.toContain("MARK_SECRET");
});

test("a linked worktree's workspace obeys the main one's local rules, whose paths start at its own top", async () => {
  const { fleet, repo, post, addWorktree } = await start(false);
  writeFiles(repo, { ".claude/settings.local.json": { permissions: { deny: ["Edit(/kept/**)"] } } });
  const linked = addWorktree();
  for (const place of [{ repo: linked }, { repo: undefined, cwd: linked }]) {
    const run = await fleet.closed(await post({ ...place, prompt: "SCRIPT:rooted" }));
    expect(await fleet.logs(run.id)).toContain("denied by your permission settings");
  }
});
