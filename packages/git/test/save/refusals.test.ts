import { expect, test } from "vitest";
import { makeWorkspace } from "../fixture.ts";

test.each([
  ["its .git file is deleted", "rm .git"],
  ["it was made a repository of its own", "rm .git; git init -q"],
  ["its .git file names the enclosing repository", "echo 'gitdir: ../../.git' > .git"],
  ["the repository is deleted", "rm -rf '../../my repo'"],
])("a workspace is refused when %s, and the enclosing repository is untouched", async (_, script) => {
  const { root, workspace, sh, save } = await makeWorkspace();
  sh(root, "git init -q");
  sh(workspace, `echo b > b.txt; ${script}`);
  await expect(save()).rejects.toThrow(`${workspace} is no longer a worktree`);
  expect(sh(root, "git for-each-ref; git ls-files; git count-objects")).toBe("0 objects, 0 kilobytes");
  expect(sh(workspace, "cat b.txt")).toBe("b");
});

test("a workspace that somebody else deleted is not called saved", async () => {
  const { root, workspace, sh, save } = await makeWorkspace();
  sh(root, `rm -rf '${workspace}'`);
  await expect(save()).rejects.toThrow(`the workspace ${workspace} is gone`);
});
