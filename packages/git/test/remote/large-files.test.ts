import { expect, test } from "vitest";
import { findLeaks, findRemote, pushBranch } from "../../src/index.ts";
import { makeWorkspace } from "../fixture.ts";

const PREPARE = `git lfs install --skip-repo >/dev/null; git lfs track '*.bin' >/dev/null; commit old.bin old
git init -q --bare ../remote.git; git remote add origin "file://$HOME/remote.git"`;

test("Git LFS objects go with a branch, which is not pushed without them", async () => {
  const { root, repo, workspace, branch, env, sh, save } = await makeWorkspace(PREPARE);
  sh(workspace, "echo large > new.bin");
  const { head } = await save();
  const git = { dir: repo, env };
  const push = async () =>
    pushBranch(git, await findRemote(git, "push"), { branch, commit: head, lease: null });

  const object = sh(repo, "grep -rlx large .git/lfs/objects");
  sh(repo, `mv ${object} ../aside`);
  await expect(push()).rejects.toThrow(/git lfs .* failed/);
  expect(sh(repo, "git ls-remote origin")).toBe("");

  sh(repo, `mv ../aside ${object}`);
  await push();
  sh(root, `git clone -qb ${branch} "file://$HOME/remote.git" other`);
  expect(sh(root, "cat other/old.bin other/new.bin")).toBe("old\nlarge");
});

test("what Git LFS stores is searched for secrets and for copied files", async () => {
  const { repo, workspace, base, env, sh, save } = await makeWorkspace(
    `${PREPARE}; echo private > notes.txt`,
  );
  sh(
    workspace,
    "{ seq 50000; echo dummy-4f9c2e71b8; } > dump.bin; echo private > notes.bin; echo fine > fine.bin",
  );
  const { head } = await save();
  expect(sh(repo, `git show ${head}:dump.bin`)).toContain("oid sha256:");
  const secrets = [{ name: "the key", value: "dummy-4f9c2e71b8" }];
  const search = { head, known: [base], shared: base, secrets, copied: ["notes.txt"] };
  expect((await findLeaks({ dir: repo, env }, search)).map(({ text }) => text)).toEqual([
    "notes.bin is a copy of your notes.txt",
    "dump.bin has the key",
  ]);
});
