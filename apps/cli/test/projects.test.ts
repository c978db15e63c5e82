import fs from "node:fs";
import path from "node:path";
import { startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a run that is given a project's repository belongs to it, however it is named", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo("my app");
  fs.mkdirSync(path.join(repo, "src"));
  fs.symlinkSync(repo, fleet.file("link"));
  fleet.git(repo, "worktree", "add", "-b", "side", fleet.file("side"));
  const added = await fleet.json(["project", "add", "app", "link/src", "--max-usd", "2"]);
  expect(added).toMatchObject({ name: "app", repo, max_usd: 2, pr: false });

  const command = ["true"];
  const spellings = [repo, "link", "my app/src", "side"].map((given) => ({ command, repo: given }));
  const runs = await fleet.batch([
    ...spellings,
    { command, project: "app" },
    { command, repo: fleet.repo() },
  ]);
  expect(runs.map(({ project }) => project)).toEqual(["app", "app", "app", "app", "app", null]);
  expect(runs[4]).toMatchObject({ max_usd: null, git: { repo } });
  await fleet.ok(["wait", "--all"]);
  expect((await fleet.json(["ls", "--project", "app"])).total).toBe(5);

  await fleet.crash();
  await fleet.start();
  expect(await fleet.json(["project", "set", "app", "--unset", "max-usd", "--base", "side"])).toEqual({
    ...added,
    max_usd: null,
    base: "side",
  });
  await fleet.ok(["project", "rm", "app"]);
  expect((await fleet.json(["project", "ls"])).projects).toEqual([]);
  expect((await fleet.json(["project", "add", "app", repo])).base).toBeNull();
});
