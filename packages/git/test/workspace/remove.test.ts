import fs from "node:fs";
import fsPromises from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { removeWorkspace } from "../../src/index.ts";
import { makeWorkspace } from "../fixture.ts";

const NOBODY = 65534;

test("removes the workspace and its pin, and can be repeated", async () => {
  const { run, repo, workspace, sh, save } = await makeWorkspace(
    "git worktree add -q ../away; rm -r ../away",
  );
  sh(workspace, `echo work > b.txt; ln -s '${repo}' link`);
  const saved = { ...(await save()), warnings: [] };
  await removeWorkspace(run);
  await removeWorkspace(run);
  expect(fs.readdirSync(path.dirname(workspace))).toEqual([]);
  expect(sh(repo, "ls .git/worktrees; git for-each-ref refs/warden; cat a.txt")).toBe("away\nbase");
  expect(await save()).toEqual(saved);
});

test("a removal that stopped midway is never saved as deleted files", async () => {
  const { run, workspace, sh, save } = await makeWorkspace();
  sh(workspace, "echo work > b.txt");
  const saved = await save();
  const { readdir } = fsPromises;
  const spy = vi.spyOn(fsPromises, "readdir").mockImplementation(async (target, options) => {
    if (target !== path.dirname(workspace)) return readdir(target, options);
    sh(target, "mkdir run; touch run/a.txt");
    throw new Error("stopped");
  });
  onTestFinished(() => spy.mockRestore());
  await expect(removeWorkspace(run)).rejects.toThrow("stopped");
  spy.mockRestore();

  expect(await save()).toEqual(saved);
  await removeWorkspace(run);
  expect(fs.readdirSync(path.dirname(workspace))).toEqual([]);
});

test("removes read-only directories", async () => {
  const { run, root, workspace, sh } = await makeWorkspace();
  sh(workspace, "mkdir -p cache/deep; touch cache/deep/file; chmod 0 cache/deep; chmod 500 cache .");
  // Permissions do not stop root.
  const isRoot = process.geteuid() === 0;
  if (isRoot) {
    sh(root, `chown -R ${NOBODY} .`);
    process.seteuid(NOBODY);
  }
  try {
    await removeWorkspace(run);
  } finally {
    if (isRoot) process.seteuid(0);
  }
  expect(fs.readdirSync(path.dirname(workspace))).toEqual([]);
});

test("removes a workspace whose repository is gone", async () => {
  const { run, repo, workspace } = await makeWorkspace();
  fs.rmSync(repo, { recursive: true });
  await removeWorkspace(run);
  expect(fs.existsSync(workspace)).toBe(false);
});
