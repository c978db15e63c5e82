import { expect, test } from "vitest";
import { hasUncommittedChanges, snapshotUncommitted } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

test("a snapshot holds every kind of change, and the user's checkout stays as it was", async () => {
  const { repo, env, sh, filesAt } = makeRepo();
  const head = sh(repo, "commit gone.txt x; commit .gitignore secret; git rev-parse HEAD");
  sh(
    repo,
    "echo edit > a.txt; echo staged > s.txt; git add s.txt; echo new > n.txt; rm gone.txt; touch secret",
  );
  const state = "cksum .git/index *; git for-each-ref; ls -A . .git";
  const before = sh(repo, state);

  expect(await hasUncommittedChanges(repo, { env })).toBe(true);
  const snapshot = await snapshotUncommitted(repo, { env });

  expect(filesAt(snapshot)).toEqual({
    ".gitignore": "secret",
    "a.txt": "edit",
    "s.txt": "staged",
    "n.txt": "new",
  });
  expect(sh(repo, `git rev-parse ${snapshot}^`)).toBe(head);
  expect(sh(repo, state)).toBe(before);
});

test("untracked files count even where git status hides them", async () => {
  const { repo, env, sh } = makeRepo();
  sh(repo, "git config status.showUntrackedFiles no; touch new");
  expect(await hasUncommittedChanges(repo, { env })).toBe(true);
});

test("a clean checkout and a bare repository have no changes", async () => {
  const { root, repo, base, env, sh } = makeRepo();
  sh(repo, "git clone -q --bare . ../bare.git");
  for (const dir of [repo, `${root}/bare.git`]) {
    expect(await hasUncommittedChanges(dir, { env })).toBe(false);
    expect(await snapshotUncommitted(dir, { env })).toBe(base);
  }
});
