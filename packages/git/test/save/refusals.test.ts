import { expect, test } from "vitest";
import { makeWorkspace } from "../fixture.ts";

test.each([
  ["its .git is deleted", "rm -rf .git"],
  ["its .git names the enclosing repository", "rm -rf .git; echo 'gitdir: ../../.git' > .git"],
])("a workspace is refused when %s, and the enclosing repository is untouched", async (_, script) => {
  const { root, workspace, sh, save } = await makeWorkspace();
  sh(root, "git init -q");
  sh(workspace, `echo b > b.txt; ${script}`);
  await expect(save()).rejects.toThrow(`${workspace} is no longer a repository`);
  expect(sh(root, "git for-each-ref; git ls-files; git count-objects")).toBe("0 objects, 0 kilobytes");
  expect(sh(workspace, "cat b.txt")).toBe("b");
});

test("a workspace that somebody else deleted is not called saved", async () => {
  const { root, workspace, sh, save } = await makeWorkspace();
  sh(root, `rm -rf '${workspace}'`);
  await expect(save()).rejects.toThrow(`the workspace ${workspace} is gone`);
});

test("nothing is called saved once the repository is deleted", async () => {
  const { repo, root, sh, save } = await makeWorkspace();
  sh(root, "rm -rf 'my repo'");
  await expect(save()).rejects.toThrow(`there is no git repository at ${repo}`);
});

test("a nested repository whose history is cut off cannot be kept, and the rest is saved", async () => {
  const { branch, inside, filesAt, save } = await makeWorkspace();
  inside(`git init -q ../lib; (cd ../lib; commit l.txt one; commit l.txt two)
    git clone -q --depth 1 "file://$(dirname "$PWD")/lib" n; cd n; commit l.txt three`);
  await expect(save()).rejects.toThrow("the repository at n");
  expect(filesAt(branch)).toHaveProperty(["n/l.txt"], "three");
});
