import { expect, test } from "vitest";
import { removeWorkspace, saveWork } from "../../src/index.ts";
import { makeWorkspace, stoppingAt } from "../fixture.ts";

const OTHER = "git switch -qc other; commit a.txt other; git switch -q main";
const CONFLICT = expect.stringMatching(/^<{7}.*(other.*mine|mine.*other).*>{7}/s);
const B = { "b.txt": "b" };
const BC = { "b.txt": "b", "c.txt": "c" };
const DIVERGE = "commit b.txt b; git switch -qc own main";

// What the agent does, and how the branch's files then differ from the base's.
const AGENTS = {
  "commits some of its work": ["commit b.txt b; echo c > c.txt", BC],
  "edits a file without changing its size": ["echo BASE > a.txt", { "a.txt": "BASE" }],
  "renames a file": ["mv a.txt 'ü b'", { "a.txt": undefined, "ü b": "base" }],
  "adds one ignored file by force": [
    "echo '?.txt' > .gitignore; echo b > b.txt; touch c.txt; git add -f b.txt",
    { ...B, ".gitignore": "?.txt" },
  ],
  "hides an edit": ["git update-index --assume-unchanged a.txt; echo hid > a.txt", { "a.txt": "hid" }],
  "works outside a sparse checkout": ["git sparse-checkout set --no-cone /x; echo b > b.txt", B],
  "is killed holding locks": [
    'echo b > b.txt; for f in index HEAD refs/heads/warden/run; do touch "$(git rev-parse --git-path $f.lock)"; done',
    B,
  ],
  "deletes the index": ['echo b > b.txt; rm "$(git rev-parse --git-path index)"', B],
  "switches to its own branch": ["git switch -qc own; commit b.txt b; echo c > c.txt", BC],
  "detaches HEAD": ["git switch -q --detach; commit b.txt b; echo c > c.txt", BC],
  "diverges from the run's branch": [`${DIVERGE}; commit c.txt c`, BC],
  "edits both ends of a file on two branches": [
    "seq 9 > n; commit b.txt b; git branch own; seq 0 9 > n; git commit -qam 0; git switch -q own; seq 10 > n",
    { ...B, n: "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10" },
  ],
  "deletes a file that the run's branch edited": [
    "commit a.txt edit; git switch -qc own main; rm a.txt",
    { "a.txt": "edit" },
  ],
  "goes back to the base": ["commit b.txt b; git switch -q --detach main", B],
  "comes back from its own branch": [
    "git switch -qc own; commit b.txt b; git switch -q -; echo c > c.txt",
    BC,
  ],
  "comes back from a detached HEAD": ["git switch -q --detach; commit b.txt b; git switch -q warden/run", B],
  "gives up a branch": [
    "git switch -qc own; commit c.txt c; git switch -q -; git branch -D own; echo b > b.txt",
    B,
  ],
  "starts an unrelated history": ["git switch -q --orphan own; commit b.txt b", B],
  "deletes the run's branch": [`${DIVERGE}; git branch -D warden/run; echo c > c.txt`, BC],
  "deletes the branch that it is on": ["commit b.txt b; git update-ref -d HEAD; echo c > c.txt", BC],
  "stops in a rebase": ["commit a.txt mine; commit b.txt b; ! git rebase other", { ...B, "a.txt": CONFLICT }],
  "stops in a rebase of its own branch, with changes set aside": [
    "git switch -qc own; commit a.txt mine; commit b.txt x; echo b > b.txt; ! git rebase --autostash other",
    { ...B, "a.txt": CONFLICT },
  ],
  "stops in a merge": ["commit a.txt mine; ! git merge other; echo b > b.txt", { ...B, "a.txt": CONFLICT }],
  stashes: ["echo s > a.txt; echo b > b.txt; git stash -qu; echo c > c.txt", { ...BC, "a.txt": "s" }],
  "stashes on its own branch": ["git switch -qc own; echo s > a.txt; git stash -q", { "a.txt": "s" }],
  "stashes on a detached HEAD": ["git switch -q --detach; commit b.txt b; echo c > c.txt; git stash -qu", BC],
  "nests repositories": [
    "git init -q n; cd n; commit b.txt b; git init -q deep; echo c > deep/c.txt",
    { "n/b.txt": "b", "n/deep/c.txt": "c" },
  ],
  "commits a nested repository": [
    "git init -q n; (cd n; commit b.txt b); commit c.txt c",
    { "n/b.txt": "b", "c.txt": "c" },
  ],
  "replaces a file with a repository": [
    "rm a.txt; git init -q a.txt; cd a.txt; commit b.txt b",
    { "a.txt": undefined, "a.txt/b.txt": "b" },
  ],
};

test.each(Object.entries(AGENTS))("saves the work of an agent that %s", async (_, [script, changes]) => {
  const { run, repo, base, branch, workspace, sh, filesAt, save } = await makeWorkspace(OTHER);
  sh(workspace, script);
  const userState = "git status --porcelain --branch; git for-each-ref | grep -v warden/run";
  const before = sh(repo, userState);

  const saved = await save();
  expect(await save()).toEqual(saved);
  await removeWorkspace(run);

  expect(filesAt(branch)).toEqual({ "a.txt": "base", ...changes });
  expect(sh(repo, `git rev-parse ${branch}; git rev-list --count ${base}..${branch}`)).toBe(
    `${saved.head}\n${saved.commits}`,
  );
  expect(sh(repo, userState)).toBe(before);
});

test("no work makes no commit", async () => {
  const { base, save } = await makeWorkspace();
  expect(await save()).toEqual({ head: base, commits: 0 });
});

test("needs no identity, passing hook or signing key", async () => {
  const { repo, workspace, sh, save } = await makeWorkspace();
  sh(
    repo,
    "git config commit.gpgSign true; git config user.signingKey missing; git config user.useConfigOnly true",
  );
  sh(`${repo}/.git/hooks`, "echo 'exit 1' | tee pre-commit reference-transaction; chmod +x *");
  sh(workspace, "echo b > b.txt");
  expect(await save()).toMatchObject({ commits: 1 });
  expect(sh(workspace, "git log -1 --format='%an: %s'; git status --porcelain --branch")).toBe(
    "warden: Save the work\n## warden/run",
  );
});

test("where two lines of work conflict, the workspace wins and the other stays in the history", async () => {
  const { repo, branch, workspace, sh, filesAt, save } = await makeWorkspace();
  sh(workspace, "commit a.txt first; git switch -qc own main; echo second > a.txt");
  await save();
  expect(filesAt(branch)).toEqual({ "a.txt": "second" });
  expect(sh(repo, `git show ${branch}^2:a.txt`)).toBe("first");
});

test("a file and a folder of one name both survive", async () => {
  const { branch, workspace, sh, filesAt, save } = await makeWorkspace();
  sh(workspace, "commit x file; git switch -qc own main; mkdir x; echo inner > x/y");
  await save();
  expect(Object.values(filesAt(branch)).sort()).toEqual(["base", "file", "inner"]);
});

test("the user's stash stays out of the run's branch", async () => {
  const { repo, base, workspace, sh, save } = await makeWorkspace();
  sh(repo, "echo private > a.txt; git stash -q");
  sh(workspace, "git switch -qc own; git reset -q --hard");
  expect(await save()).toEqual({ head: base, commits: 0 });
});

test("a stash that could be anybody's stays in the repository's list", async () => {
  const { run, repo, base, workspace, sh, save } = await makeWorkspace();
  sh(workspace, "git switch -q --detach; echo stashed > a.txt; git stash -q");
  expect(await save()).toEqual({ head: base, commits: 0 });
  await removeWorkspace(run);
  expect(sh(repo, "git show stash:a.txt")).toBe("stashed");
});

test("a stop at any call of git loses nothing and doubles nothing", async () => {
  const fixture = await makeWorkspace();
  const { run, branch, workspace, sh, filesAt } = fixture;
  sh(workspace, `${DIVERGE}; echo c > c.txt`);
  let stops = 0;
  const stopped = () => saveWork({ ...run, message: "Save", env: stoppingAt(stops + 1, fixture) });
  while (!(await stopped().catch(() => false))) stops += 1;
  expect(stops).toBeGreaterThan(10);
  expect(await fixture.save()).toMatchObject({ commits: 3 });
  expect(filesAt(branch)).toEqual({ "a.txt": "base", ...BC });
});
