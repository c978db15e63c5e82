import { describe, expect, test } from "vitest";
import { createWorkspace, removeWorkspace } from "../../src/index.ts";
import { KINDS, makeWorkspace } from "../fixture.ts";

const DIVERGED = "git switch -qc other; commit a.txt other; git switch -q -; commit a.txt mine";
const MARKERS = "printf '<<<<<<< a\\n=======\\n>>>>>>> b\\n'";

describe.each(KINDS)("in a %s workspace", (_, kind) => {
  test.each([
    ["a merge", "! git merge other"],
    ["a merge whose markers were staged", "! git merge other; git add -A"],
    ["a merge whose markers were committed", "! git merge other; git commit -qam Merge"],
    ["a squash whose markers were staged", "! git merge --squash other; git add -A"],
    ["a rebase", "commit b.txt b; ! git rebase other"],
    ["a cherry-pick", "! git cherry-pick other"],
    ["a stash that was popped", "echo s > a.txt; git stash -q; commit a.txt again; ! git stash pop"],
    ["an edit against a deletion", "git rm -q a.txt; git commit -qm Gone; ! git merge other"],
  ])("%s that is left in conflict is reported, and saved", async (_, script) => {
    const { repo, sh, inside, save } = await makeWorkspace("", kind);
    inside(`${DIVERGED}; ${script}`);
    expect((await save()).conflicts).toEqual(["a.txt"]);
    expect(sh(repo, "git show warden/run:a.txt")).toBe(inside("cat a.txt"));
    expect(sh(repo, "git log --all -m -p")).toMatch(/^\+mine$/m);
  });

  test("a conflict stands for a follow-up until its markers are gone, and the merge still counts", async () => {
    const { run, repo, sh, inside, save } = await makeWorkspace("", kind);
    const other = inside(`${DIVERGED}; ! git merge other >/dev/null; git rev-parse other`);
    const { conflicts } = await save();
    await removeWorkspace(run);
    await createWorkspace(run);
    expect((await save({ conflicts })).conflicts).toEqual(["a.txt"]);
    inside("echo both > a.txt");
    expect((await save({ conflicts })).conflicts).toEqual([]);
    sh(repo, `git merge-base --is-ancestor ${other} warden/run`);
  });

  test("a conflict with no markers stands for a follow-up that changes nothing", async () => {
    const { run, inside, save } = await makeWorkspace("", kind);
    inside(`${DIVERGED}; git rm -q a.txt; git commit -qm Gone; ! git merge other`);
    const { conflicts } = await save();
    await removeWorkspace(run);
    await createWorkspace(run);
    expect((await save({ conflicts })).conflicts).toEqual(["a.txt"]);
  });

  test.each(["--merge", "--apply"])(
    "a follow-up can go on with a rebase %s, or give it up",
    async (backend) => {
      const { run, repo, sh, inside, save, filesAt } = await makeWorkspace("", kind);
      const before = inside(`${DIVERGED}; commit b.txt b; commit c.txt c; git rev-parse HEAD`);
      inside(`! git rebase ${backend} other`);
      const { conflicts, rebase } = await save();
      expect(rebase.steps).toHaveLength(2);

      await removeWorkspace(run);
      await createWorkspace(run, { rebase });
      expect(await save({ conflicts })).toMatchObject({ conflicts, rebase });
      expect(inside("git rebase --abort; git rev-parse HEAD")).toBe(before);

      await createWorkspace(run, { rebase });
      inside("echo both > a.txt; git add -A; GIT_EDITOR=true git rebase --continue");
      expect(await save({ conflicts })).toMatchObject({ conflicts: [], rebase: null });
      expect(filesAt("warden/run")).toEqual({ "a.txt": "both", "b.txt": "b", "c.txt": "c" });
      expect(sh(repo, "git log -p warden/run")).not.toContain("<<<<<<<");
    },
  );

  test("a rebase that has stopped to edit a commit is unfinished too", async () => {
    const { inside, save } = await makeWorkspace("", kind);
    inside(
      `commit b.txt b; commit c.txt c; GIT_SEQUENCE_EDITOR="sed -i 1s/pick/edit/" git rebase -qi HEAD~2`,
    );
    expect(await save()).toMatchObject({ conflicts: [], rebase: { steps: [{ command: "pick" }] } });
  });

  test("a merge that is resolved and not committed is one, and markers in a new file are only named", async () => {
    const { repo, sh, inside, save } = await makeWorkspace(
      `${MARKERS} > fixture.txt; git add -A; git commit -qm Fixture`,
      kind,
    );
    inside(`${DIVERGED}; ! git merge other; echo both > a.txt; ${MARKERS} >> fixture.txt; git add -A`);
    expect(await save()).toMatchObject({ conflicts: [], warnings: [] });
    expect(sh(repo, "git log -1 --format=%P warden/run").split(" ")).toHaveLength(2);
    inside(`git commit -qm Merge; ${MARKERS} > new.txt`);
    expect(await save()).toMatchObject({
      conflicts: [],
      warnings: expect.arrayContaining(["new.txt has conflict markers"]),
    });
  });

  describe.each([
    ["the user's repository", ""],
    ["the workspace too", "git refs migrate --ref-format=reftable; "],
  ])("with reftable in %s", (_, migrate) => {
    const options = { ...kind, hasNewGit: true, variables: { GIT_DEFAULT_REF_FORMAT: "reftable" } };

    test("the changes that a conflicted merge set aside are kept", async () => {
      const { repo, sh, inside, save } = await makeWorkspace("commit b.txt b", options);
      expect(sh(repo, "git rev-parse --show-ref-format")).toBe("reftable");
      inside(`${migrate}${DIVERGED}; echo aside > b.txt; ! git merge --autostash other`);
      expect(await save()).toMatchObject({ conflicts: ["a.txt"], kept: ["refs/warden/kept/run/autostash"] });
      expect(sh(repo, "git show refs/warden/kept/run/autostash:b.txt")).toBe("aside");
    });

    test("a detached commit before an orphan branch is kept, and so is a nested repository's", async () => {
      const { repo, sh, inside, save } = await makeWorkspace("", options);
      inside(`${migrate}git switch -q --detach; commit b.txt detached; git checkout -q --orphan new; git rm -qf b.txt
        git init -q n; cd n; commit c.txt draft; commit c.txt c`);
      const { kept } = await save();
      expect(sh(repo, `git show ${kept[0]}:b.txt ${kept[1]}~:c.txt warden/run:n/c.txt`)).toBe(
        "detached\ndraft\nc",
      );
    });
  });
});
