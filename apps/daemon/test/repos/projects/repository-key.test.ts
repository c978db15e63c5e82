import { publicRepo } from "@warden/base";
import { expect, test } from "vitest";
import { repositoryKey } from "../../../src/repos/projects/repository-key.ts";

const keysOf = async (...urls) => new Set(await Promise.all(urls.map((url) => repositoryKey(url, {}))));

test("the spellings of one URL have one key, and other repositories have others", async () => {
  const same = await keysOf(
    "https://forge.invalid/team/app",
    "https://me:token@Forge.invalid:443/Team/app.git/",
    "git@forge.invalid:team/app.git",
    "forge.invalid:/team/app",
    "ssh://git@forge.invalid:2222/team/%61pp.git",
  );
  expect([...same]).toEqual(["forge.invalid/team/app"]);
  const others = ["forge.invalid/team/app", "forge.invalid:3000/team/app", "forge.invalid/team/app2"];
  expect((await keysOf(...others.map((rest) => `http://${rest}`))).size).toBe(3);
});

test.each([
  ["https://token@forge.invalid/a.git", "https://forge.invalid/a.git"],
  ["https://me:p@ss@forge.invalid/a?token=x", "https://forge.invalid/a"],
  ["ssh://git:secret@forge.invalid/a", "ssh://git@forge.invalid/a"],
  ["git@forge.invalid:a.git", "git@forge.invalid:a.git"],
  ["file:///srv/my app", "file:///srv/my app"],
])("%s is shown as %s", (given, shown) => {
  expect(publicRepo(given)).toBe(shown);
});
