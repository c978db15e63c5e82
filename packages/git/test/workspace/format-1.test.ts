import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { removeWorkspace, saveWork, withWorkspaceDiff } from "../../src/index.ts";
import { counted, makeRepo, SAVING } from "../fixture.ts";

const SUBMODULE = "git -c protocol.file.allow=always submodule -q";
const WORK = `${SUBMODULE} update --init; commit b.txt b; echo aside > a.txt; git stash -q
  git switch -q --detach; commit d.txt detached; git switch -q warden/run; echo c > c.txt; echo edit > lib/l.txt`;

test.each([
  ["worktree", false, 'git worktree add -q -b warden/run "$W"'],
  [
    "clone",
    true,
    'git branch warden/run; git clone -q --no-local -b warden/run --single-branch . "$W"; touch "$W.replica-1"',
  ],
])("a %s that format 1 left open is shown, saved and removed", async (_, isSandboxed, make) => {
  const { repo, workspace, sh, keptIn, ...fixture } = makeRepo({ isSandboxed });
  sh(
    repo,
    `git init -q ../lib; (cd ../lib; commit l.txt lib); ${SUBMODULE} add "$HOME/lib" lib; git commit -qm lib`,
  );
  const run = { ...fixture.run, base: sh(repo, "git rev-parse HEAD") };
  sh(repo, `git worktree add -q ../other; W='${workspace}'; ${make}`);
  sh(workspace, WORK);
  sh(repo, "echo private > a.txt; git stash -q; git switch -qc mine; commit m.txt mine");

  const files = await withWorkspaceDiff(run, { copied: [], known: [run.base] }, (diff) => diff.files());
  expect(files.map((file) => file.path)).toEqual(["b.txt", "c.txt", "lib/l.txt"]);
  const saved = await saveWork(run, SAVING);
  await removeWorkspace(run);

  expect(sh(repo, "git diff --name-only main warden/run; git -C lib show warden/run:l.txt")).toBe(
    "b.txt\nc.txt\nlib\nedit",
  );
  expect(keptIn()).toEqual(["abandoned", "stash/0"]);
  expect(sh(repo, `git show ${saved.kept[0]}:d.txt ${saved.kept[1]}:a.txt stash:a.txt`)).toBe(
    "detached\naside\nprivate",
  );
  expect([fs.readdirSync(path.dirname(workspace)), sh(repo, "ls .git/worktrees")]).toEqual([[], "other"]);
  // The release removed a workspace before it stored that the work was saved.
  expect(await counted(run, await saveWork(run, SAVING))).toMatchObject({ head: saved.head, commits: 2 });
});
