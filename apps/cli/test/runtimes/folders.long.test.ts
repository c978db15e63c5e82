import fs from "node:fs";
import { read, startFleet, writeFiles } from "@warden/test-kit";
import { expect, test } from "vitest";

const SCRIPT = ["--", "sh", "-c", "cat .env 2>/dev/null; rm -f a.txt; pwd"];
const BWRAP = ["run", "--runtime", "bwrap"];

test("a sandboxed command that is typed inside a checkout gets a workspace, from its project's base", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  writeFiles(repo, { ".env": "PRIVATE=1\n", ".git/info/exclude": ".env\n" });
  const run = await fleet.closed((await fleet.json([...BWRAP, ...SCRIPT], 0, { cwd: repo })).id);
  expect(await fleet.logs(run.id)).toBe("/workspace\n");
  expect(fleet.git(repo, "diff", "--name-status", "main", run.git.branch)).toBe("D\ta.txt");

  const base = fleet.git(repo, "rev-parse", "HEAD");
  fleet.git(repo, "branch", "stable");
  fleet.git(repo, "commit", "--allow-empty", "-m", "Later");
  await fleet.ok(["project", "add", "app", repo, "--runtime", "bwrap", "--base", "stable"]);
  const ofProject = await fleet.closed((await fleet.json(["run", ...SCRIPT], 0, { cwd: repo })).id);
  expect(ofProject).toMatchObject({ state: "succeeded", runtime: "bwrap", git: { base } });
  expect(read(`${repo}/a.txt`)).toBe("original\n");
  const local = await fleet.json(["run", "--runtime", "local", "--", "true"], 0, { cwd: repo });
  expect(local).toMatchObject({ git: null, cwd: repo });
});

test("outside a checkout, a sandbox and its retry get the folder only by --cwd", async () => {
  const fleet = await startFleet();
  const cwd = fleet.file("plain");
  writeFiles(cwd, { ".env": "PRIVATE=1\n", "a.txt": "mine\n" });
  const first = await fleet.closed((await fleet.json([...BWRAP, ...SCRIPT], 0, { cwd })).id);
  const again = await fleet.closed((await fleet.json(["retry", first.id], 0, { cwd })).id);
  for (const { id, warnings } of [first, again]) {
    expect(await fleet.logs(id)).toBe("/warden/home\n");
    expect(warnings).toEqual([expect.stringMatching(/empty folder.*--cwd/)]);
  }
  expect(read(`${cwd}/a.txt`)).toBe("mine\n");

  const lent = await fleet.closed((await fleet.json([...BWRAP, "--cwd", ".", ...SCRIPT], 0, { cwd })).id);
  expect(await fleet.logs(lent.id)).toBe(`PRIVATE=1\n${cwd}\n`);
  expect(fs.existsSync(`${cwd}/a.txt`)).toBe(false);
});
