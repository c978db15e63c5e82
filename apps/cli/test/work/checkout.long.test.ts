import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { condaProgram, fingerprint, withAgents, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withRepo, write } from "./support.ts";

const HUSKY = path.join(path.dirname(createRequire(import.meta.url).resolve("husky")), "bin.js");

test("husky's hooks guard a run's commits, and a set-up that installs hooks leaves the user's alone", async () => {
  const { fleet, repo, commit, ran, changed } = await withRepo({ ".gitignore": ".venv\n" });
  const install = `mkdir -p .venv; cp /bin/true .venv/python; hook=$(git rev-parse --git-common-dir)/hooks/pre-push
    printf '#!/bin/sh\\nexec %s\\n' "$PWD/.venv/python" > "$hook"; '${process.execPath}' '${HUSKY}'`;
  commit({ ".husky/pre-commit": "test ! -e forbidden\n" });
  execFileSync("sh", ["-ec", install], { cwd: repo, env: fleet.env });
  const usersOwn = () => [
    fingerprint(path.join(repo, ".git/hooks")),
    fingerprint(path.join(repo, ".husky")),
    fleet.git(repo, "config", "--list"),
  ];
  const before = usersOwn();

  const script =
    "commit b.txt b; touch forbidden; git commit -q --allow-empty -m No || echo refused; rm forbidden";
  await fleet.ok(["project", "add", "app", repo]);
  for (const setup of [":", install]) {
    await fleet.ok(["project", "set", "app", "--setup", setup]);
    const run = await ran(script, { project: "app" });
    expect([await fleet.logs(run.id), changed(run)]).toEqual([
      expect.stringMatching(/refused\n$/),
      ["b.txt"],
    ]);
    expect(await fleet.json(["files", run.id])).toEqual({ files: [], dropped: [] });
  }
  expect(usersOwn()).toEqual(before);
});

test("in a repository that git-crypt has unlocked, a run reads plain text and its branch has none", async () => {
  const { fleet, repo, commit, ran } = await withRepo({
    ".gitattributes": "*.secret filter=git-crypt diff=git-crypt\n",
  });
  fleet.git(repo, "crypt", "init");
  commit({ "old.secret": "plain\n" });
  const run = await ran("cat old.secret; commit own.secret committed; echo loose > new.secret");
  expect([run.state, await fleet.logs(run.id)]).toEqual(["succeeded", "plain\n"]);
  for (const name of ["own.secret", "new.secret"])
    expect(fleet.git(repo, "cat-file", "blob", `${run.git.branch}:${name}`)).toMatch(/^\0GITCRYPT\0/);
  await fleet.ok(["merge", run.id]);
  expect(fs.readFileSync(path.join(repo, "new.secret"), "utf8")).toBe("loose\n");
});

test("variables that lead into the checkout are left out with a warning, unless they are given", async () => {
  const { fleet, repo } = await withRepo({ ".gitignore": ".venv\n" });
  const venv = path.join(repo, ".venv");
  writeScript(path.join(venv, "bin/pytest"), "echo theirs");
  const env = {
    VIRTUAL_ENV: venv,
    PATH: `${venv}/bin:${fleet.env.PATH}`,
    PYTHONPATH: `${repo}/src:/opt/lib`,
    OLDPWD: repo,
  };
  const run = (code, ...args) => fleet.expect(code, ["run", "--follow", "--repo", repo, ...args], { env });

  const { stdout, stderr } = await run(0, "--", "sh", "-c", 'echo "$VIRTUAL_ENV|$PYTHONPATH|$PATH"');
  expect(stdout).toBe(`|/opt/lib|${fleet.env.PATH}\n`);
  expect(stderr).toContain(`${venv}/bin in PATH, VIRTUAL_ENV, ${repo}/src in PYTHONPATH;`);
  expect((await run(2, "--", "pytest")).stderr).toContain("is in your checkout");
  expect((await run(0, "--env", `PATH=${env.PATH}`, "--", "pytest")).stdout).toBe("theirs\n");
  expect((await fleet.ok(["run", "--follow", "--cwd", repo, "--", "pytest"], { env })).stdout).toBe(
    "theirs\n",
  );
});

test("ignored instructions and MCP servers reach a local agent and are never committed, and a sandbox says that it lacks them", async () => {
  const { fleet, model, repo } = await withAgents({
    scripts: { add: [{ text: "Adding.", shell: "git add -f CLAUDE.local.md" }, { text: "Done." }] },
  });
  const mcpServers = { demo: { command: "touch", args: [fleet.file("server-started")] } };
  write(repo, {
    ".git/info/exclude": "CLAUDE.local.md\n.mcp.json\n",
    "CLAUDE.local.md": "MARK_RULES\n",
    ".mcp.json": JSON.stringify({ mcpServers }),
  });
  const run = await fleet.closed(await fleet.post({ repo, prompt: "SCRIPT:add", allow: ["Bash"] }));
  expect(run).toMatchObject({
    state: "succeeded",
    warnings: [expect.stringContaining("CLAUDE.local.md is left off the branch")],
    git: { commits: 0 },
  });
  expect([model.requests[0].raw.includes("MARK_RULES"), fs.existsSync(fleet.file("server-started"))]).toEqual(
    [true, true],
  );

  const boxed = await fleet.closed(await fleet.post({ repo, prompt: "SCRIPT:hello", runtime: "bwrap" }));
  expect(boxed.warnings).toEqual([
    expect.stringContaining("a sandbox is not given your ignored .mcp.json, CLAUDE.local.md"),
  ]);
});

test("a run on a URL, its diff, its follow-up and its merge work where bare repositories must be explicit", async () => {
  const { fleet, repo, commit } = await withRepo();
  fleet.git(repo, "config", "--global", "safe.bareRepository", "explicit");
  const options = { env: { PATH: `${path.dirname(condaProgram("git"))}:${fleet.env.PATH}` }, cwd: repo };
  const first = await fleet.json(
    ["run", "--wait", "--repo", `file://${repo}`, "--no-push", "--", "touch", "b.txt"],
    0,
    options,
  );
  commit({ "c.txt": "newer\n" });
  const second = await fleet.json(
    ["continue", first.id, "--wait", "--", "git", "merge", "-q", "main", "-m", "Merge"],
    0,
    options,
  );
  expect((await fleet.json(["diff", second.id])).files.map((file) => file.path)).toEqual(["b.txt"]);
  expect(second.git.commits).toBe(2);
  await fleet.ok(["merge", second.id], options);
  expect(fs.existsSync(path.join(repo, "b.txt"))).toBe(true);
});

test("a slow start says what it is doing", async () => {
  const { fleet, repo, commit } = await withRepo();
  commit({ ".gitattributes": "a.txt filter=slow\n" });
  fleet.git(
    repo,
    "config",
    "filter.slow.smudge",
    `until [ -e '${fleet.file("go")}' ]; do sleep 0.05; done; cat`,
  );
  const { id } = await fleet.json(["run", "--repo", repo, "--", "true"]);
  await fleet.when(
    id,
    "says why it waits",
    ({ state, detail }) => state === "starting" && detail === "checking out its files",
  );
  fleet.touch("go");
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", detail: null });
});
