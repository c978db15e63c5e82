import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Diff, saveWork } from "../../src/index.ts";
import { makeWorkspace } from "../fixture.ts";

const SUBMODULE = "git -c protocol.file.allow=always submodule -q";
const ADD = `git init -q ../lib; (cd ../lib; commit l.txt lib); ${SUBMODULE} add ../lib lib; git commit -qm lib`;
const INIT = `${SUBMODULE} update --init`;

test.each([
  ["an edit", "echo edit > l.txt"],
  ["a stash under another", "echo edit > l.txt; git stash -q; echo n > n.txt; git stash -qu"],
  ["a commit that was left behind", "commit l.txt edit; git checkout -q HEAD~"],
])("%s in a submodule is saved once in the user's, whose checkout stays", async (_, script) => {
  const { repo, workspace, run, sh } = await makeWorkspace(ADD);
  sh(workspace, `${INIT}; cd lib; ${script}; echo secret > .env`);
  const save = async () => [
    await saveWork({ ...run, message: "Save", copied: ["lib/.env"] }),
    sh(repo, "git -C lib rev-parse warden/run"),
  ];
  expect(await save()).toEqual(await save());
  expect(sh(repo, "git -C lib show warden/run:l.txt; git -C lib log --all -- .env")).toBe("edit");
  sh(repo, "git -C lib merge-base --is-ancestor $(git rev-parse warden/run:lib) warden/run");
  expect(sh(repo, "git status --porcelain; cat lib/l.txt")).toBe("lib");
});

test.each([
  ["the user has no checkout of it", `${INIT}; echo edit > lib/l.txt; rm -r '../../my repo/lib'`],
  ["it was never checked out", "echo new > lib/new.txt"],
])("work in a submodule is refused when %s, and the rest is saved", async (_, script) => {
  const { repo, workspace, sh, save } = await makeWorkspace(ADD);
  sh(workspace, `echo b > b.txt; ${script}`);
  await expect(save()).rejects.toThrow("the submodule lib has changes that cannot be saved");
  expect(sh(repo, "git show warden/run:b.txt")).toBe("b");
});

test.each(["", INIT])("an untouched submodule is no work (%#)", async (script) => {
  const { base, repo, workspace, sh, save } = await makeWorkspace(ADD);
  sh(workspace, script);
  expect(await save()).toEqual({ head: base, commits: 0 });
  expect(sh(repo, "git -C lib branch --list 'warden/*'")).toBe("");
});

test("the diff of a workspace has a submodule's commits and edits, but no copied file, and changes nothing", async () => {
  const { base, env, workspace, sh } = await makeWorkspace(ADD);
  sh(workspace, `${INIT}; echo b > b.txt; cd lib; commit m.txt made; echo edit > l.txt; echo secret > .env`);
  const state = () => sh(workspace, "cd lib; git status --porcelain; git count-objects");
  const before = state();
  const diff = await Diff.ofWorkspace({ dir: workspace, env }, base, ["lib/.env"]);
  onTestFinished(() => diff.close());
  expect((await diff.files()).map(({ path }) => path)).toEqual(["b.txt", "lib/l.txt", "lib/m.txt"]);
  expect(await text(await diff.text("patch"))).toMatch(/^-lib\n\+edit$.*^\+made$/ms);
  expect(state()).toBe(before);
});
