import { describe, expect, test } from "vitest";
import { createWorkspace, removeWorkspace, saveWork } from "../../src/index.ts";
import { KINDS, makeRepo, makeWorkspace, SAVING, stoppingAt } from "../fixture.ts";

const OTHER = "git switch -qc other; commit a.txt other; git switch -q main";
const B = { "b.txt": "b" };
const C = { "c.txt": "c" };
const BC = { ...B, ...C };
const DIVERGE = "commit b.txt b; git switch -qc own main";
const LOST = "echo LOST > lost.txt";

// What the agent does; how the branch's files then differ from the base's; and what is kept aside, with a text that it has.
const AGENTS = {
  "commits some of its work": ["commit b.txt b; echo c > c.txt", BC],
  "edits a file without changing its size": ["echo BASE > a.txt", { "a.txt": "BASE" }],
  "renames a file": ["mv a.txt 'ü b'", { "a.txt": undefined, "ü b": "base" }],
  "adds one ignored file by force": [
    "echo '?.txt' > .gitignore; echo b > b.txt; touch c.txt; git add -f b.txt",
    { ...B, ".gitignore": "?.txt" },
  ],
  "stops tracking a file": [
    "echo a.txt > .gitignore; git rm -q --cached a.txt",
    { ".gitignore": "a.txt", "a.txt": undefined },
  ],
  "only means to add a file": ["echo b > b.txt; git add -N b.txt", B],
  "hides an edit": ["git update-index --assume-unchanged a.txt; echo hid > a.txt", { "a.txt": "hid" }],
  "hides a deletion": [
    "git update-index --assume-unchanged a.txt; rm a.txt; echo b > b.txt",
    { ...B, "a.txt": undefined },
  ],
  "works outside a sparse checkout": ["git sparse-checkout set --no-cone /x; echo b > b.txt", B],
  "is killed holding locks": [
    'echo b > b.txt; for f in index HEAD packed-refs; do touch "$(git rev-parse --git-path $f.lock)"; done',
    B,
  ],
  "deletes the index": ['echo b > b.txt; rm "$(git rev-parse --git-path index)"', B],
  "packs its repository": [
    `commit b.txt b; ${LOST}; git stash -qu; git gc -q --prune=now`,
    B,
    { "stash/0": "LOST" },
  ],
  "drops a stash that it has packed": [
    `${LOST}; git stash -qu; git gc -q; git stash drop -q`,
    {},
    { abandoned: "LOST" },
  ],
  "switches to its own branch": ["git switch -qc own; commit b.txt b; echo c > c.txt", BC],
  "detaches HEAD": ["git switch -q --detach; commit b.txt b; echo c > c.txt", BC],
  "diverges from the run's branch": [`${DIVERGE}; commit c.txt c`, C, { "branch/warden/run": "b" }],
  "goes back to the base": ["commit b.txt b; git switch -q --detach main", {}, { "branch/warden/run": "b" }],
  "comes back from its own branch": [
    "git switch -qc own; commit b.txt b; git switch -q -; echo c > c.txt",
    C,
    { "branch/own": "b" },
  ],
  "commits on its copy of main": [
    "git switch -q main; commit b.txt b; git switch -q -",
    {},
    { "branch/main": "b" },
  ],
  "comes back from a detached HEAD": [
    "git switch -q --detach; commit b.txt b; git switch -q warden/run",
    {},
    { abandoned: "b" },
  ],
  "deletes a branch, and its logs": [
    "git switch -qc own; commit c.txt c; git switch -q -; git branch -D own; rm -r .git/logs; echo b > b.txt",
    B,
    { abandoned: "c" },
  ],
  "amends a commit": [
    "commit b.txt draft; echo b > b.txt; git commit -qa --amend -m B",
    B,
    { abandoned: "draft" },
  ],
  "only rewords and rebases": [
    "commit b.txt b; commit c.txt c; git commit -q --amend -m C; git rebase -qf --signoff main",
    BC,
  ],
  "starts an unrelated history": ["git switch -q --orphan own; commit b.txt b", { ...B, "a.txt": undefined }],
  "deletes the branch that it is on": ["commit b.txt b; git update-ref -d HEAD; echo c > c.txt", BC],
  "makes a tag and a note": [
    "commit b.txt b; git tag -a v1 -m Released; git notes add -m Noted",
    B,
    { "ref/notes/commits": "Noted", "tag/v1": "b" },
  ],
  "stages a file and changes it again": [
    "echo draft > b.txt; git add b.txt; echo b > b.txt",
    B,
    { staged: "draft" },
  ],
  stashes: [
    `echo s > a.txt; git stash -q; ${LOST}; git stash -qu; echo c > c.txt`,
    C,
    { "stash/0": "LOST", "stash/1": "s" },
  ],
  "pops its stash": [
    "echo b > b.txt; echo s > a.txt; git stash -qu; git stash pop -q",
    { ...B, "a.txt": "s" },
  ],
  "applies its stash, and deletes a line": [
    "printf 'fix\\ndebug\\n' > a.txt; git stash -q; git stash apply -q; echo fix > a.txt",
    { "a.txt": "fix" },
    { "stash/0": "debug" },
  ],
  "works in a worktree inside": [
    `git worktree add -q .worktrees/f -b f; cd .worktrees/f; commit b.txt b; ${LOST}`,
    {},
    { "branch/f": "b", "worktree/f": "LOST" },
  ],
  "commits an ignored worktree's folder by accident": [
    `git worktree add -q --detach w; echo skip > .gitignore; git worktree add -q --detach skip/v; (cd skip/v; ${LOST}); commit b.txt b`,
    { ...B, ".gitignore": "skip" },
    { "worktree/v": "LOST" },
  ],
  "removes a worktree that has commits": [
    "git worktree add -q --detach w; (cd w; commit b.txt b); git worktree remove w",
    {},
    { abandoned: "b" },
  ],
  "nests repositories": [
    "git init -qb trunk n; cd n; commit b.txt draft; commit b.txt b; git init -q deep; echo c > deep/c.txt",
    { "n/b.txt": "b", "n/deep/c.txt": "c" },
    { "nested/n/branch/trunk": "draft" },
  ],
  "stages a file in a nested repository and changes it again": [
    "git init -qb trunk n; cd n; commit c.txt c; echo draft > b.txt; git add b.txt; echo b > b.txt",
    { "n/b.txt": "b", "n/c.txt": "c" },
    { "nested/n/branch/trunk": "c", "nested/n/staged": "draft" },
  ],
  "stages a file in a nested repository that has no commit, and deletes it": [
    "git init -q n; cd n; echo draft > c.txt; git add c.txt; rm c.txt; echo b > b.txt",
    { "n/b.txt": "b" },
    { "nested/n/staged": "draft" },
  ],
  "commits a nested repository": [
    "git init -qb trunk n; (cd n; commit b.txt b); commit c.txt c",
    { "n/b.txt": "b", ...C },
    { "nested/n/branch/trunk": "b" },
  ],
  "makes a repository in a tracked folder, and in an ignored one": [
    `mkdir d; commit d/b.txt b; commit .gitignore out; git init -qb trunk d; git init -qb trunk out/.o
    (cd d; commit b.txt draft; echo b > b.txt); (cd out/.o; commit c.txt hidden)`,
    { "d/b.txt": "b", ".gitignore": "out" },
    { "nested/d/branch/trunk": "draft", "nested/out%2f.o/branch/trunk": "hidden" },
  ],
  "replaces a file with a repository": [
    "rm a.txt; git init -qb trunk a.txt; cd a.txt; commit b.txt b",
    { "a.txt": undefined, "a.txt/b.txt": "b" },
    { "nested/a.txt/branch/trunk": "b" },
  ],
  "replaces a folder with a link": [
    "mkdir d; commit d/b.txt b; mv d e; ln -s e d",
    { d: "e", "e/b.txt": "b" },
  ],
  "links to the user's checkout, and in the place of an ignored folder": [
    `echo node_modules/ > .gitignore; ln -s /opt/shared node_modules; ln -s "$HOME/my repo/.env" .env; commit b.txt b
    ln -s "$HOME/my repo/data" data; ln -s a.txt own`,
    { ...B, ".gitignore": "node_modules/", own: "a.txt" },
  ],
};

describe.each(KINDS)("in a %s workspace", (_, kind) => {
  const withMain = async (prepare) => {
    const fixture = await makeWorkspace(prepare, kind);
    fixture.inside("git branch -f main");
    return fixture;
  };

  test.each(Object.entries(AGENTS))(
    "saves the work of an agent that %s",
    async (_, [script, changes, aside = {}]) => {
      const { run, repo, base, branch, sh, inside, filesAt, keptIn, save, changedFiles } =
        await withMain(OTHER);
      sh(repo, "echo private > a.txt; git stash -q");
      const userState =
        "git status --porcelain --branch; git for-each-ref | grep -v warden/; git stash list; git worktree list";
      const before = sh(repo, userState);
      inside(script);

      const shown = await changedFiles();
      const saved = await save();
      expect(await save()).toEqual(saved);
      await removeWorkspace(run);

      expect(filesAt(branch)).toEqual({ "a.txt": "base", ...changes });
      expect(shown.length).toBe(
        sh(repo, `git diff --name-only ${base} ${branch}`).split("\n").filter(Boolean).length,
      );
      expect(sh(repo, `git rev-parse ${branch}; git rev-list --count ${base}..${branch}`)).toBe(
        `${saved.head}\n${saved.commits}`,
      );
      expect(keptIn()).toEqual(Object.keys(aside));
      for (const [index, text] of Object.values(aside).entries()) {
        expect(sh(repo, `git log -m -p ${saved.kept[index]}`).split("\n")).toContain(`+${text}`);
        expect(saved.warnings.join("\n")).toContain(saved.kept[index]);
      }
      expect(sh(repo, `git fsck --no-dangling 2>&1 | grep -v '^notice' || :; ${userState}`)).toBe(before);
    },
  );

  test("no work makes no commit, and leaves nothing in the repository but the branch", async () => {
    const { run, repo, base, sh, save } = await makeWorkspace("", kind);
    expect(await save()).toEqual({
      head: base,
      commits: 0,
      target: null,
      rebase: null,
      taken: null,
      hasFetched: false,
      kept: [],
      conflicts: [],
      hasLostWrites: false,
      emptied: [],
      warnings: [],
    });
    await removeWorkspace(run);
    expect(sh(repo, "git for-each-ref --format='%(refname)'")).toBe("refs/heads/main\nrefs/heads/warden/run");
  });

  test("a name that is not UTF-8 is saved, and what git cannot hold is handed on with the ignored files", async () => {
    const { repo, branch, sh, inside, save } = await makeWorkspace("commit .gitignore out", kind);
    inside(
      `echo latin > "$(printf 'caf\\351')"; mkdir -p out git~1 fake/.git; touch out/o git~1/x fake/f fake/.git/y; mkfifo pipe`,
    );
    const paths = [];
    await save({ keepFiles: async (files) => paths.push(...files.paths) });
    expect(sh(repo, `git ls-tree -r --name-only ${branch}`)).toBe('.gitignore\na.txt\n"caf\\351"\nfake/f');
    expect(paths.sort()).toEqual(["fake/.git", "git~1/x", "out"]);
  });

  test("what the branch had is kept when the run rewrites it, or the user adds to it meanwhile", async () => {
    const { repo, branch, sh, inside, filesAt, keptIn, save } = await makeWorkspace("", kind);
    sh(repo, "git switch -q warden/run; commit mine.txt mine");
    inside("echo b > b.txt");
    await expect(save()).rejects.toThrow(`the branch warden/run is checked out in ${repo}`);
    sh(repo, "git switch -q main");
    const { kept } = await save();
    expect([filesAt(branch), keptIn()]).toEqual([{ "a.txt": "base", ...B }, ["replaced"]]);
    expect(filesAt(kept[0])).toHaveProperty(["mine.txt"], "mine");
  });

  test.each([
    ["loose", ":"],
    ["packed", "git gc -q"],
  ])("work on %s commits that the user drops and prunes meanwhile is saved", async (_, pack) => {
    const fixture = makeRepo(kind);
    const { run, repo, branch, sh, filesAt } = fixture;
    const commit = sh(
      repo,
      `git switch -qc other; commit b.txt b; git tag -am Old v1; ${pack}; git rev-parse HEAD`,
    );
    sh(repo, "git switch -q main");
    const before = sh(repo, "ls .git");
    await createWorkspace(run, { target: { branch: "other", commit, fetched: null } });
    sh(run.dir, "git merge -q other; commit c.txt c");
    sh(
      repo,
      "git branch -qD other; git tag -d v1; git reflog expire --expire=now --all; git gc -q --prune=now",
    );
    expect(() => sh(repo, `git cat-file -e ${commit}`)).toThrow();

    sh(run.dir, "git log -p --all");
    await saveWork(run, SAVING);
    await removeWorkspace(run);
    expect(filesAt(branch)).toEqual({ "a.txt": "base", ...BC });
    sh(repo, "git fsck");
    expect(sh(repo, "ls .git | grep -v packed-refs")).toBe(before.replace("packed-refs\n", ""));
  });

  test("a stop at any call of git loses nothing and doubles nothing", async () => {
    const fixture = await withMain("");
    const { run, branch, inside, filesAt, keptIn } = fixture;
    inside(`${DIVERGE}; ${LOST}; git stash -qu; echo c > c.txt`);
    let stops = 0;
    const stopped = () => saveWork({ ...run, env: stoppingAt(stops + 1, fixture) }, SAVING);
    while (!(await stopped().catch(() => false))) stops += 1;
    expect(stops).toBeGreaterThan(10);
    expect(await fixture.save()).toMatchObject({ commits: 1 });
    expect([filesAt(branch), keptIn()]).toEqual([
      { "a.txt": "base", ...C },
      ["branch/warden/run", "stash/0"],
    ]);
  });
});

test("what a run fetched is not its work, and what it pushed to a remote of its own making still is", async () => {
  const { root, sh, inside, keptIn, save } = await makeWorkspace(
    "git clone -q . ../upstream; git remote add origin ../upstream; git fetch -q",
  );
  sh(`${root}/upstream`, "git switch -qc theirs; commit t.txt theirs; git tag v2");
  inside(`git fetch -q; git branch -q theirs origin/theirs; git switch -qc side; commit b.txt b; git switch -q -
    git init -q --bare ../scratch; git remote add scratch ../scratch; git push -q scratch side; git gc -q`);
  await save();
  expect(keptIn()).toEqual(["branch/side"]);
});

test("a worktree outside the workspace is saved, and goes with it unless it has a repository inside", async () => {
  const { run, root, inside, filesAt, keptIn, save, sh } = await makeWorkspace("commit .gitignore out");
  inside(
    `git worktree add -q --detach ../../one; git worktree add -q --detach ../../two; echo b > ../../one/b.txt; touch ../../one/out; git init -q ../../two/inner`,
  );
  const paths = [];
  const { warnings } = await save({ keepFiles: async (files) => paths.push(...files.paths) });
  expect(paths).toContain("../../one/out");
  await removeWorkspace(run);
  expect([keptIn(), filesAt("refs/warden/kept/run/worktree/one")["b.txt"]]).toEqual([["worktree/one"], "b"]);
  expect(warnings.at(-1)).toContain(`${root}/two is left where it is`);
  expect(sh(root, "ls -d one two 2>/dev/null || :")).toBe("two");
});

test("needs no identity, passing hook or signing key", async () => {
  const { repo, workspace, sh, save } = await makeWorkspace(
    `git config commit.gpgSign true; git config user.signingKey missing; git config user.useConfigOnly true
    (cd .git/hooks; echo 'exit 1' | tee pre-commit reference-transaction; chmod +x *)`,
  );
  sh(workspace, "echo b > b.txt");
  expect(await save()).toMatchObject({ commits: 1 });
  expect(sh(repo, "git log -1 --format='%an: %s' warden/run")).toBe("warden: Save the work");
});
