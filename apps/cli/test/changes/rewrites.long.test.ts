import { execFileSync } from "node:child_process";
import { lines } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin, write } from "./support.ts";

const KEY = "dummy-4f9c2e71b8";
const WITH_KEY = { env: { API_KEY: KEY }, push: true };

test("a secret stays known however its commit is rewritten, also in a submodule", async () => {
  const { fleet, repo, ran, followUp, commit, published } = await withOrigin();
  const inMessage = await ran('touch x; git add x; git commit -qm "use $API_KEY"', WITH_KEY);
  const inFile = await ran("echo $API_KEY > debug.txt", WITH_KEY);
  const lib = fleet.file("lib.git");
  fleet.git(fleet.dir, "clone", "--bare", fleet.repo("lib"), lib);
  fleet.git(repo, "-c", "protocol.file.allow=always", "submodule", "add", lib, "lib");
  commit({});
  fleet.git(repo, "push", "origin", "main");

  expect((await followUp(inMessage, "git rebase -q main")).git.error).toContain("API_KEY");
  expect(
    (await followUp(inFile, "echo more >> debug.txt; git commit -qa --amend -m Debug")).git.error,
  ).toContain("API_KEY");
  const inside = await ran("echo $API_KEY > lib/k", { ...WITH_KEY, push: false });
  expect((await fleet.expect(2, ["deliver", inside.id])).stderr).toContain("k has the variable API_KEY");
  expect(published() + fleet.git(lib, "log", "--all", "-p")).not.toContain(KEY);
  expect((await fleet.json(["deliver", inside.id, "--no-verify"])).published).toHaveLength(2);
});

test("the user's own work is known after an amend, a cherry-pick, a rebase, or a merge by hand", async () => {
  const { fleet, repo, ran, followUp, elsewhere, published } = await withOrigin();
  const [picking, merging] = [await ran("touch x", { push: true }), await ran("touch y")];
  write(repo, { "mine.txt": "PRIVATE" });
  const amending = await ran("touch z; git add z; git commit -q --amend -m Z", { include_dirty: true });
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "Unpushed");
  elsewhere("commit --allow-empty -m Theirs", "push");
  const rebasing = await ran("commit w w; git pull -q --rebase origin main");
  for (const command of [`switch ${merging.git.branch}`, "merge --no-edit main", "switch main"])
    fleet.git(repo, ...command.split(" "));

  expect((await followUp(picking, "git cherry-pick main")).git.error).toContain("Unpushed");
  for (const [run, named] of [
    [amending, "the uncommitted mine.txt"],
    [rebasing, "Unpushed"],
    [merging, "Unpushed"],
  ])
    expect((await fleet.expect(2, ["deliver", run.id])).stderr).toContain(named);
  expect(published()).not.toContain("PRIVATE");
});

test("a commit that takes back a part of what was squashed is not merged, and merge applies it", async () => {
  const { fleet, repo, ran, followUp, changeOf, diffed } = await withOrigin();
  const run = await ran("touch x debug.txt");
  await followUp(run, "rm debug.txt");
  fleet.git(repo, "merge", "--squash", run.git.head);
  fleet.git(repo, "commit", "-m", "Squash");
  expect([(await changeOf(run)).state, await diffed(run), (await fleet.json(["prune"])).branches]).toEqual([
    "ready",
    ["debug.txt"],
    [],
  ]);
  await fleet.ok(["merge", run.id]);
  expect(lines(fleet.git(repo, "ls-files"))).toEqual(["a.txt", "x"]);
});

test("a change that closed long ago is open again once git no longer shows it closed, also after a restart", async () => {
  const { fleet, repo, ran, byHand } = await withOrigin();
  const git = (command) => fleet.git(repo, ...command.split(" "));
  const open = async () => (await fleet.json(["changes"])).changes.map(({ id }) => id).sort();
  const [added, restored, merged, squashed] = await Promise.all(
    ["w", "x", "y", "z"].map((file) => ran(`echo ${file} > ${file}`)),
  );
  for (const { id } of [added, merged]) await fleet.ok(["merge", id]);
  git(`merge --squash ${squashed.git.branch}`);
  git("commit -m Squashed");
  git(`branch -m ${restored.git.branch} away`);
  expect(await open()).toEqual([]);
  const later = await Promise.all(Array.from({ length: 21 }, () => ran("true")));
  await fleet.ok(["discard", ...later.map(({ id }) => id)]);
  expect([await open(), await open()]).toEqual([[], []]);

  const expected = [];
  for (const [run, undo] of [
    [squashed, () => git("reset --hard HEAD~")],
    [restored, () => git(`branch -m away ${restored.git.branch}`)],
    [added, () => byHand(added, { more: "" })],
  ]) {
    undo();
    expected.push(run.id);
    expect([await open(), await open()]).toEqual([expected.sort(), expected]);
  }
  await fleet.stop();
  git("reset --hard HEAD~");
  await fleet.start();
  expect(await open()).toEqual([...expected, merged.id].sort());
});

test("what git once showed of a change ends when git no longer shows it", async () => {
  const { fleet, repo, ran, commit, byHand, changeOf } = await withOrigin();
  const git = (command) => fleet.git(repo, ...command.split(" "));
  const open = async () => (await fleet.json(["changes"])).changes.map(({ id, state }) => [id, state]);
  const run = await ran("touch x");
  const { branch } = run.git;
  const ready = [[run.id, "ready"]];
  git(`branch -m ${branch} away`);
  expect(await open()).toEqual([]);
  git(`branch -m away ${branch}`);
  expect([(await fleet.json(["prune"])).branches, await open()]).toEqual([[], ready]);

  await fleet.ok(["merge", run.id]);
  git("reset --hard HEAD~");
  expect(await open()).toEqual(ready);
  await fleet.ok(["merge", run.id]);
  byHand(run, { y: "" });
  expect(await open()).toEqual(ready);

  const [rebased, thrown] = [await ran("touch r"), await ran("touch t")];
  commit({ one: "1" });
  for (const command of [
    `rebase main ${rebased.git.branch}`,
    "switch main",
    `merge ${rebased.git.branch}`,
    `branch -f ${thrown.git.branch} main`,
  ])
    git(command);
  expect([await changeOf(rebased), await changeOf(thrown)]).toMatchObject([
    { state: "merged", commits: 1 },
    { state: "empty" },
  ]);
});

test.each(["rebase", "merge --no-edit"])(
  "uncommitted files stay out of a change after its %s of main",
  async (how) => {
    const { fleet, repo, ran, followUp, diffed } = await withOrigin();
    write(repo, { "mine.txt": "PRIVATE" });
    const run = await ran("touch x", { include_dirty: true });
    write(repo, { other: "" });
    fleet.git(repo, "add", "other");
    fleet.git(repo, "commit", "-m", "Other");
    await followUp(run, `git ${how} main`);
    expect(await diffed(run)).toEqual(["x"]);
    await fleet.ok(["merge", run.id]);
    expect([fleet.git(repo, "ls-files"), fleet.git(repo, "status", "--porcelain")]).toEqual([
      "a.txt\nother\nx",
      "?? mine.txt",
    ]);
  },
);

test("a hook's objection stands until the hook has passed the work", async () => {
  const { fleet, repo, ran, followUp, byHand } = await withOrigin();
  const hooks = {
    "pre-commit": "! git diff --cached --name-only | grep bad",
    "commit-msg": 'grep -q ^feat "$1"',
  };
  for (const [name, script] of Object.entries(hooks))
    write(repo, { [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` }, 0o755);
  const run = await ran("touch bad");
  const unworded = await ran("touch x");
  expect(
    (await followUp(unworded, 'touch y; git add y; git commit -qm "feat: y"')).warnings.join(),
  ).toContain("commit-msg");
  expect((await ran("commit z z", { runtime: "bwrap", push: true })).git.error).toContain("commit-msg");
  write(repo, { ".git/hooks/commit-msg": "#!/bin/sh\n" });
  byHand(run, { unrelated: "" });
  await fleet.expect(2, ["deliver", run.id]);
  await followUp(unworded, "true");
  await fleet.ok(["deliver", unworded.id]);
});

test("what others did to a pushed branch is neither signed over, undone nor taken for work", async () => {
  const { fleet, repo, remote, ran, followUp, elsewhere, changed } = await withOrigin();
  const run = await ran("commit one 1; commit two 2", { push: true });
  const { branch } = run.git;
  elsewhere("commit --allow-empty -m Main", "push", `switch ${branch}`, "merge --no-edit main", "push");
  fleet.git(repo, "pull", "origin", "main");
  expect((await followUp(run, "git rebase -q main")).git.pushed).toBe(true);

  elsewhere(`switch ${branch}`, "reset --hard HEAD~", "push --force");
  const after = await followUp(run, "touch three");
  expect([after.git.pushed, changed(after), after.git.kept.refs]).toEqual([true, ["one", "three"], 1]);

  const key = fleet.file("key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const settings = { "gpg.format": "ssh", "user.signingKey": key, "commit.gpgSign": "true" };
  for (const setting of Object.entries(settings)) fleet.git(repo, "config", ...setting);
  const theirs = elsewhere(
    `switch ${branch}`,
    (clone) => write(clone, { review: "" }),
    "add .",
    "commit -m Review",
    "push",
  );
  await followUp(run, "touch four");
  expect(fleet.git(remote, "rev-parse", `${branch}~`)).toBe(theirs);

  elsewhere(`merge --squash origin/${branch}`, "commit -m Squash", "push", `push origin :${branch}`);
  expect((await fleet.expect(2, ["deliver", run.id])).stderr).toContain("is merged into main");
});

test("a change whose work was replaced gets a new title", async () => {
  const { ran, followUp, changeOf } = await withOrigin();
  const run = await ran("touch q");
  await followUp(run, "git reset -q --hard main; touch z");
  expect((await changeOf(run)).title).toBe("Add z");
});
