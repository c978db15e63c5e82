import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { gatherWorktrees, removeWorkspace } from "../../src/index.ts";
import { makeWorkspace } from "../fixture.ts";

async function makeSandbox(prepare = "", options = {}) {
  const fixture = await makeWorkspace(prepare, { isSandboxed: true, ...options });
  return { ...fixture, inside: (script) => fixture.sh(fixture.workspace, script, {}) };
}

test("its repository stands alone, and all kinds of work in it reach the branch once", async () => {
  const { run, repo, sh, inside, save, filesAt, changedFiles } = await makeSandbox(
    `commit .gitignore out; git tag v1; git checkout -qb other; commit secret.txt other; git checkout -q main
    git config http.extraHeader private; echo private > .git/hooks/pre-commit`,
  );
  expect(inside("git fsck; git for-each-ref --format='%(refname:short)'; git status --short")).toBe(
    "warden/run\nv1",
  );
  expect(inside("grep -rl -e private -e objects .git || :")).toBe("");
  expect(() => inside(`git cat-file -e ${sh(repo, "git rev-parse other")}`)).toThrow();
  inside(`commit b.txt committed
    mkdir out nested; echo junk > out/junk; echo forced > out/forced; git add -f out/forced
    echo loose > ':(odd) é'; echo run > tool; chmod +x tool; mkfifo pipe; cd nested; git init -q; echo inner > c.txt`);

  expect(await changedFiles()).toEqual([":(odd) é", "b.txt", "nested/c.txt", "out/forced", "tool"]);
  const saved = await save();
  expect(filesAt(run.branch)).toEqual({
    ...{ ".gitignore": "out", ":(odd) é": "loose", "a.txt": "base", "b.txt": "committed" },
    ...{ "nested/c.txt": "inner", "out/forced": "forced", tool: "run" },
  });
  expect(sh(repo, `git fsck --no-dangling; git ls-tree ${run.branch} tool`)).toMatch(/^100755/);
  expect(await save()).toEqual(saved);
  await removeWorkspace(run);
  expect(fs.readdirSync(path.dirname(run.dir))).toEqual([]);
  expect(await save()).toEqual(saved);
});

test("a worktree outside its workspace is saved with its submodule and nested repository, even once it is moved", async () => {
  const allow = "-c protocol.file.allow=always";
  const { root, run, repo, sh, inside, save, keptIn } = await makeSandbox(
    `git init -q ../library; (cd ../library; commit l.txt library); git ${allow} submodule add -q ../library
    commit .gitignore node_modules/`,
  );
  const tmp = `${run.dir}.outside/tmp`;
  sh(
    run.dir,
    `git worktree add -q --detach '${tmp}/first'; cd '${tmp}/first'; echo loose > b.txt
    git -c submodule.library.url='${root}/library' ${allow} submodule update -q; (cd library; commit l.txt changed)
    git init -q nested; (cd nested; commit n.txt nested); ln -s /workspace/node_modules; mv ../first ../moved`,
  );
  inside("echo work > new.txt");
  const { warnings } = await save();
  const prefix = `refs/warden/kept/${run.id}`;
  expect(sh(repo, `git show ${prefix}/worktree/first:b.txt`)).toBe("loose");
  const nested = keptIn().filter((name) => name.startsWith("nested/"));
  const subjects = nested.map((name) => sh(repo, `git log -1 --format=%s ${prefix}/${name}`));
  expect(subjects).toEqual(expect.arrayContaining(["l.txt: changed", "n.txt: nested"]));
  expect(warnings.join("\n")).toMatch(/^\/tmp\/moved\/node_modules is left off/m);
  await removeWorkspace(run);
  expect(fs.readdirSync(path.dirname(run.dir))).toEqual([]);
});

test("a link is followed neither to a worktree nor to where one is gathered, and the loss is named", async () => {
  const { root, run, sh, inside, save, keptIn } = await makeSandbox();
  const home = { path: path.join(root, "home"), seenAt: "/warden/home" };
  inside(`git worktree add -q --detach '${root}/private/one'; echo private > '${root}/private/one/b.txt'
    git worktree add -q --detach '${home.path}/two'; echo loose > '${home.path}/two/b.txt'
    mkdir -p '${run.dir}.outside/tmp'; cd '${run.dir}.outside'; ln -s '${root}/private' tmp/link; ln -s '${root}/private' warden`);
  await gatherWorktrees(run.dir, home);
  const { warnings } = await save();
  await removeWorkspace(run);
  expect([keptIn(), warnings]).toEqual([
    ["worktree/two"],
    [expect.stringContaining("worktree/two"), expect.stringContaining("private/one is gone")],
  ]);
  expect(sh(root, "ls private; cat private/one/b.txt")).toBe("one\nprivate");
});

test.each([
  [
    "its config and hooks",
    "git config core.fsmonitor $MARK; git config filter.x.clean $MARK; mkdir .git/hooks; cp $MARK .git/hooks/reference-transaction",
  ],
  [
    "a nested repository's config",
    "git init -q n; cd n; git config user.name N; git config user.email n@n; commit .gitattributes '* filter=x'; git config filter.x.clean $MARK; cd ..; git update-index --add --cacheinfo 160000,$(git -C n rev-parse HEAD),n; touch n/.gitattributes",
  ],
  ["a gitfile", "rm -rf .git; echo gitdir: $OTHER/.git > .git"],
  ["a link as .git", "rm -rf .git; ln -s $OTHER/.git .git"],
  [
    "a link among its refs",
    "rm -rf .git/refs .git/objects; ln -s $OTHER/.git/refs $OTHER/.git/objects .git/",
  ],
  [
    "alternates",
    "echo $OTHER/.git/objects > .git/objects/info/alternates; git -C $OTHER rev-parse HEAD > .git/HEAD",
  ],
  [
    "a worktree's place",
    "git worktree add -q --detach w; rm -r w; echo $OTHER/.git > .git/worktrees/w/gitdir; echo $OTHER/.git > .git/worktrees/w/commondir",
  ],
  [
    "a link among its large files",
    "mkdir .git/lfs; ln -s $OTHER .git/lfs/objects; ln -s $OTHER .git/modules",
  ],
  ["a common directory", "echo $OTHER/.git > .git/commondir"],
  [
    "links among its files",
    "ln -s $OTHER folder; ln -s $OTHER/private.txt .gitmodules; ln -s $OTHER/private.txt file",
  ],
])("the host takes a sandbox's files without heeding %s", async (_what, plant) => {
  const { root, run, repo, sh, inside, save, changedFiles } = await makeSandbox();
  const [mark, other] = [path.join(root, "mark"), path.join(root, "other")];
  fs.writeFileSync(mark, `#!/bin/sh\ntouch '${root}/ran'; cat\n`, { mode: 0o755 });
  sh(root, "git init -qb warden/run other; cd other; commit private.txt confidential");
  const fingerprint = () => sh(other, "find . -type f | sort | xargs cksum");
  const before = fingerprint();
  inside(`MARK=${mark} OTHER=${other}; ${plant}
    echo '* filter=x' > .gitattributes; echo work > new.txt`);
  sh(root, `git config --global filter.x.clean ${mark}; rm -f ran`);

  expect(await changedFiles()).toContain("new.txt");
  await save();
  await removeWorkspace(run);
  expect(fs.existsSync(path.join(root, "ran"))).toBe(false);
  expect(sh(repo, `git show ${run.branch}:new.txt`)).toBe("work");
  expect(sh(repo, `git log -p --all`)).not.toContain("confidential");
  expect(fingerprint()).toBe(before);
});

test("a submodule shares no file with the user's, and its config is never obeyed", async () => {
  const { run, root, inside, save, sh, repo, changedFiles } =
    await makeSandbox(`git init -q ../lib; (cd ../lib; commit l.txt lib)
    git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Submodule`);
  expect(inside("cat lib/l.txt; find . -type f -links +1 -o -name alternates")).toBe("lib");
  inside(`git -C lib config filter.x.clean 'touch ${root}/ran; cat'; echo '* filter=x' > lib/.git/info/attributes
    touch lib/l.txt; echo work > new.txt`);
  expect(await save()).toMatchObject({ commits: 1 });
  expect(sh(repo, `git diff --name-only main ${run.branch}`)).toBe("new.txt");

  inside("echo changed > lib/l.txt");
  expect(await changedFiles()).toEqual(["lib/l.txt", "new.txt"]);
  await save();
  expect(sh(repo, `git -C lib show ${run.branch}:l.txt`)).toBe("changed");
  expect(fs.existsSync(path.join(root, "ran"))).toBe(false);
});
