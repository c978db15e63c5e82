import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { gatherWorktrees, removeWorkspace } from "../../src/index.ts";
import { KINDS, makeWorkspace } from "../fixture.ts";

const NOBODY = 65534;
const ALLOW = "-c protocol.file.allow=always";

describe.each(KINDS)("in a %s workspace", (_, kind) => {
  test("a submodule's worktree is not taken for the repository's of the same name", async () => {
    const { run, repo, sh, inside, save } = await makeWorkspace(
      `git init -q ../library; (cd ../library; commit l.txt library); git ${ALLOW} submodule add -q ../library
      commit .gitignore .trees`,
      kind,
    );
    const tmp = `${run.dir}.outside/tmp`;
    inside(`git worktree add -q --detach '${tmp}/fix'; echo top > '${tmp}/fix/top.txt'
      git -C library worktree add -q --detach "$PWD/.trees/fix"; echo inner > .trees/fix/inner.txt`);
    await save();
    const ref = `refs/warden/kept/${run.id}/worktree/fix`;
    expect(sh(repo, `git show ${ref}:top.txt`)).toBe("top");
    expect(sh(repo, `git -C library show ${ref}:inner.txt`)).toBe("inner");
  });

  test("a worktree with relative paths is found at another depth", async () => {
    const { run, inside, save, filesAt } = await makeWorkspace("", { ...kind, hasNewGit: true });
    inside(
      `git worktree add -q --detach --relative-paths one; echo loose > one/b.txt; mkdir -p a/b; mv one a/b`,
    );
    await save();
    expect(filesAt(`refs/warden/kept/${run.id}/worktree/one`)).toEqual({ "a.txt": "base", "b.txt": "loose" });
  });

  test("a worktree whose path is not UTF-8 stops the save, and is named", async () => {
    const { run, inside, save } = await makeWorkspace("", kind);
    inside(`git worktree add -q --detach '${run.dir}.outside/tmp/'"$(printf 'b\\377d')/one"`);
    await expect(save()).rejects.toThrow(/\/one cannot be read/);
  });
});

test("a read-only worktree is gathered from a home, beside an earlier one of its name", async () => {
  const { run, root, sh, inside, save, keptIn } = await makeWorkspace("", { isSandboxed: true });
  const home = { path: path.join(root, "home"), seenAt: "/warden/home" };
  const add = (text) =>
    inside(`git worktree add -qf --detach '${home.path}/one'; echo ${text} > '${home.path}/one/b.txt'`);
  add("first");
  await gatherWorktrees(run.dir, home);
  add("second");
  sh(root, "chmod -R a-w home");
  // Permissions do not stop root.
  const isRoot = process.geteuid() === 0;
  if (isRoot) {
    sh(root, `chown -R ${NOBODY} .`);
    process.seteuid(NOBODY);
  }
  try {
    await gatherWorktrees(run.dir, home);
  } finally {
    if (isRoot) process.seteuid(0);
  }
  if (isRoot) sh(root, "chown -R 0 .");

  const { kept } = await save();
  expect(keptIn()).toEqual(["worktree/one", "worktree/one-2"]);
  expect(kept.map((ref) => sh(run.repo, `git show ${ref}:b.txt`)).sort()).toEqual(["first", "second"]);
  await removeWorkspace(run);
  expect([fs.readdirSync(home.path), fs.readdirSync(path.dirname(run.dir))]).toEqual([[], []]);
});
