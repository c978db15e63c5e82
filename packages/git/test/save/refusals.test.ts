import { expect, test } from "vitest";
import { makeWorkspace } from "../fixture.ts";

const SUBMODULE = "git -c protocol.file.allow=always submodule -q";
const ADD = `git init -q ../lib; (cd ../lib; commit l.txt lib); ${SUBMODULE} add ../lib lib; git commit -qm lib`;
const INIT = `${SUBMODULE} update --init`;

test.each([
  ["an edit", `${INIT}; echo edit > lib/l.txt`],
  ["a commit", `${INIT}; (cd lib; commit l.txt edit); git commit -qam bump`],
  ["a stash", `${INIT}; cd lib; echo edit > l.txt; git stash -q`],
  ["a file, though it is not checked out,", "echo new > lib/new.txt"],
])("%s in a submodule is refused, and the rest is saved", async (_, script) => {
  const { repo, workspace, sh, save } = await makeWorkspace(ADD);
  sh(workspace, `echo b > b.txt; ${script}`);
  await expect(save()).rejects.toThrow("the submodule lib has changes that the run's branch cannot hold");
  expect(sh(repo, "git show warden/run:b.txt")).toBe("b");
});

test.each(["", INIT])("an untouched submodule is no work (%#)", async (script) => {
  const { base, workspace, sh, save } = await makeWorkspace(ADD);
  sh(workspace, script);
  expect(await save()).toEqual({ head: base, commits: 0 });
});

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
