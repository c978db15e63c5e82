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

  test("worktrees in `.git` are saved, though they were copied, pruned or cut from their repository", async () => {
    const { run, inside, save, keptIn, filesAt } = await makeWorkspace("", kind);
    inside(`add() { git worktree add -q --detach .git/trees/$1; echo $1 > .git/trees/$1/b.txt; }
      add pruned; mv .git/trees/pruned .git/trees/moved; git worktree prune
      add first; cp -a .git/trees/first .git/trees/copy; echo copy > .git/trees/copy/b.txt
      add cut; rm .git/trees/cut/.git`);
    await save();
    const names = ["copy", "cut", "first", "pruned"];
    expect(keptIn()).toEqual(names.map((name) => `worktree/${name}`));
    expect(names.map((name) => filesAt(`refs/warden/kept/${run.id}/worktree/${name}`)["b.txt"])).toEqual(
      names,
    );
  });

  test("what was staged in a worktree is kept when it is both copied and moved", async () => {
    const { inside, save, filesAt } = await makeWorkspace("", kind);
    inside(`git worktree add -q --detach one; (cd one; echo staged > b.txt; git add b.txt; echo later > b.txt)
      cp -a one backup; mv one moved`);
    const { kept } = await save();
    expect(kept.map((ref) => filesAt(ref)["b.txt"]).sort()).toEqual(["later", "staged"]);
  });

  test("a copy of a sparse worktree deletes none of the files that it never had", async () => {
    const { inside, save, filesAt } = await makeWorkspace(
      "mkdir in out; commit in/f in; commit out/f out",
      kind,
    );
    inside(`git sparse-checkout set in; git worktree add -q --detach one; test ! -e one/out
      cp -a one copy; echo copy > copy/in/f`);
    const { kept } = await save();
    expect(kept.map(filesAt)).toEqual([{ "a.txt": "base", "in/f": "copy", "out/f": "out" }]);
  });

  test("a repository in a nested repository's worktree keeps its history", async () => {
    const { run, repo, sh, inside, save } = await makeWorkspace("", kind);
    inside(`git init -q nested; cd nested; commit n.txt nested
      for place in "$PWD/../inside" '${run.dir}.outside/tmp/outside'; do git worktree add -q --detach "$place"
        (cd "$place"; git init -q inner; cd inner; commit i.txt "$(basename "$place")"; git rm -q i.txt); done`);
    await save();
    const subjects = sh(repo, "git log --format=%s --glob=refs/warden/kept").split("\n");
    expect(subjects).toEqual(expect.arrayContaining(["i.txt: inside", "i.txt: outside"]));
  });

  test("a file that lies deeper than a path can name stops the save", async () => {
    const { run, inside, save } = await makeWorkspace("", kind);
    inside(`mkdir tree; echo deep > tree/b.txt
      for pass in $(seq 20); do mkdir new; mv tree new/${"d".repeat(250)}; mv new tree; done`);
    try {
      await expect(save()).rejects.toThrow(/the folders in tree\/d+… go deeper than a path can name/);
    } finally {
      await removeWorkspace(run);
    }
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

test("a worktree in a sandbox's home is gathered though it has lost its `.git` file", async () => {
  const { run, root, inside, save, filesAt } = await makeWorkspace("", { isSandboxed: true });
  const home = { path: path.join(root, "home"), seenAt: "/warden/home" };
  inside(`git worktree add -q --detach '${home.path}/one'; echo loose > '${home.path}/one/b.txt'
    rm '${home.path}/one/.git'; echo /warden/home/one/.git > .git/worktrees/one/gitdir`);
  run.seenAt = "/workspace";
  await gatherWorktrees(run.dir, home);
  expect((await save()).kept.map(filesAt)).toEqual([{ "a.txt": "base", "b.txt": "loose" }]);
});

test("a local worktree that is moved out of reach is named, and left alone", async () => {
  const { run, root, sh, inside, save } = await makeWorkspace();
  inside(
    `git worktree add -q --detach '${root}/one'; echo loose > '${root}/one/b.txt'; mv '${root}/one' '${root}/two'`,
  );
  expect((await save()).warnings).toEqual([expect.stringContaining(`${root}/one was moved or deleted`)]);
  await removeWorkspace(run);
  expect(sh(root, "cat two/b.txt")).toBe("loose");
});
