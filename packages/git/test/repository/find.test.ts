import path from "node:path";
import { expect, test } from "vitest";
import { findCommonDir, findRepository } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

test.each([
  ["my repo", "my repo", ""],
  ["my repo/src/deep", "my repo", "src/deep"],
  ["link/src", "my repo", "src"],
  ["my repo/.git/refs", "my repo", ""],
  ["linked/src", "linked", "src"],
  ["bare.git/refs", "bare.git", ""],
])("finds the repository from %s", async (dir, top, subdirectory) => {
  const { root, repo, env, sh } = makeRepo();
  sh(repo, "git worktree add -q ../linked; git clone -q --bare . ../bare.git");
  sh(repo, "mkdir -p src/deep ../linked/src; ln -s 'my repo' ../link");
  expect(await findRepository(path.join(root, dir), { env })).toEqual({
    root: path.join(root, top),
    subdirectory,
  });
});

test("finds the shared folder of a checkout, a linked worktree and a bare repository, with newlines in their paths", async () => {
  const { root, repo, env, sh } = makeRepo();
  sh(
    repo,
    "git clone -q . '../a\nb'; git clone -q --bare . '../c\nd'; cd '../a\nb'; git worktree add -q ../linked; mkdir src",
  );
  const found = ["a\nb", "linked", "c\nd", "a\nb/src"].map((dir) =>
    findCommonDir(path.join(root, dir), { env }),
  );
  expect(await Promise.all(found)).toEqual([`${root}/a\nb/.git`, `${root}/a\nb/.git`, `${root}/c\nd`, null]);
});

test("a plain folder is no repository", async () => {
  const { root, env } = makeRepo();
  expect(await findRepository(root, { env })).toBeNull();
});

test("a look that fails is an error, never null", async () => {
  const { root, repo, env, sh } = makeRepo();
  await expect(findRepository(path.join(root, "missing"), { env })).rejects.toMatchObject({
    code: "bad_input",
  });
  await expect(findRepository(repo, { env: { ...env, PATH: root } })).rejects.toThrow("git is not on PATH");
  await expect(
    findRepository(repo, { env: { ...env, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } }),
  ).rejects.toMatchObject({
    nextStep: `if you trust it, run \`git config --global --add safe.directory '${repo}'\``,
  });
  sh(root, "mkdir broken; echo 'gitdir: ../nowhere' > broken/.git");
  await expect(findRepository(path.join(root, "broken"), { env })).rejects.toMatchObject({
    code: "git_failed",
  });
});
