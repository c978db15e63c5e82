import { expect, test } from "vitest";
import { compareWithTarget, surveyBranches, withCommitDiff } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

const BRANCHES = {
  plain: `commit 'b c.txt' one; commit ${"f".repeat(40)} two`,
  renaming: "git mv long.txt moved.txt; git commit -qm Move",
  inRenamedFolder: "commit old/added.txt one",
  clashing: "commit a.txt theirs",
  merged: "commit merged.txt one",
  partlyMerged: "commit part.txt one; commit rest.txt two",
  squashedAndChanged: "commit squashed.txt one",
  withMerge: "commit own.txt one; git merge -q --no-edit plain",
  undone: "commit undone.txt one; git revert --no-edit HEAD",
};

test("a survey settles the plain branches as a look at each would, and leaves the others out", async () => {
  const { repo, env, sh } = makeRepo();
  const from = sh(repo, "mkdir old; seq 50 > long.txt; commit old/kept.txt kept; git rev-parse HEAD");
  const heads = Object.entries(BRANCHES).map(([name, script]) => [
    name,
    sh(repo, `{ git checkout -qb ${name} main; ${script}; } >/dev/null; git rev-parse HEAD`),
  ]);
  sh(
    repo,
    `git checkout -q main; commit a.txt ours; git mv old new; git commit -qm Rename
    git merge -q --no-edit merged; git merge -q --no-edit partlyMerged~1
    commit squashed.txt one; git rm -q squashed.txt; git commit -qm Remove`,
  );
  const [git, tip] = [{ dir: repo, env }, sh(repo, "git rev-parse main")];

  const found = await surveyBranches(
    git,
    heads.map(([, head]) => [from, head]),
    [tip, from],
  );
  const settled = heads.filter(([, head]) => found.has(head));
  expect(
    settled.map(([name, head]) => [name, found.get(head).commits, found.get(head).conflicts.length]),
  ).toEqual([
    ["plain", 2, 0],
    ["renaming", 1, 0],
    ["inRenamedFolder", 1, 1],
  ]);
  for (const [, head] of settled) {
    const { files, conflicts } = found.get(head);
    expect(files).toEqual(await withCommitDiff(git, [from, head], (diff) => diff.files()));
    expect({ isMerged: false, conflicts }).toEqual(
      await compareWithTarget(git, { head, snapshot: null }, tip),
    );
  }
});
