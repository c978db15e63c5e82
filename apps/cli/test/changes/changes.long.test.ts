import { awaitFile, lines } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin, write } from "./support.ts";

test("changes lists each branch once, with those that need someone first, until it is merged or discarded", async () => {
  const { fleet, repo, ran, start, followUp, commit, changeOf } = await withOrigin();
  const ready = await ran("echo one > a.txt", { name: "t1", tags: ["x"] });
  const more = await followUp(ready, "touch b.txt");
  const rival = await ran("echo two > a.txt");
  const failed = await ran("touch half.txt; exit 3");
  const empty = await ran("true");
  const working = await start(awaitFile(fleet.file("go")));

  const { changes } = await fleet.json(["changes"]);
  expect(changes.map(({ id, state }) => [id, state])).toEqual([
    [failed.id, "blocked"],
    [rival.id, "ready"],
    [ready.id, "ready"],
    [working, "working"],
    [empty.id, "empty"],
  ]);
  expect(changes[0]).toMatchObject({
    reason: "exit_code",
    detail: expect.stringContaining("warden continue"),
  });
  expect(changes[2]).toMatchObject({
    id: more.change_id,
    name: "t1",
    title: "Update a.txt",
    target: "main",
    runs: [ready.id, more.id],
    head: more.git.head,
    commits: 2,
    stat: { files: 2, added: 1, deleted: 1 },
    conflicts: [{ with: rival.git.branch, change_id: rival.id, files: ["a.txt"] }],
  });
  expect((await fleet.json(["changes", "--tag", "x"])).changes).toEqual([changes[2]]);
  expect((await fleet.ok(["changes"])).stdout).toContain(`t1: conflicts with ${rival.id} in a.txt`);

  await fleet.expect(2, ["discard", working]);
  await fleet.ok(["discard", failed.id]);
  fleet.git(repo, "merge", more.git.branch);
  commit({ "c.txt": "later\n" });
  expect((await changeOf(rival)).conflicts).toEqual([{ with: "main", change_id: null, files: ["a.txt"] }]);
  expect(await changeOf(more)).toMatchObject({ state: "merged", commits: 2, stat: { files: 2 } });
  expect((await fleet.json(["changes"])).changes.map(({ id }) => id)).toEqual([rival.id, working, empty.id]);
  expect((await fleet.json(["changes", "--since", "1h"])).changes).toHaveLength(5);

  const { deleted } = await fleet.json(["prune", "--yes"]);
  expect(deleted.map(({ run_id, why }) => [run_id, why]).sort()).toEqual(
    [
      [more.id, "merged"],
      [failed.id, "discarded"],
      [empty.id, "empty"],
    ].sort(),
  );
  expect((await followUp(failed, "test -e half.txt")).state).toBe("succeeded");
  expect((await changeOf(failed)).state).toBe("ready");
});

test.each(["merge --no-edit", "rebase"])(
  "after a follow-up's %s of main, only the change's own work counts",
  async (how) => {
    const { fleet, ran, start, followUp, commit, diffed } = await withOrigin();
    const first = await ran("echo mine > mine.txt");
    commit({ "theirs.txt": "theirs\n" });
    const [ready, go] = ["ready", "go"].map((name) => fleet.file(name));
    const script = `git ${how} main; touch more.txt '${ready}'; ${awaitFile(go)}`;
    const { id } = await fleet.json(["continue", first.id, "--", "sh", "-c", script]);
    await fleet.closed(await start(awaitFile(ready)));
    expect(await diffed(first)).toEqual(["mine.txt", "more.txt"]);
    fleet.touch("go");
    const second = await fleet.closed(id);
    expect([await diffed(first), await diffed(first, "--run"), await diffed(second, "--run")]).toEqual([
      ["mine.txt", "more.txt"],
      ["mine.txt"],
      ["more.txt"],
    ]);
    expect((await followUp(first, "true")).git.commits).toBe(how === "rebase" ? 2 : 3);
  },
);

test("what a run takes from the remote's main is not its work, although the user has never fetched that", async () => {
  const { ran, elsewhere, diffed } = await withOrigin();
  elsewhere((clone) => write(clone, { "theirs.txt": "1" }), "add .", "commit -m Theirs", "push");
  const run = await ran("commit mine.txt mine; git pull -q --rebase origin main");
  expect([await diffed(run), run.git.commits]).toEqual([["mine.txt"], 1]);
});

test("diff, deliver and merge all take the branch's tip, whichever run is named, and --head refuses one that has moved", async () => {
  const { fleet, repo, remote, ran, followUp, byHand, diffed } = await withOrigin();
  const first = await ran("touch one");
  const second = await followUp(first, "touch two");
  const tip = byHand(first, { three: "" });
  for (const command of ["diff", "deliver", "merge"])
    expect((await fleet.expect(2, [command, first.id, "--head", second.git.head])).stderr).toContain(
      "has moved on",
    );
  expect(await diffed(first)).toEqual(["one", "three", "two"]);

  const delivered = await fleet.json(["deliver", first.id, "--head", tip.slice(0, 8)]);
  expect(delivered.git).toMatchObject({ head: tip, commits: 3, pushed: true });
  expect(delivered.published.map(({ subject }) => subject)).toEqual(["Add one", "Add two", "More"]);
  await fleet.ok(["merge", first.id, "--head", tip]);
  expect([fleet.git(remote, "rev-parse", first.git.branch), fleet.git(repo, "rev-parse", "main")]).toEqual([
    tip,
    tip,
  ]);
  expect(await diffed(first)).toEqual(["one", "three", "two"]);
});

test("a second follow-up of the first run has the ignored files of the latest", async () => {
  const { fleet, ran, followUp } = await withOrigin({ ".gitignore": "*.log\n" });
  const first = await ran("echo first > a.log");
  await followUp(first, "echo second > a.log");
  expect(await fleet.logs((await followUp(first, "cat a.log")).id)).toBe("second\n");
});

test("a follow-up of a change that was squashed on the remote begins a new one from there", async () => {
  const { fleet, ran, followUp, elsewhere, changeOf, diffed } = await withOrigin();
  const first = await ran("commit one 1; commit two 2", { push: true });
  const main = elsewhere(`merge --squash origin/${first.git.branch}`, "commit -m Squash", "push");
  const next = await followUp(first, "touch three");
  expect(next).toMatchObject({
    change_id: next.id,
    continued_from: first.id,
    git: { base: main, commits: 1, pushed: true },
  });
  expect([await diffed(next), (await changeOf(first)).state]).toEqual([["three"], "merged"]);
  expect(fleet.git(next.git.repo, "rev-parse", first.git.branch)).toBe(first.git.head);
});

test("prune knows what was squashed or rebased on the remote, however much its lines have changed since", async () => {
  const { fleet, ran, elsewhere } = await withOrigin();
  const squashed = await ran("commit s.txt 1; commit s.txt 2", { push: true });
  const rebased = await ran("commit r.txt 1; commit r.txt 2", { push: true });
  const half = await ran("commit h.txt 1; commit i.txt 2", { push: true });
  const stashed = await ran("echo only > a.txt; git stash -q");
  elsewhere(
    `merge --squash origin/${squashed.git.branch}`,
    "commit -m Squash",
    `cherry-pick ${rebased.git.head}~ ${rebased.git.head} ${half.git.head}~`,
    (clone) => write(clone, { "s.txt": "rewritten", "r.txt": "rewritten" }),
    "commit -am Later",
    "push",
  );
  const { branches } = await fleet.json(["prune"]);
  expect(branches.map(({ run_id, merged_into }) => [run_id, merged_into])).toEqual([
    [squashed.id, "origin/main"],
    [rebased.id, "origin/main"],
  ]);
  expect(stashed.git.kept.refs).toBe(1);
});

test("merge applies only the agent's part of work that was built on uncommitted changes", async () => {
  const { fleet, repo, ran } = await withOrigin({ "list.txt": "1\n2\n3\n4\n5\n" });
  write(repo, { "list.txt": "mine\n2\n3\n4\n5\n", "notes.txt": "draft\n" });
  const apart = await ran("sed -i s/5/agent/ list.txt; touch new.txt", { include_dirty: true });
  const onTop = await ran("echo more >> notes.txt", { include_dirty: true });

  expect((await fleet.json(["merge", apart.id, "-m", "My words"])).result).toBe("squashed");
  expect(fleet.git(repo, "show", "--format=%s", "--name-only")).toBe("My words\n\nlist.txt\nnew.txt");
  expect(fleet.git(repo, "show", "HEAD:list.txt")).toBe("1\n2\n3\n4\nagent");
  expect((await fleet.json(["merge", onTop.id])).result).toBe("applied");
  expect(lines(fleet.git(repo, "diff", "HEAD", "--unified=0")).slice(-2)).toEqual(["-1", "+mine"]);
  expect(fleet.git(repo, "grep", "--untracked", "-h", "", "notes.txt")).toBe("draft\nmore");
  expect(fleet.git(repo, "diff", "--cached")).toBe("");
});

test("merge warns of work that did not succeed, and a project's next run says that main is ahead", async () => {
  const { fleet, repo, ran } = await withOrigin();
  await fleet.ok(["project", "add", "app", repo]);
  const run = await ran("touch half; exit 1", { project: "app" });
  expect((await fleet.ok(["merge", run.id])).stderr).toContain("did not succeed (exit_code)");
  expect((await ran("true", { project: "app" })).warnings).toEqual([
    expect.stringMatching(/1 commit ahead.*--base heads\/main/),
  ]);
  expect((await ran("test -e half", { project: "app", base: "heads/main" })).state).toBe("succeeded");
});

test("a follow-up goes on with a rebase that was left unfinished", async () => {
  const { ran, followUp, commit, changeOf, changed } = await withOrigin();
  const first = await ran("commit a.txt mine; commit b.txt b");
  commit({ "a.txt": "theirs\n" });
  expect((await followUp(first, "git rebase main")).detail).toContain(
    "a rebase with 1 commit still to apply",
  );
  expect(await changeOf(first)).toMatchObject({ state: "blocked", reason: "unresolved_conflict" });
  const last = await followUp(first, "echo both > a.txt; git add -A; GIT_EDITOR=true git rebase --continue");
  expect([last.state, last.git.commits, changed(last)]).toEqual(["succeeded", 2, ["a.txt", "b.txt"]]);
});
