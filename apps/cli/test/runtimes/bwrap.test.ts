import fs from "node:fs";
import path from "node:path";
import { Fleet, startFleet, startInteractive, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { confinementSuite, testPrograms } from "./boxed.ts";

const provide = () => ({ config: { sandbox: { read_only: testPrograms() } } });

confinementSuite("bwrap", provide);

test("a harness is mounted by itself, and gets a stand-in for its login and nothing else of the home", async () => {
  const look = {
    text: "Looking.",
    shell: "cat ~/.claude/.credentials.json ~/.claude.json; ls ~/.claude > seen.txt",
  };
  const { fleet, model, repo } = await withAgents({ scripts: { look: [look, { text: "Done." }] } });
  const files = {
    ".claude/.credentials.json":
      '{"claudeAiOauth":{"accessToken":"MARK_PRIVATE","subscriptionType":"MARK_LOGIN"}}',
    ".claude/history.jsonl": "{}",
    ".claude.json": '{"mcpServers":{"MARK_PRIVATE":{}}}',
  };
  fs.mkdirSync(path.join(fleet.home, ".claude"));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(fleet.home, name), content);
  const run = await fleet.closed(await fleet.post({ runtime: "bwrap", repo, prompt: "SCRIPT:look" }));
  expect(run).toMatchObject({ state: "succeeded", permissions: "all" });
  expect(model.requests.at(-1).raw).toContain("MARK_LOGIN");
  expect(model.requests.at(-1).raw).not.toContain("MARK_PRIVATE");
  expect(fleet.git(repo, "show", `${run.git.branch}:seen.txt`)).not.toContain("history.jsonl");
});

test("work in a terminal cannot type into it or signal the runner, and a folder's .git is kept from it", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const typing = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSTI, b'x')";
  const script = `python3 -c "${typing}"; echo edit > a.txt; touch .git/new; read -r _; kill -KILL 0`;
  const run = await startInteractive(fleet, { runtime: "bwrap", cwd: repo, command: ["sh", "-c", script] });
  await run.shows(/Operation not permitted.*Read-only file system/s);
  await run.keys("Enter");
  expect(await fleet.closed(run.id)).toMatchObject({
    exit_code: 137,
    warnings: [`with no --repo, the sandbox can change what is in ${repo}`],
  });
  expect(fleet.git(repo, "status", "--short")).toBe("M a.txt");
});

test("what a runtime cannot do refuses the dispatch, and nothing runs in a weaker one", async () => {
  const fleet = new Fleet({ config: { docker: { host: "unix:///nowhere/docker.sock" } } });
  fs.mkdirSync(fleet.file("bin"));
  const forbidden = "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1";
  fs.writeFileSync(fleet.file("bin/bwrap"), forbidden, { mode: 0o755 });
  fs.writeFileSync(fleet.file("bin/mine"), "#!/bin/sh", { mode: 0o755 });
  await fleet.start({ WARDEN_RUNTIME: "bwrap" });
  const refusal = async (body) =>
    (await (await fleet.api("/api/v1/runs", { body: { command: ["true"], ...body } })).json()).error;

  expect(await refusal({})).toBe(
    "the runtime bwrap is not available: bwrap: No permissions to create new namespace",
  );
  expect(await refusal({ runtime: "docker", image: "any" })).toMatch(
    /engine at \/nowhere\/docker.sock cannot be reached/,
  );
  expect(await refusal({ runtime: "docker" })).toBe("the runtime docker needs an image");
  expect(await refusal({ runtime: "local", network: "none" })).toBe(
    "a local run cannot be kept off the network",
  );
  expect(await refusal({ image: "any" })).toBe("the runtime bwrap has no images");
  await Promise.all([fleet.check("bwrap", "fail"), fleet.check("docker", "warn")]);

  fs.rmSync(fleet.file("bin/bwrap"));
  await fleet.check("bwrap", "ok");
  expect(await refusal({ command: ["mine"] })).toBe(
    `the program ${fleet.file("bin/mine")} is outside what a sandbox sees`,
  );
  expect((await fleet.get("/api/v1/runs")).runs).toEqual([]);
});
