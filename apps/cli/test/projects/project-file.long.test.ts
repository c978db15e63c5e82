import fs from "node:fs";
import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { testPrograms } from "../runtimes/boxed.ts";
import { withRepo, write } from "../work/support.ts";

test("a repository's commands run on the host only once it is a project, and a run's edit of them changes nothing", async () => {
  const file = "setup: echo made > made.log\ncheck: test ! -e bad\ncopy: [.env]\n";
  const { fleet, repo, ran, followUp, commit } = await withRepo({
    ".warden.yaml": file,
    ".gitignore": ".env\n*.log\n",
  });
  write(repo, { ".env": "private\n" });
  const look = "cat made.log .env 2>/dev/null || true";

  const stranger = await ran(look);
  expect(stranger).toMatchObject({ state: "succeeded", check: null });
  expect(await fleet.logs(stranger.id)).toBe("");
  const advice = /setup, check, copy; .*`warden (project add .*)`/.exec(stranger.warnings.join());
  const boxed = await ran(look, { runtime: "bwrap" });
  expect(boxed).toMatchObject({
    check: { status: "passed" },
    warnings: [expect.stringContaining(": copy;")],
  });
  expect(await fleet.logs(boxed.id)).not.toContain("private");

  await fleet.ok(advice[1].split(" "));
  const edit = `printf 'check: "true"\\nsetup: touch ${fleet.file("ran")}\\n' > .warden.yaml`;
  const cheat = await ran(`${look}; ${edit}; commit bad yes`);
  expect(await fleet.logs(cheat.id)).toContain("made\nprivate\n");
  const failed = { reason: "check_failed", check: { command: "test ! -e bad" } };
  expect(cheat).toMatchObject(failed);
  const asChild = `${process.execPath} ${fleet.launcher} run --wait --repo . -- true || true`;
  expect(await followUp(cheat, asChild)).toMatchObject(failed);
  await fleet.spawn(["land", cheat.id, "--force", "--wait"]).done;
  expect(await fleet.get(`/api/v1/changes/${cheat.id}`)).toMatchObject({ state: "blocked" });
  const { runs } = await fleet.json(["ls", "--all"]);
  expect(runs.find(({ parent_id }) => parent_id)).toMatchObject(failed);
  expect(runs.find(({ trigger }) => trigger === "landing").command.at(-1)).toBe("test ! -e bad");
  expect(fs.existsSync(fleet.file("ran"))).toBe(false);

  await fleet.ok(["project", "set", "repo", "--check", "echo own"]);
  expect((await ran("true")).check.command).toBe("echo own");
  commit({ ".warden.yaml": "setup: make\nchekc: make test\n" });
  expect((await fleet.expect(2, ["run", "--repo", repo, "--", "true"])).stderr).toContain(
    ".warden.yaml, line 2",
  );
});

test("a repository narrows what its runs may do, and never widens it", async () => {
  const { fleet, repo } = await withAgents({ config: { sandbox: { read_only: testPrograms() } } });
  await fleet.ok(["queue", "pause"]);
  async function dispatched(file, body = {}) {
    write(repo, { ".warden.yaml": file });
    fleet.git(repo, "add", ".");
    fleet.git(repo, "commit", "--allow-empty", "-m", "Settings");
    return fleet.show(await fleet.post({ repo, prompt: "SCRIPT:hello", ...body }));
  }

  const wide =
    "permissions: all\nruntime: local\nnetwork: open\nmax_usd: 50\nallow: [Bash]\nallow_hosts: [a.test]\nland: true\n";
  expect(await dispatched(wide, { max_usd: 2 })).toMatchObject({
    ...{ permissions: "ask", max_usd: 2, allow: [], land: false },
    warnings: [expect.stringContaining("allow (line 5), allow_hosts (line 6), land (line 7)")],
  });
  expect(await dispatched(wide, { runtime: "bwrap" })).toMatchObject({
    network: "allowlist",
    allow_hosts: [],
  });

  const narrow = "runtime: bwrap\nnetwork: none\nmax_usd: '1'\ntimeout: 10m\n";
  const held = { runtime: "bwrap", network: "none", max_usd: 1, timeout_ms: 600_000, permissions: "ask" };
  const run = await dispatched(narrow, { max_usd: 2 });
  expect(run).toMatchObject(held);
  await fleet.ok(["cancel", run.id]);
  expect(await fleet.json(["retry", run.id])).toMatchObject(held);
  expect(await dispatched("permissions: edits\n")).toMatchObject({ permissions: "edits", runtime: "local" });
});
