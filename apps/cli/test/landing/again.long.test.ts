import fs from "node:fs";
import { awaitFile, lines, read, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin, write } from "../changes/support.ts";

const filesOn = (fleet, dir) => lines(fleet.git(dir, "ls-tree", "--name-only", "main"));

test("red work does not land by being queued again, by losing its check, or by an ignored file", async () => {
  const { fleet, repo, remote, ran } = await withOrigin({ ".gitignore": "*.gen\n" });
  const bad = await ran("touch bad");
  await fleet.expect(1, ["land", bad.id, "--check", "! test -e bad", "--squash", "--push", "--wait"]);
  await fleet.expect(1, ["continue", bad.id, "--land", "--wait", "--", "touch", "other"]);
  await fleet.expect(1, ["land", bad.id, "--wait"]);

  const unchecked = await ran("touch red", { check: "false" });
  await fleet.ok(["continue", unchecked.id, "--check", "", "--wait", "--", "true"]);
  await fleet.expect(1, ["land", unchecked.id, "--wait"]);
  await fleet.expect(1, [
    "run",
    "--repo",
    repo,
    "--land",
    "--check",
    "test -e x.gen",
    "--wait",
    "--",
    "touch",
    "x.gen",
    "uses-x",
  ]);

  await fleet.ok(["continue", bad.id, "--land", "--wait", "--", "rm", "bad"]);
  expect([filesOn(fleet, remote), fleet.git(repo, "rev-list", "--count", "--merges", "main")]).toEqual([
    [".gitignore", "a.txt", "other"],
    "0",
  ]);
});

test("a landing does not bring back what was taken off the target, out of a dependency, or discarded", async () => {
  const { fleet, repo, ran, followUp, commit, diffed } = await withOrigin();
  const first = await ran("touch dropped");
  const second = await ran("touch second", { after: [first.id] });
  await followUp(first, "git mv dropped first");
  await fleet.ok(["land", first.id, "--squash", "--wait"]);
  expect(await diffed(second)).toEqual(["second"]);

  commit({ oops: "" });
  const late = await ran("touch late");
  fleet.git(repo, "reset", "--hard", "HEAD~");
  const unwanted = await ran("touch unwanted");
  const onTop = await ran("touch top", { after: [unwanted.id] });
  await fleet.ok(["discard", unwanted.id]);
  expect((await fleet.expect(1, ["land", second.id, late.id, onTop.id, "--wait"])).stderr).toContain(
    "which was discarded",
  );
  expect(filesOn(fleet, repo)).toEqual(["a.txt", "first", "late", "second"]);
});

test("one refused push does not stop the next, and only the user's own commit does", async () => {
  const { fleet, repo, remote, ran, commit } = await withOrigin();
  const land = async (code, file) =>
    fleet.expect(code, ["land", (await ran(`touch ${file}`)).id, "--push", "--wait"]);
  const hook = writeScript(`${remote}/hooks/pre-receive`, "exit 1");
  expect((await land(1, "one")).stderr).toContain("main was not pushed");
  fs.rmSync(hook);
  await land(0, "two");
  commit({ mine: "" });
  expect((await land(1, "three")).stderr).toContain("your own work");
  expect([filesOn(fleet, remote), filesOn(fleet, repo).length]).toEqual([["a.txt", "one", "two"], 5]);
});

test("a change that is discarded, or given another check, does not wait for the one that runs", async () => {
  const { fleet, repo, ran } = await withOrigin();
  const [first, second] = [await ran("touch one"), await ran("touch two")];
  const began = fleet.file("began");
  await fleet.ok([
    "land",
    first.id,
    second.id,
    "--check",
    `echo >> '${began}'; ${awaitFile(fleet.file("never"))}`,
  ]);
  await until("its check runs", () => read(began));
  await fleet.ok(["land", second.id, "--check", "true"]);
  await fleet.ok(["discard", first.id]);
  await fleet.ok(["land", "--wait"]);
  await until("no run is left", async () => (await fleet.get("/api/v1/runs?state=open")).total === 0);
  expect(filesOn(fleet, repo)).toEqual(["a.txt", "two"]);

  write(repo, { "node_modules/x": "" });
  expect((await ran("true", { land: true, check: "true" })).warnings.join()).toContain("no node_modules");
});
