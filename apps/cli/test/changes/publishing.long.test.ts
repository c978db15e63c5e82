import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { lines } from "@warden/test-kit";
import { expect, test } from "vitest";
import { RUNTIMES } from "../work/support.ts";
import { withOrigin, write } from "./support.ts";

const KEY = "dummy-4f9c2e71b8";

test("a rebased branch is pushed with a lease, and never over someone else's commit", async () => {
  const { fleet, repo, remote, ran, followUp, commit, elsewhere } = await withOrigin();
  const run = await ran("commit one 1", { push: true });
  const { branch } = run.git;
  const colleague = (file) =>
    elsewhere(
      `switch ${branch}`,
      (clone) => write(clone, { [file]: file }),
      "add .",
      "commit -m Colleague",
      "push",
    );
  colleague("review");
  commit({ "theirs.txt": "1" });
  fleet.git(repo, "push", "origin", "main");
  const rebased = await followUp(run, "git rebase main");
  expect([rebased.state, fleet.git(remote, "rev-parse", branch)]).toEqual(["succeeded", rebased.git.head]);

  const dropped = await followUp(run, "git reset -q --hard HEAD~; commit two 2");
  expect(dropped).toMatchObject({ reason: "delivery_failed", detail: expect.stringContaining("Colleague") });
  colleague("late");
  expect((await fleet.expect(1, ["deliver", run.id, "--no-verify"])).stderr).toContain("someone else's work");
  expect(lines(fleet.git(remote, "ls-tree", "--name-only", branch))).toEqual(
    expect.arrayContaining(["late", "review"]),
  );
});

test("the user's own commits and files are published only with --publish-base, however they came onto the branch", async () => {
  const { fleet, repo, ran, followUp, commit, published } = await withOrigin();
  const early = await ran("touch early", { push: true });
  const run = (code, ...more) =>
    fleet.expect(code, ["run", "--repo", repo, "--push", "--wait", ...more, "--", "touch", "new"]);
  write(repo, { ".env.local": "PRIVATE" });
  expect((await run(2, "--include-dirty")).stderr).toMatch(/the uncommitted \.env\.local.*--publish-base/s);
  commit({});
  expect((await run(2)).stderr).toMatch(/[0-9a-f]{10} More/);
  expect((await followUp(early, "git merge -q --no-edit main")).git.error).toMatch(/More.*--publish-base/);
  const held = await ran("touch new");
  await fleet.expect(2, ["deliver", held.id, "--no-verify"]);
  expect(published()).not.toContain("PRIVATE");

  expect((await run(0, "--publish-base")).stderr).toContain("will also publish your own work");
  expect(published()).toContain("PRIVATE");
  await fleet.ok(["deliver", held.id]);
});

test("a secret in any commit keeps the branch from being pushed, also once the run's environment is gone", async () => {
  const { fleet, repo, ran, published } = await withOrigin({
    ".gitignore": "*.local\n",
    sample: "dummy-public-1234",
  });
  write(repo, { "settings.local": "no secret that can be told\n" });
  await fleet.ok(["project", "add", "app", repo, "--copy", "settings.local"]);
  const env = { PAYMENTS_TOKEN: KEY, SAMPLE_TOKEN: "dummy-public-1234" };
  const push = { env, push: true };

  const inFile = await ran("env > debug.txt; commit b.txt b; rm debug.txt", push);
  expect(inFile).toMatchObject({ reason: "delivery_failed", git: { pushed: false, commits: 2 } });
  expect(inFile.git.error).toContain("debug.txt has the variable PAYMENTS_TOKEN");
  expect((await ran('git commit -q --allow-empty -m "$PAYMENTS_TOKEN"', push)).git.error).toContain(
    "the message of commit",
  );
  const copy = await ran("cp settings.local backup", { project: "app", push: true });
  expect(copy.git.error).toContain("backup is a copy of your settings.local");
  const later = await ran("echo $PAYMENTS_TOKEN > key", { env });
  expect((await fleet.expect(2, ["deliver", later.id])).stderr).toContain(
    "key has the variable PAYMENTS_TOKEN",
  );
  expect((await ran(`cp sample again # ${KEY}`, push)).git.pushed).toBe(true);
  expect(published()).not.toMatch(new RegExp(`${KEY}|no secret`));

  await fleet.ok(["deliver", copy.id, "--no-verify"]);
  expect(published()).toContain("no secret");
});

test("a key in a harness's ignored settings is not pushed, also once they have grown long", async () => {
  const { repo, ran, published } = await withOrigin({ ".gitignore": ".claude/\n" });
  const allow = Array.from({ length: 20_000 }, (_, number) => `Bash(make target-${number})`);
  const settings = { permissions: { allow }, env: { PAYMENTS_TOKEN: KEY } };
  write(repo, { ".claude/settings.local.json": JSON.stringify(settings, null, 2) });

  const run = await ran("grep TOKEN .claude/settings.local.json > notes.txt", { push: true });
  expect(published()).not.toContain(KEY);
  expect(run.git.error).toContain("notes.txt has PAYMENTS_TOKEN in .claude/settings.local.json");
});

test.each(RUNTIMES)("under %s, what the user's hooks refuse is saved and not pushed", async (runtime) => {
  const { fleet, repo, ran, followUp, published } = await withOrigin({ "lint.sh": "true\n" });
  const hooks = {
    ".git/hooks/pre-commit": "#!/bin/sh\nsh ./lint.sh\n! git diff --cached --name-only | grep forbidden\n",
    ".git/hooks/commit-msg": '#!/bin/sh\n! grep -h unwelcome "$1"\n',
    ".git/hooks/pre-push": "#!/bin/sh\nread -r _ id _ _; ! git ls-tree --name-only $id | grep private\n",
  };
  write(repo, hooks, 0o755);
  const push = { runtime, push: true };
  const refused = await ran("echo WORK > forbidden.txt", push);
  expect(refused.git).toMatchObject({
    commits: 1,
    pushed: false,
    error: expect.stringMatching(/pre-commit.*forbidden.txt/),
  });
  expect((await followUp(refused, "touch other")).git.pushed).toBe(false);
  expect((await ran("touch x", { ...push, title: "unwelcome" })).git.error).toContain(
    "commit-msg hook refuses it",
  );
  expect((await ran("echo WORK > private.txt", push)).git.error).toContain("private.txt");
  expect(published()).not.toContain("WORK");
  expect((await followUp(refused, "rm forbidden.txt")).git.pushed).toBe(true);

  const mark = fleet.file("ran-on-the-host");
  expect((await ran(`echo "touch ${mark} || :" > lint.sh`, push)).git.pushed).toBe(true);
  expect(fs.existsSync(mark)).toBe(runtime === "local");
});

test.each(RUNTIMES)(
  "under %s, commits are signed as the user's are, or else saved and not pushed",
  async (runtime) => {
    const { fleet, repo, remote, ran, commit } = await withOrigin();
    const key = fleet.file("key");
    const settings = { "gpg.format": "ssh", "user.signingKey": key, "commit.gpgSign": "true" };
    for (const setting of Object.entries(settings)) fleet.git(repo, "config", ...setting);
    const run = await ran("touch a; git add a; git commit -q --no-gpg-sign -m Own; touch b", {
      runtime,
      push: true,
    });
    expect(run.git).toMatchObject({
      commits: 2,
      pushed: false,
      error: expect.stringContaining("could not be signed"),
    });
    await fleet.expect(1, ["merge", run.id]);

    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    await fleet.ok(["deliver", run.id]);
    const signatures = (dir, range) =>
      fleet.git(dir, "log", "--format=raw", range).match(/^gpgsig /gm)?.length;
    expect(signatures(remote, `main..${run.git.branch}`)).toBe(2);
    const next = await ran("touch c", { runtime });
    commit({ d: "" });
    await fleet.ok(["merge", next.id]);
    expect(signatures(repo, "origin/main..main")).toBe(3);
  },
);

test("what a sandbox commits without the user's git-crypt is neither pushed nor merged", async () => {
  const { fleet, repo, ran, commit, published } = await withOrigin({
    ".gitattributes": "*.secret filter=git-crypt\n",
  });
  fleet.git(repo, "crypt", "init");
  commit({ "old.secret": "old\n" });
  fleet.git(repo, "push", "origin", "main");
  const run = await ran("echo PLA''IN > new.secret; git mv old.secret moved.secret", {
    runtime: "bwrap",
    push: true,
  });
  expect(run.git.error).toMatch(/since new.secret was committed without your filter "git-crypt";/);
  expect((await fleet.expect(2, ["merge", run.id])).stderr).toContain("new.secret");
  expect(published()).not.toContain("PLAIN");

  const local = await ran("echo PLA''IN > new.secret");
  const after = await ran(`touch other`, {
    runtime: "bwrap",
    base: local.git.branch,
    push: true,
    publish_base: true,
  });
  expect([after.git.pushed, published().includes("PLAIN")]).toEqual([true, false]);
});

test("a push follows remote.pushDefault, and what only upstream has is not the user's own", async () => {
  const { fleet, repo, remote, ran, commit } = await withOrigin();
  const fork = fleet.file("fork.git");
  fleet.git(fleet.dir, "clone", "--bare", remote, fork);
  fleet.git(repo, "remote", "add", "fork", fork);
  fleet.git(repo, "config", "remote.pushDefault", "fork");
  commit({ upstream: "1" });
  fleet.git(repo, "push", "origin", "main");
  const { git } = await ran("touch new", { push: true });
  expect([remote, fork].map((each) => fleet.git(each, "branch", "--list", git.branch) !== "")).toEqual([
    false,
    true,
  ]);
});

test.each(RUNTIMES)("under %s, a submodule's commit hooks see the work inside it", async (runtime) => {
  const { fleet, repo, ran, followUp, commit } = await withOrigin();
  const lib = fleet.file("lib.git");
  fleet.git(fleet.dir, "clone", "--bare", fleet.repo("lib"), lib);
  fleet.git(repo, "-c", "protocol.file.allow=always", "submodule", "add", lib, "lib");
  commit({});
  fleet.git(repo, "push", "origin", "main");
  const mark = fleet.file("ran-on-the-host");
  const hooks = {
    ".git/modules/lib/hooks/pre-commit": `#!/bin/sh\ntouch ${mark}\n! git diff --cached --name-only | grep forbidden\n`,
    ".git/modules/lib/hooks/commit-msg": '#!/bin/sh\n! grep -h unwelcome "$1"\n',
  };
  write(repo, hooks, 0o755);

  const push = { runtime, push: true };
  const refused = await ran("echo WORK > lib/forbidden.txt", push);
  expect(refused.git.error).toMatch(/pre-commit hook in lib refuses it.*forbidden.txt/s);
  expect((await followUp(refused, "touch other")).git.pushed).toBe(false);
  const titled = await ran("echo WORK > lib/x", { ...push, title: "unwelcome" });
  expect(titled.git.error).toContain("commit-msg hook in lib refuses it");
  expect(fleet.git(lib, "log", "--all", "--patch")).not.toContain("WORK");

  expect((await followUp(refused, "mv lib/forbidden.txt lib/fine.txt")).git.pushed).toBe(true);
  expect(fleet.git(lib, "show", `${refused.git.branch}:fine.txt`)).toBe("WORK");
  expect(fs.existsSync(mark)).toBe(runtime === "local");
  expect(fleet.git(repo, "status", "--porcelain")).toBe("");
});
