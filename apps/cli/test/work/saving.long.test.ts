import fs from "node:fs";
import path from "node:path";
import { awaitFile, Fleet, fillDisk, onSmallDisk, read, until } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { RUNTIMES, withRepo, write } from "./support.ts";

test("two runs that stash and pop each have their own changes, and the user's stash stays the user's", async () => {
  const { fleet, repo, start, followUp, changed, keptOf } = await withRepo({ "b.txt": "original\n" });
  const [a1, b1, a2] = ["a1", "b1", "a2"].map((name) => fleet.file(name));
  const ids = [
    await start(`echo A > a.txt; git stash -q; touch ${a1}; ${awaitFile(b1)}; git stash pop -q; touch ${a2}`),
    await start(
      `${awaitFile(a1)}; echo B > b.txt; git stash -q; touch ${b1}; ${awaitFile(a2)}; git stash pop -q`,
    ),
  ];
  const [a, b] = await Promise.all(ids.map((id) => fleet.closed(id)));
  expect([changed(a), changed(b), a.warnings, b.warnings]).toEqual([["a.txt"], ["b.txt"], [], []]);

  fleet.git(repo, "switch", a.git.branch);
  write(repo, { "b.txt": "private\n" });
  fleet.git(repo, "stash");
  fleet.git(repo, "switch", "main");
  const next = await followUp(a, "git stash list");
  expect([changed(next), keptOf(next), await fleet.logs(next.id)]).toEqual([["a.txt"], [], ""]);
  expect(fleet.git(repo, "show", "stash:b.txt")).toBe("private");
});

describe.each(RUNTIMES)("under %s", (runtime) => {
  test("what a run leaves off its branch is kept aside and named, never pushed, and offered by prune", async () => {
    const { fleet, repo, ran, changed, show, keptOf } = await withRepo();
    const remote = fleet.file("remote.git");
    fleet.git(fleet.dir, "clone", "--bare", repo, remote);
    fleet.git(repo, "remote", "add", "origin", remote);
    const elsewhere = runtime === "local" ? "../elsewhere" : "/tmp/elsewhere";
    const script = `commit p backup; git branch backup; git reset -q --hard HEAD~1
      git worktree add -q --detach ${elsewhere}; (cd ${elsewhere}; commit p elsewhere)
      git worktree add -q .worktrees/f -b f; (cd .worktrees/f; commit p inside)
      printf 'fix\\ndebug\\n' > a.txt; git stash -q; git stash apply -q; echo fix > a.txt`;
    const run = await ran(script, { runtime, push: true });
    expect(run).toMatchObject({ state: "succeeded", git: { pushed: true, kept: { refs: 4 } } });
    expect([changed(run), show(`${run.git.branch}:a.txt`)]).toEqual([["a.txt"], "fix"]);

    const kept = keptOf(run);
    expect(kept.map((ref) => ref.split("/").slice(4).join("/"))).toEqual([
      "branch/backup",
      "branch/f",
      "stash/0",
      "worktree/elsewhere",
    ]);
    expect([0, 1, 3].map((index) => show(`${kept[index]}:p`))).toEqual(["backup", "inside", "elsewhere"]);
    for (const ref of kept) expect(run.warnings.join("\n")).toContain(ref);
    expect(fleet.git(repo, "branch", "--format=%(refname:short)")).toBe(`main\n${run.git.branch}`);
    expect(fleet.git(remote, "for-each-ref", "--format=%(refname:short)")).toBe(`main\n${run.git.branch}`);
    expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);

    await fleet.ok(["merge", run.id]);
    expect((await fleet.ok(["prune"])).stdout).toContain(`with ${kept[0]}, which is not merged`);
    expect(keptOf(run)).toEqual(kept);
    expect((await fleet.json(["prune", "--yes"])).deleted).toMatchObject([{ kept }]);
    expect(fleet.git(repo, "for-each-ref", "refs/warden")).toBe("");
  });

  test("a conflict with the target fails the run, and is not merged until a follow-up has resolved it", async () => {
    const { fleet, repo, commit, ran, followUp, show } = await withRepo();
    const first = await ran("commit a.txt mine", { runtime });
    commit({ "a.txt": "theirs\n" });
    const conflicted = await followUp(first, "git merge main");
    expect(conflicted).toMatchObject({
      state: "failed",
      reason: "unresolved_conflict",
      git: { conflicts: ["a.txt"], workspace: null },
    });
    expect((await fleet.expect(2, ["merge", conflicted.id])).stderr).toContain(
      "left 1 file in conflict: a.txt",
    );

    const idle = await followUp(conflicted, "true");
    expect(idle.reason).toBe("unresolved_conflict");
    const resolved = await followUp(idle, "echo both > a.txt");
    expect(resolved).toMatchObject({ state: "succeeded", git: { conflicts: [] } });
    expect(await fleet.json(["merge", resolved.id], 0, { cwd: repo })).toMatchObject({
      result: "fast_forward",
    });
    expect(show("main:a.txt")).toBe("both");
  });

  test("a run whose workspace is deleted fails, and says what is lost", async () => {
    const { fleet, start } = await withRepo();
    const { id, git } = await fleet.running(
      await start("commit b.txt work; touch ready; while [ -e ready ]; do sleep 0.05; done", { runtime }),
    );
    await until("it has worked", () => fs.existsSync(path.join(git.workspace, "ready")));
    const waiting = fleet.spawn(["wait", id]);
    fs.renameSync(git.workspace, fleet.file("gone"));
    fs.rmSync(fleet.file("gone"), { recursive: true });
    const { code, stderr } = await waiting.done;
    expect([code, (await fleet.show(id)).reason]).toEqual([1, "delivery_failed"]);
    expect(stderr).toContain("is gone, and with it the files and commits that the run made there");
    expect(stderr).not.toContain("its work is on the branch");
  });
});

test("work in a folder that its run made unreadable is saved, also by a daemon that is not root", async () => {
  const fleet = new Fleet();
  const repo = fleet.repo();
  write(repo, { "src/m.c": "old\n", "lib/l.c": "old\n" });
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "Source");
  if (process.getuid() === 0) {
    // Without these two capabilities, root is bound by a file's mode as anyone is.
    const without = "-dac_override,-dac_read_search";
    fleet.prefix = ["setpriv", `--inh-caps=${without}`, `--bounding-set=${without}`];
  }
  await fleet.start();
  const script =
    "echo new | tee src/m.c lib/l.c; mkdir new; echo new > new/n.c; chmod 000 src new lib/l.c; ! cat src/m.c";
  const run = await fleet.closed(await fleet.sh(script, { repo }));
  expect(run).toMatchObject({ state: "succeeded", git: { workspace: null } });
  expect(
    fleet.git(repo, "show", ...["src/m.c", "lib/l.c", "new/n.c"].map((file) => `${run.git.branch}:${file}`)),
  ).toBe("new\nnew\nnew");
});

test("a save that meets a full disk in the repository fails the run, and the workspace is kept until there is room", async () => {
  const fleet = new Fleet();
  const seed = fleet.repo();
  const disk = fleet.inData("disk");
  await onSmallDisk(fleet, { folder: "disk" });
  const [repo, outside] = [path.join(disk, "repo"), fleet.inData("disk")];
  fs.cpSync(seed, path.join(outside, "repo"), { recursive: true });
  await fleet.start();
  const { id } = await fleet.running(
    await fleet.sh(`echo work > b.txt; ${awaitFile(fleet.file("go"))}`, { repo }),
  );
  const makeRoom = fillDisk(outside);
  fleet.touch("go");

  const run = await fleet.closed(id);
  expect(run).toMatchObject({
    state: "failed",
    reason: "delivery_failed",
    detail: expect.stringContaining(`warden deliver --no-push ${id}`),
  });
  expect(read(path.join(run.git.workspace, "b.txt"))).toBe("work\n");
  makeRoom();
  expect((await fleet.json(["deliver", "--no-push", id])).git).toMatchObject({
    commits: 1,
    workspace: null,
    error: null,
  });
});
