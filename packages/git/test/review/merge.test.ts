import { fingerprint, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { compareWithTarget, mergeIntoCheckout } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

const isMerged = async (git, head, target) =>
  (await compareWithTarget(git, { head, snapshot: null }, target)).isMerged;

/** `theirs` makes the run's commits, and `ours` is then done on main. */
function diverge(theirs, ours) {
  const fixture = makeRepo();
  const { repo, env, sh } = fixture;
  const commit = sh(repo, `git checkout -qb work; ${theirs}; git rev-parse HEAD; git checkout -q main`);
  sh(repo, ours);
  const git = { dir: repo, env };
  const merge = (squash = false) =>
    mergeIntoCheckout(git, {
      commit,
      what: "the run",
      followUp: (task) => `ask for: ${task}`,
      messages: { merge: "Take it", squash: "Take it" },
      squash,
    });
  const outsideObjects = () =>
    Object.entries(fingerprint(repo)).filter(([file]) => !/^\.git\/(objects|ORIG_HEAD)/.test(file));
  return { ...fixture, git, commit, merge, outsideObjects };
}

test.for([
  [
    "an edit against an edit",
    "commit a.txt theirs; commit 'b c.txt' 1",
    "commit a.txt ours; commit 'b c.txt' 2",
    "a.txt, b c.txt",
  ],
  ["an edit against a deletion", "commit a.txt theirs", "git rm -q a.txt; git commit -qm gone", "a.txt"],
  [
    "an uncommitted edit",
    "commit a.txt theirs; commit b.txt 1",
    "commit c.txt 1; echo mine > a.txt",
    "a.txt",
  ],
  ["an untracked file", "commit b.txt theirs", "echo mine > b.txt", "b.txt"],
  ["an ignored file", "commit b.txt theirs", "echo b.txt > .git/info/exclude; echo mine > b.txt", "b.txt"],
])("%s changes nothing, and is named", async ([, theirs, ours, files]) => {
  const { merge, outsideObjects } = diverge(theirs, ours);
  const before = outsideObjects();
  for (const squash of [false, true]) {
    await expect(merge(squash)).rejects.toMatchObject({
      code: "merge_conflict",
      message: expect.stringContaining(`changed: ${files}`),
    });
  }
  expect(outsideObjects()).toEqual(before);
});

test("a conflict's next step is the follow-up of that very work", async () => {
  await expect(diverge("commit a.txt theirs", "commit a.txt ours").merge()).rejects.toMatchObject({
    nextStep: expect.stringContaining("`ask for: merge main and resolve the conflicts`"),
  });
});

test("a merge follows a rename, needs no identity, and leaves unrelated changes as they were", async () => {
  const ours =
    "git mv a.txt moved.txt; commit c.txt 1; commit d.txt 1; echo staged > c.txt; git add c.txt; echo edited > d.txt";
  const { merge, sh, repo, filesAt, commit } = diverge("commit a.txt theirs", ours);
  expect(await merge()).toMatchObject({ branch: "main", result: "merged" });
  expect(filesAt("main")).toEqual({ "moved.txt": "theirs", "c.txt": "1", "d.txt": "1" });
  expect(sh(repo, "git rev-parse HEAD^2; git status --porcelain")).toBe(`${commit}\nM  c.txt\n M d.txt`);
  expect((await merge()).result).toBe("already_merged");
});

test("a squash is one commit, once, and counts as merged", async () => {
  const { merge, sh, repo, git, commit } = diverge("commit b.txt 1; commit b.txt 2", "commit c.txt 1");
  expect(await isMerged(git, commit, "main")).toBe(false);
  expect([(await merge(true)).result, (await merge(true)).result]).toEqual(["squashed", "already_merged"]);
  expect(sh(repo, "git log --format=%s; cat b.txt")).toBe("Take it\nc.txt: 1\na.txt: base\n2");
  expect(await isMerged(git, commit, "main")).toBe(true);
});

test("commits that cancel each other out do not count as merged", async () => {
  const { git, commit } = diverge("commit a.txt tried; commit a.txt base", "true");
  expect(await isMerged(git, commit, "main")).toBe(false);
});

test("a git that has no `merge-tree --stdin` merges, and finds conflicts, all the same", async () => {
  const { git, root, sh, repo, commit } = diverge("commit b.txt 1", "commit c.txt 1");
  const refusal = `case "$*" in *merge-tree*) echo 'usage: git merge-tree <base-tree>' >&2; exit 129;; esac`;
  writeScript(`${root}/bin/git`, `${refusal}\nexec '${sh(root, "command -v git")}' "$@"`);
  const old = { ...git, env: { ...git.env, PATH: `${root}/bin:${git.env.PATH}` } };
  const clashing = sh(repo, "git switch -qc rival; commit b.txt 2; git switch -q main; git rev-parse rival");
  const merging = { what: "the run", followUp: String, messages: { merge: "Take it" }, squash: false };
  expect((await mergeIntoCheckout(old, { ...merging, commit })).result).toBe("merged");
  await expect(mergeIntoCheckout(old, { ...merging, commit: clashing })).rejects.toThrow("changed: b.txt");
});
