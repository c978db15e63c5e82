import fs from "node:fs";
import path from "node:path";
import {
  awaitFile,
  fingerprint,
  processesUnder,
  read,
  startFleet,
  until,
  writeScript,
} from "@warden/test-kit";
import { expect, test } from "vitest";
import { commitFile, post, ran, withRemote } from "./support.ts";

const AS_AGENT = 'commit() { echo "$2" > "$1"; git add -A; git commit -qnm "$1" --no-gpg-sign; }; set -e;';

test("the work is on the run's branch through a failing hook, signing with no key and a switch", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  writeScript(path.join(repo, ".git/hooks/pre-commit"), "exit 1");
  fleet.git(repo, "config", "commit.gpgSign", "true");
  fleet.git(repo, "config", "user.signingKey", "missing");
  for (const script of [
    "echo work > work.txt; ! git commit -qam refused",
    "git checkout -qb mine; commit work.txt draft; echo work > work.txt",
  ]) {
    const run = await ran(fleet, `${AS_AGENT} ${script}`, { repo });
    expect(run, await fleet.logs(run.id)).toMatchObject({ state: "succeeded", git: { workspace: null } });
    expect(fleet.git(repo, "show", `${run.git.branch}:work.txt`)).toBe("work");
  }

  // git's files in the workspace and in the user's repository are made as the caller would make them.
  const prefix = ["sh", "-c", 'umask 027; exec "$@"', "sh"];
  const { id, git } = await fleet.json(
    ["run", "--wait", "--repo", repo, "--", "sh", "-c", "stat -c %a a.txt | tee mode"],
    0,
    { prefix },
  );
  const modeOf = (file) => (fs.statSync(path.join(repo, ".git", file)).mode & 0o777).toString(8);
  expect(await fleet.logs(id)).toBe("640\n");
  expect(
    [`refs/heads/${git.branch}`, `objects/${git.head.slice(0, 2)}/${git.head.slice(2)}`].map(modeOf),
  ).toEqual(["640", "440"]);
});

test("a workspace that went missing is saved once it is back, and is never deleted unsaved", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const [found, late] = await Promise.all(
    [1, 2].map(() => ran(fleet, `echo work > work.txt; mv "$PWD" '${fleet.dir}'`, { repo })),
  );
  expect(found).toMatchObject({ reason: "delivery_failed", detail: expect.stringContaining("is gone") });
  expect((await post(fleet, `runs/${late.id}/deliver`)).git).toMatchObject({ commits: 0, error: null });

  for (const { id } of [found, late]) fs.renameSync(fleet.file(id), fleet.inData("workspaces", id));
  for (const { id, git } of [found, late]) {
    await post(fleet, `runs/${id}/deliver`, { push: id === found.id ? undefined : false });
    expect(fleet.git(repo, "show", `${git.branch}:work.txt`)).toBe("work");
  }
  expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
});

test("a project's run starts from its remote's newest commit, set up and with its files, and the checkout is untouched", async () => {
  const { fleet, repo, remote, pushOther } = await withRemote();
  fleet.git(repo, "checkout", "-b", "feature");
  commitFile(fleet, repo, "feature.txt", "mine");
  fs.writeFileSync(path.join(repo, ".env"), "SECRET=1\n");
  fs.writeFileSync(path.join(repo, "dev [1].pem"), "key\n");
  const setup = 'echo setting up; cat .env; printf "cat a.txt *.pem" > "$HOME/made"; chmod +x "$HOME/made"';
  await post(
    fleet,
    "projects",
    { name: "app", repo, setup, copy: [".env", "*.pem", "none"], push: true },
    201,
  );
  const usersOwn = () => Object.entries(fingerprint(repo)).filter(([file]) => !/objects|warden/.test(file));
  const before = usersOwn();

  await post(fleet, "queue/pause");
  const id = await fleet.sh(`${AS_AGENT} ~/made; commit new.txt work`, { project: "app" });
  const newest = pushOther("main", "a.txt", "newer");
  await post(fleet, "queue/resume");
  const run = await fleet.closed(id);
  expect(run).toMatchObject({ state: "succeeded", git: { base: newest, base_branch: "main", pushed: true } });
  expect(run.warnings).toEqual([expect.stringContaining("none is not copied")]);
  expect(await fleet.logs(id)).toBe("setting up\nSECRET=1\nnewer\nkey\n");
  expect(fleet.git(remote, "ls-tree", "--name-only", run.git.branch)).toBe("a.txt\nnew.txt");
  expect(usersOwn().filter(([file]) => !file.includes("remotes"))).toEqual(
    before.filter(([file]) => !file.includes("remotes")),
  );

  const staged = await ran(fleet, "git add -f .env; touch new.txt", { project: "app" });
  expect(fleet.git(remote, "ls-tree", "--name-only", staged.git.branch)).toBe("a.txt\nnew.txt");
  const dirty = await ran(fleet, "test -e .env", { repo, include_dirty: true, push: false });
  expect([dirty.state, fleet.git(repo, "ls-tree", "--name-only", dirty.git.branch)]).toEqual([
    "succeeded",
    "a.txt\nfeature.txt",
  ]);
  const forced = await ran(fleet, "git add -f .env; git commit -qm oops", { project: "app" });
  expect(forced).toMatchObject({
    reason: "delivery_failed",
    detail: expect.stringContaining("only copied"),
    git: { pushed: false },
  });
  expect(fleet.git(remote, "log", "--all", "--oneline", "--", ".env")).toBe("");
  expect((await post(fleet, `runs/${forced.id}/merge`, {}, 409)).next_step).toContain("--squash");

  fs.renameSync(remote, `${remote}.away`);
  const offline = await ran(fleet, "true", { project: "app", push: false });
  expect(offline.git.base).toBe(fleet.git(repo, "rev-parse", "main"));
  expect(offline.warnings[0]).toMatch(/could not be fetched.*does not appear to be a git repository/s);
});

test("a set-up command fails its run, outlives the daemon, and ends at a cancel", async () => {
  const fleet = await startFleet();
  await post(fleet, "projects", { name: "app", repo: fleet.repo(), setup: 'echo begun; eval "$STEP"' }, 201);
  const start = (STEP, body) => fleet.sh("echo worked", { project: "app", env: { STEP }, ...body });
  const failing = await start("exit 3", { keep_alive: true });
  const slow = await start(awaitFile(fleet.file("go")));
  const cancelled = await start("trap 'exit 0' TERM; touch ready; sleep 1000 & wait");

  expect(await fleet.closed(failing)).toMatchObject({ reason: "setup_failed", exit_code: 3, attempt: 1 });
  await until("it is ready", () => fs.existsSync(fleet.inData("workspaces", cancelled, "ready")));
  expect((await post(fleet, `runs/${cancelled}/cancel`)).state).toBe("cancelled");
  expect([await fleet.logs(failing), await fleet.logs(cancelled)]).toEqual(["begun\n", "begun\n"]);
  expect(processesUnder(cancelled)).toEqual([]);

  await fleet.running(slow);
  await fleet.crash();
  fleet.touch("go");
  await until("the work is done", () => read(fleet.inData("runs", slow, "output.log")) === "begun\nworked\n");
});

test("submodules are checked out, nested and unpushed ones too, and work in one is saved and pushed, also a sandbox's and a URL's", async () => {
  const fleet = await startFleet();
  const [repo, library, inner] = ["repo", "library", "inner"].map((name) => fleet.repo(name));
  const submodule = (dir, ...args) =>
    fleet.git(dir, "-c", "protocol.file.allow=always", "submodule", ...args);
  for (const [outer, url, folder] of [
    [library, "../inner", "inner"],
    [repo, "../library", "my lib"],
  ]) {
    submodule(outer, "add", url, folder);
    fleet.git(outer, "commit", "-m", "Add a submodule");
  }
  const READ = "cat 'my lib/a.txt' 'my lib/inner/a.txt'; git status --porcelain";
  const byUrl = await ran(fleet, READ, { repo: `file://${repo}` });
  expect([byUrl.warnings, byUrl.state, await fleet.logs(byUrl.id)]).toEqual([
    [],
    "succeeded",
    "original\noriginal\n",
  ]);

  commitFile(fleet, path.join(repo, "my lib"), "a.txt", "unpushed");
  fleet.git(repo, "commit", "-am", "Move the submodule on");
  const configs = () =>
    [".git/config", ".git/modules/my lib/config"].map((file) => read(path.join(repo, file)));
  const before = configs();
  const remote = fleet.file("remote.git");
  fleet.git(fleet.dir, "init", "--bare", remote);
  const EDIT = "echo work > b.txt; echo work > 'my lib/a.txt'";
  const run = await ran(fleet, `${READ}; ${EDIT}`, { repo });
  expect([run.warnings, await fleet.logs(run.id), configs()]).toEqual([[], "unpushed\noriginal\n", before]);
  expect(run).toMatchObject({ state: "succeeded", git: { workspace: null, commits: 1 } });
  expect((await fleet.ok(["diff", run.id])).stdout).toContain("+++ b/my lib/a.txt");
  fleet.git(repo, "remote", "add", "origin", remote);
  await post(fleet, `runs/${run.id}/deliver`, {}, 409);
  await post(fleet, `runs/${run.id}/deliver`, { publish_base: true });
  expect(
    fleet.git(library, "show", `${fleet.git(remote, "rev-parse", `${run.git.branch}:my lib`)}:a.txt`),
  ).toBe("work");

  // The user has no checkout of the inner one.
  const deep = await ran(fleet, "echo work > 'my lib/inner/a.txt'", { repo, runtime: "bwrap", push: true });
  expect(deep).toMatchObject({ state: "succeeded", git: { workspace: null, pushed: true } });
  const linkIn = (dir, commit, folder) => fleet.git(dir, "rev-parse", `${commit}:${folder}`);
  const innermost = linkIn(library, linkIn(remote, deep.git.branch, "my lib"), "inner");
  expect(fleet.git(inner, "show", `${innermost}:a.txt`)).toBe("work");

  const ofUrl = await ran(fleet, "echo work > 'my lib/new.txt'", {
    repo: `file://${remote}`,
    base: run.git.branch,
  });
  expect(ofUrl).toMatchObject({ state: "succeeded", git: { workspace: null, pushed: true } });
  expect(fleet.git(library, "show", `${linkIn(remote, ofUrl.git.branch, "my lib")}:new.txt`)).toBe("work");

  fs.rmSync(fleet.inData("mirrors"), { recursive: true });
  fs.rmSync(inner, { recursive: true });
  fs.writeFileSync(path.join(repo, "my lib", "a.txt"), "uncommitted\n");
  const lacking = await ran(fleet, "true", { repo, include_dirty: true });
  expect([lacking.state, ...lacking.warnings]).toEqual([
    "succeeded",
    expect.stringContaining("the submodule my lib are left out"),
    expect.stringContaining("inner is left empty"),
  ]);
});
