import fs from "node:fs";
import path from "node:path";
import { awaitFile, lines, read, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { post, ran, stepsOf, withRemote } from "./support.ts";

test("a URL's branch is pushed however the run ended, never by force, and a refused push can be tried again", async () => {
  const { fleet, remote, repo, url, pushOther } = await withRemote();
  const failed = await ran(fleet, "echo work > new.txt; exit 3", { repo: url });
  expect(failed).toMatchObject({ reason: "exit_code", git: { repo: url, pushed: true, error: null } });
  const unchanged = await ran(fleet, "true", { repo: url });
  const held = await ran(fleet, "touch new.txt", { repo: url, push: false });
  expect(lines(fleet.git(remote, "branch", "--format=%(refname:short)"))).toEqual([
    "main",
    failed.git.branch,
  ]);
  expect((await post(fleet, `runs/${unchanged.id}/deliver`, {}, 409)).error).toContain(
    "no commit to deliver",
  );

  fleet.git(remote, "branch", held.git.branch, "main");
  const theirs = pushOther(held.git.branch, "theirs.txt", "theirs");
  expect((await fleet.expect(1, ["deliver", held.id])).stderr).toMatch(
    /someone else's work.*\nnext step: .*warden deliver/,
  );
  expect(fleet.git(remote, "rev-parse", held.git.branch)).toBe(theirs);

  const hook = writeScript(path.join(remote, "hooks", "pre-receive"), "echo frozen >&2; exit 1");
  const refused = await fleet.json(["run", "--wait", "--repo", repo, "--push", "--", "touch", "new.txt"], 1);
  expect(refused).toMatchObject({ reason: "delivery_failed", git: { commits: 1, pushed: false } });
  expect(refused.detail).toContain("remote: frozen");
  fs.rmSync(hook);
  await fleet.ok(["archive", "--as-of", new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10)]);
  expect(await fleet.json(["deliver", refused.id])).toMatchObject({
    state: "failed",
    git: { pushed: true, error: null },
  });
  expect(await stepsOf(fleet, refused.id)).toEqual(["saved", "failed", "pushed"]);
  const { entries } = await fleet.get("/api/v1/feed");
  expect(
    entries
      .filter(({ run_id, type }) => run_id === refused.id && type === "delivery")
      .map(({ actor }) => actor),
  ).toEqual(["warden", "warden", refused.actor]);

  for (const [body, complaint] of [
    [{ repo: `${url}-none` }, "does not appear to be a git repository"],
    [{ repo: url, base: "none" }, '"none" names no commit'],
    [{ repo: url, include_dirty: true }, "needs a checkout"],
    [{ repo: url, pr: true }, "not a repository on a forge"],
    [{ repo: url, pr: true, push: false }, "needs its branch pushed"],
    [{ repo: fleet.file("seed"), push: true }, "has no remote"],
    [{ cwd: repo, push: true }, "--push is for a run with a workspace"],
  ]) {
    const reply = await fleet.api("/api/v1/runs", { body: { command: ["true"], ...body } });
    expect((await reply.json()).error).toContain(complaint);
  }
  expect(fs.readdirSync(fleet.inData("mirrors"))).toHaveLength(1);
});

test("a daemon killed during the push makes no second commit, and its own push does not fail the next", async () => {
  const { fleet, remote, url } = await withRemote();
  const pushes = fleet.file("pushes");
  writeScript(
    path.join(remote, "hooks", "pre-receive"),
    `echo push >> '${pushes}'; ${awaitFile(fleet.file("go"))}`,
  );
  const id = await fleet.sh("echo work > new.txt", { repo: url });
  await until("it pushes", () => read(pushes));
  await fleet.crash();
  await fleet.start();
  await until("it pushes again", () => lines(read(pushes)).length === 2);
  expect((await fleet.show(id)).state).toBe("finishing");
  fleet.touch("go");

  const { state, git } = await fleet.closed(id);
  expect([state, git.commits, fleet.git(remote, "rev-parse", git.branch)]).toEqual([
    "succeeded",
    1,
    git.head,
  ]);
  expect(await stepsOf(fleet, id)).toEqual(["saved", "pushed"]);
});

test("continue goes on with the branch, one run at a time, and retry starts afresh", async () => {
  const { fleet, remote, repo, url, pushOther } = await withRemote();
  const first = await ran(fleet, "echo one >> log.txt", {
    repo: url,
    name: "job",
    tags: ["t"],
    timeout: "1h",
    env: { KEY: "v" },
  });
  const { branch, base } = first.git;
  pushOther(branch, "review.txt", "from a reviewer");

  const body = { command: ["sh", "-c", `${awaitFile(fleet.file("go"))}; cat review.txt >> log.txt`] };
  const replies = await Promise.all([1, 2, 3].map(() => fleet.api("/api/v1/runs/job/continue", { body })));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect((await post(fleet, `runs/${first.id}/deliver`, {}, 409)).error).toContain(
    "still open on the branch",
  );
  fleet.touch("go");
  const second = await fleet.closed("job");
  expect(second).toMatchObject({
    continued_from: first.id,
    tags: ["t"],
    timeout_ms: 3_600_000,
    git: { branch, base, commits: 3, pushed: true },
  });
  expect(second.warnings).toEqual([expect.stringContaining("give KEY again")]);
  expect(fleet.git(remote, "show", `${branch}:log.txt`)).toBe("one\nfrom a reviewer");
  expect((await fleet.expect(2, ["continue", "job", "do more"])).stderr).toContain("has no conversation");

  const newest = pushOther("main", "a.txt", "newer");
  const again = await fleet.json(["retry", first.id, "--wait", "--env", "KEY=v"]);
  expect(again).toMatchObject({ retried_from: first.id, warnings: [], git: { base: newest, commits: 1 } });
  expect(again.git.branch).not.toBe(branch);

  const local = await ran(fleet, "touch one", { repo });
  fleet.git(repo, "checkout", local.git.branch);
  expect((await post(fleet, `runs/${local.id}/continue`, body, 409)).error).toContain(
    `is checked out in ${repo}`,
  );
  fleet.git(repo, "checkout", "main");
  fleet.git(repo, "branch", "-D", local.git.branch);
  expect((await fleet.ok(["continue", local.id, "-f", "--", "ls"])).stdout).toBe("a.txt\none\n");
});
