import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createWorkspace, removeWorkspace, saveWork } from "../../src/index.ts";
import { counted, makeRepo, makeWorkspace, SAVING, stoppingAt } from "../fixture.ts";

const STATE = "git status --porcelain --branch; cat a.txt";
const FRESH = "## warden/run\nbase";

test("checks out the base on the run's branch, whatever the user's hooks do", async () => {
  const { run, repo, workspace, sh } = makeRepo();
  sh(repo, "commit a.txt later; echo dirty > a.txt");
  for (const hook of ["post-checkout", "reference-transaction"]) {
    fs.writeFileSync(path.join(repo, ".git/hooks", hook), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  }
  await createWorkspace(run);
  expect(sh(workspace, STATE)).toBe(FRESH);
  expect(sh(repo, "git status --porcelain --branch")).toBe("## main\n M a.txt");
});

test.each([
  ["a bare repository", "git clone -q --bare . ../other"],
  ["a linked worktree", "git worktree add -q ../other"],
])("a run's whole life works from %s", async (_, prepare) => {
  const { root, repo, workspace, sh, ...fixture } = makeRepo();
  sh(repo, prepare);
  const run = { ...fixture.run, repo: path.join(root, "other") };
  await createWorkspace(run);
  sh(workspace, "echo work > b.txt");
  await saveWork(run, SAVING);
  await removeWorkspace(run);
  expect(sh(run.repo, "git show warden/run:b.txt")).toBe("work");
  expect(sh(run.repo, "git worktree list")).not.toContain(workspace);
});

test("sixteen are made, saved and removed at once", async () => {
  const { run, repo, workspace, sh, filesAt } = makeRepo();
  const lives = Array.from({ length: 16 }, async (_, n) => {
    const own = { ...run, id: `${n}`, branch: `warden/${n}`, dir: `${workspace}-${n}/files` };
    await createWorkspace(own);
    fs.writeFileSync(path.join(own.dir, "n.txt"), `${n}`);
    await saveWork(own, SAVING);
    await removeWorkspace(own);
  });
  await Promise.all(lives);
  for (const n of lives.keys()) expect(filesAt(`warden/${n}`)).toEqual({ "a.txt": "base", "n.txt": `${n}` });
  expect(sh(repo, "git for-each-ref refs/warden")).toBe("");
});

test("can be repeated after a stop at any call of git, and half a workspace is never saved", async () => {
  let stops = 0;
  for (; ; stops += 1) {
    const fixture = makeRepo();
    const { run, base, workspace, sh } = fixture;
    if (await createWorkspace({ ...run, env: stoppingAt(stops + 1, fixture) }).catch(() => false)) break;
    if (fs.existsSync(workspace)) {
      expect(await counted(run, await saveWork(run, SAVING))).toMatchObject({ head: base, commits: 0 });
    }
    await createWorkspace(run);
    expect(sh(workspace, STATE)).toBe(FRESH);
  }
  expect(stops).toBeGreaterThan(5);
});

test("can be repeated after git itself was killed", async () => {
  const { run, repo, workspace, sh } = await makeWorkspace();
  sh(workspace, "rm -r .git a.txt; touch ../run.partial");
  sh(`${repo}/.git`, "touch refs/heads/warden/run.lock refs/warden/open/run.lock");
  await createWorkspace(run);
  expect(sh(workspace, STATE)).toBe(FRESH);
});

test("a checkout that fails leaves nothing behind", async () => {
  const { run, repo, workspace, sh } = makeRepo();
  sh(repo, "echo '* filter=x' > .git/info/attributes");
  sh(repo, "git config filter.x.smudge false; git config filter.x.required true");
  await expect(createWorkspace(run)).rejects.toThrow("smudge filter x failed");
  expect(fs.readdirSync(path.dirname(workspace))).toEqual([]);
  expect(sh(repo, "git branch; git for-each-ref refs/warden")).toBe("* main");
});

test("a branch named warden is explained", async () => {
  const { run, repo, sh } = makeRepo();
  sh(repo, "git branch warden");
  await expect(createWorkspace(run)).rejects.toMatchObject({
    message: `${repo} has a branch named "warden", so git cannot make the branch warden/run`,
    nextStep: "rename it there with `git branch -m warden warden-old`",
  });
});

test("a folder with somebody's files is left alone", async () => {
  const { run, workspace, sh } = makeRepo();
  fs.mkdirSync(workspace, { recursive: true });
  sh(workspace, "touch mine");
  await expect(createWorkspace(run)).rejects.toMatchObject({ code: "conflict" });
  expect(fs.readdirSync(workspace)).toEqual(["mine"]);
});
