import fs from "node:fs";
import { awaitFile, lines, read, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin, write } from "../changes/support.ts";

const filesOn = (fleet, dir) => lines(fleet.git(dir, "ls-tree", "--name-only", "main"));

test("each change is checked on the target's tip, only that commit lands, and the queue goes on past one that is blocked", async () => {
  const { fleet, repo, ran, changeOf } = await withOrigin();
  const [told, passed] = [fleet.file("told"), fleet.file("passed")];
  await fleet.stop();
  fleet.configure({
    notify: { command: [writeScript(fleet.file("tell"), `cat >> '${told}'; echo >> '${told}'`)] },
  });
  await fleet.start();
  const scripts = [
    "commit left 1; commit left 2",
    "touch right",
    "echo one > a.txt",
    "echo two > a.txt",
    "true",
    "touch other",
  ];
  const runs = [];
  for (const script of scripts) runs.push(await ran(script, { tag: "plan" }));
  write(repo, { "mine.txt": "uncommitted" });

  const check = `touch litter; ! { test -e left && test -e right; } && git rev-parse HEAD >> '${passed}'`;
  const { stderr } = await fleet.expect(1, ["land", "--tag", "plan", "--check", check, "--wait"]);
  expect(stderr).toContain("6 tasks: 3 landed, 2 blocked, 1 no change");
  expect(await Promise.all(runs.map(async (run) => (await changeOf(run)).reason))).toEqual([
    null,
    "check_failed",
    null,
    "conflict",
    null,
    null,
  ]);
  expect(filesOn(fleet, repo)).toEqual(["a.txt", "left", "other"]);
  expect(lines(fleet.git(repo, "rev-list", "--first-parent", "--reverse", "origin/main..main"))).toEqual(
    lines(read(passed)),
  );
  expect(fleet.git(repo, "status", "--porcelain")).toBe("?? mine.txt");
  expect(lines(fleet.git(repo, "for-each-ref", "refs/heads/warden", "refs/warden"))).toHaveLength(
    runs.length,
  );
  expect(fs.readdirSync(fleet.inData("secrets/changes"))).toEqual([]);
  expect((await fleet.json(["changes", "--all"])).changes).toHaveLength(runs.length);
  await until("both are told of", () => read(told).match(/"change_blocked"/g)?.length === 2);
  expect(read(told)).toContain("it conflicts with main in a.txt");
});

test("the user's commits and files on the target are never overwritten, also through a crash", async () => {
  const { fleet, repo, ran, commit, changeOf } = await withOrigin({ ".gitignore": "*.log\n" });
  const [began, go] = [fleet.file("began"), fleet.file("go")];
  const run = await ran("touch new");
  await fleet.ok(["land", run.id, "--check", `echo >> '${began}'; ${awaitFile(go)}`]);
  await until("its check runs", () => read(began));
  expect(await changeOf(run)).toMatchObject({ state: "landing", detail: "it waits for its check on main" });
  await fleet.crash();
  commit({ "users.txt": "1" });
  fleet.touch("go");
  await fleet.start();
  await fleet.ok(["land", "--wait"]);
  expect([filesOn(fleet, repo), read(began)]).toEqual([[".gitignore", "a.txt", "new", "users.txt"], "\n\n"]);

  const mine = { "a.txt": "edited", untracked: "mine", "x.log": "mine" };
  const runs = await Promise.all(
    Object.keys(mine).map((file) => ran(`echo theirs > ${file}; git add -f ${file}`)),
  );
  write(repo, mine);
  const main = fleet.git(repo, "rev-parse", "main");
  const { changes } = await fleet.json(["land", ...runs.map(({ id }) => id), "--wait"], 1);
  for (const [index, [file, text]] of Object.entries(mine).entries()) {
    expect(changes[index]).toMatchObject({
      reason: "uncommitted_files",
      detail: expect.stringContaining(file),
    });
    expect(read(`${repo}/${file}`)).toBe(text);
  }
  expect(fleet.git(repo, "rev-parse", "main")).toBe(main);
});

test("a landing waits while the user rebases the target, and can be called off", async () => {
  const { fleet, repo, ran, changeOf } = await withOrigin();
  const [first, second] = [await ran("touch one"), await ran("touch two")];
  fleet.git(repo, "-c", "sequence.editor=echo break >", "rebase", "-i", "HEAD");
  await fleet.ok(["land", first.id, second.id, "--squash"]);
  await until("it says why", async () =>
    (await changeOf(first)).detail.includes("a rebase of main is under way"),
  );
  await fleet.ok(["land", "--cancel", second.id]);
  fleet.git(repo, "rebase", "--continue");
  await fleet.ok(["land", "--wait"]);
  expect([filesOn(fleet, repo), (await changeOf(second)).state]).toEqual([["a.txt", "one"], "ready"]);
});

test("run --land waits for the landing, which pushes a local target only if asked, and a URL's always", async () => {
  const { fleet, repo, remote, elsewhere } = await withOrigin();
  const land = (code, file, ...more) =>
    fleet.expect(code, ["run", "--land", "--wait", ...more, "--", "touch", file]);
  expect((await land(0, "far", "--repo", `file://${remote}`)).stderr).toContain("landed");
  expect([filesOn(fleet, remote), fleet.git(remote, "branch")]).toEqual([["a.txt", "far"], "* main"]);
  await land(0, "asked", "--repo", repo, "--push");
  await land(0, "near", "--repo", repo);
  expect([filesOn(fleet, remote), filesOn(fleet, repo)]).toEqual([
    ["a.txt", "asked", "far"],
    ["a.txt", "asked", "far", "near"],
  ]);

  const theirs = elsewhere("commit --allow-empty -m Theirs", "push");
  writeScript(`${remote}/hooks/pre-receive`, "echo protected; exit 1");
  expect((await land(1, "refused", "--repo", `file://${remote}`)).stderr).toMatch(/blocked.*protected/s);
  expect(fleet.git(remote, "rev-parse", "main")).toBe(theirs);
});

test("work that did not succeed, holds a secret or cannot be checked does not land, and a sandbox's is checked in one", async () => {
  const { fleet, repo, ran } = await withOrigin();
  const mark = fleet.file("on-the-host");
  const runs = [
    await ran("touch half; exit 1"),
    await ran("echo $API_TOKEN > key", { env: { API_TOKEN: "dummy-4f9c2e71b8" } }),
    await ran("echo no-such-program > check.sh"),
    await ran(`echo "touch ${mark} || :" > check.sh`, { runtime: "bwrap" }),
  ];
  const { changes } = await fleet.json(
    ["land", ...runs.map(({ id }) => id), "--check", "sh check.sh", "--wait"],
    1,
  );
  expect(changes.map(({ state, reason }) => reason ?? state)).toEqual([
    "exit_code",
    "refused",
    "check_error",
    "merged",
  ]);
  expect(fs.existsSync(mark)).toBe(false);
  // This one keeps the check of its last landing, and has no sandbox to run it in.
  await fleet.ok(["land", runs[0].id, "--force", "--wait"]);
  expect([filesOn(fleet, repo), fs.existsSync(mark)]).toEqual([["a.txt", "check.sh", "half"], true]);
});
