import fs from "node:fs";
import path from "node:path";
import { fingerprint } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { createWorkspace, removeWorkspace, saveWork } from "../../src/index.ts";
import { counted, KINDS, makeRepo, makeWorkspace, SAVING } from "../fixture.ts";

test("a local workspace has the checkout's identity, remotes, branches and settings, wherever they come from", async () => {
  const { repo, root, workspace, sh } = await makeWorkspace(`
    git config --global user.email personal@example.invalid; git config --global credential.helper first
    git config --global "includeIf.gitdir:$PWD/.path" work.gitconfig; git config -f ~/work.gitconfig user.email work@example.invalid
    git config include.path ../team.gitconfig; git config -f team.gitconfig alias.odd 'log --format="a\\b # c"'
    git config credential.helper second; printf '[flag]\\n\\tbare\\n' >> .git/config
    git clone -q --bare . ../remote.git; git remote add origin ../remote.git; git fetch -q; git remote set-head origin main
    git branch feature; git tag v1; echo private > a.txt; git stash -q`);
  const questions = `git config user.email; git config alias.odd; git config --get-all credential.helper; git config --bool flag.bare
    git ls-remote origin main; git rev-parse feature v1; git symbolic-ref refs/remotes/origin/HEAD`;
  expect(sh(workspace, questions)).toBe(sh(repo, questions));
  expect(sh(workspace, "git config user.email; git remote get-url origin; git stash list")).toBe(
    `work@example.invalid\n${root}/remote.git`,
  );
});

test.each([
  ["its own folder", "H=.git/hooks"],
  ["a folder that the config names in full", 'H=.git/mine; mkdir $H; git config core.hooksPath "$PWD/$H"'],
  [
    "an ignored folder of the checkout",
    'H=tools/hooks; commit .gitignore tools; mkdir -p $H; git config core.hooksPath "$PWD/$H"',
  ],
])(
  "hooks in %s run in a local workspace, and no change to them there reaches the user's",
  async (_, place) => {
    const { run, repo, inside, save } = await makeWorkspace(`${place}
    printf '#!/bin/sh\\nexit 1\\n' | tee $H/pre-commit > ../linked; chmod +x $H/pre-commit ../linked; ln -s "$HOME/linked" $H/pre-rebase`);
    const usersOwn = () =>
      Object.entries(fingerprint(path.dirname(repo))).filter(
        ([file]) => !/objects|warden|work spaces/.test(file),
      );
    const before = usersOwn();
    expect(() => inside("commit b.txt b")).toThrow();
    expect(() => inside("git reset -q; git rebase -f --root")).toThrow();
    inside(`for hook in pre-commit pre-rebase; do echo '#!/bin/sh' > "$(git rev-parse --git-path hooks)/$hook"; done
    commit b.txt b; git config user.name Other; git branch -D main; git remote add new /nowhere; git gc -q --prune=now`);
    await save();
    await removeWorkspace(run);
    expect(usersOwn()).toEqual(before);
  },
);

test("a hook that links to a tracked script leads to the workspace's own", async () => {
  const { inside } = await makeWorkspace('commit check.sh :; ln -s "$PWD/check.sh" .git/hooks/post-commit');
  expect(inside("readlink .git/hooks/post-commit")).toBe("../../check.sh");
});

test("a local workspace has the ignored instruction files and what .worktreeinclude names, and never commits them", async () => {
  const { copied, inside, filesAt, save } = await makeWorkspace(
    `mkdir -p api .claude/worktrees data mixed; commit api/a a; commit .gitignore '*.local.md\n.claude\n.env\ndata\nother'
    commit .worktreeinclude '.env\ndata/\nmixed/'
    touch CLAUDE.local.md api/CLAUDE.local.md .claude/settings.local.json .claude/worktrees/w .env data/d other mixed/.env mixed/untracked`,
    { contents: { instructionFiles: ["CLAUDE.local.md", ".claude/settings.local.json"] } },
  );
  expect(copied.sort()).toEqual([
    ".claude/settings.local.json",
    ".env",
    "CLAUDE.local.md",
    "api/CLAUDE.local.md",
    "data",
    "mixed/.env",
  ]);
  inside("test -e data/d; : > .gitignore; git add -f CLAUDE.local.md");
  await save();
  expect(Object.keys(filesAt("warden/run"))).toEqual([".gitignore", ".worktreeinclude", "a.txt", "api/a"]);
});

test("a local workspace has the content of Git LFS files, with no remote to ask", async () => {
  const { inside } = await makeWorkspace(
    "git lfs install --skip-repo; git lfs track '*.bin'; commit old.bin large",
  );
  expect(inside("cat old.bin; git status --porcelain")).toBe("large");
});

test("the base outlasts the deletion of its branches and a gc", async () => {
  const { repo, sh, inside, filesAt, save } = await makeWorkspace("git switch -q --detach; commit b.txt b");
  sh(
    repo,
    "git switch -q main; git branch -D warden/run; git reflog expire --expire=now --all; git gc -q --prune=now",
  );
  inside("commit c.txt c");
  await save();
  expect(filesAt("warden/run")).toEqual({ "a.txt": "base", "b.txt": "b", "c.txt": "c" });
});

const SERVE = `mkdir in out; commit in/i.txt one; commit out/o.txt out; commit in/i.txt two
  git switch -qc next; commit in/next.txt next; git switch -q main
  git config uploadpack.allowFilter true; git config uploadpack.allowAnySHA1InWant true`;

describe.each([false, true])("with a current git: %s", (hasNewGit) => {
  describe.each(KINDS)("a %s workspace", (_, kind) => {
    test.each([
      ["treeless", "--filter=tree:0", ""],
      ["blobless and sparse", "--filter=blob:none --sparse", "git sparse-checkout set in"],
      ["sparse, with a sparse index", "--sparse", "git sparse-checkout set --sparse-index in"],
      ["shallow", "--depth 2 --no-single-branch", ""],
    ])("of a %s clone can merge its target, and is saved whole", async (_, flags, then) => {
      const { root, repo, env, sh, run: usual } = makeRepo({ ...kind, hasNewGit });
      sh(repo, SERVE);
      const clone = path.join(root, "clone");
      sh(root, `git clone -q ${flags} "file://$HOME/my repo" clone; cd clone; ${then}`);
      const [base, commit] = sh(clone, "git rev-parse HEAD origin/next").split("\n");
      const run = { ...usual, repo: clone, base, findRemote: async () => ({ url: `file://${repo}` }) };
      await createWorkspace(run, { target: { branch: "next", commit, fetched: null } });
      expect(fs.existsSync(path.join(run.dir, "out"))).toBe(then === "");

      // A sandbox may have no way to the remote.
      const offline = kind.isSandboxed ? "git config remote.origin.url /nowhere;" : "";
      sh(
        run.dir,
        `${offline} test -z "$(git status --porcelain)"; commit in/i.txt three; git merge -q next -m Merge; echo b > in/b.txt`,
      );
      expect(await counted({ ...run, env }, await saveWork({ ...run, env }, SAVING))).toMatchObject({
        commits: 4,
        kept: [],
      });
      await removeWorkspace(run);
      expect(sh(clone, "git diff --name-status main warden/run; git show warden/run:in/i.txt")).toBe(
        "A\tin/b.txt\nM\tin/i.txt\nA\tin/next.txt\nthree",
      );
    });
  });
});
