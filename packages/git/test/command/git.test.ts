import fs from "node:fs";
import path from "node:path";
import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { run } from "../../src/command/git.ts";
import { makeRepo } from "../fixture.ts";

test("an error carries git's own message", async () => {
  const { repo, env } = makeRepo();
  await expect(run({ dir: repo, env }, ["cat-file", "-p", "nothing"])).rejects.toMatchObject({
    code: "git_failed",
    message: `git cat-file in ${repo} failed: fatal: Not a valid object name nothing`,
  });
});

test("inherited variables cannot aim git elsewhere", async () => {
  const { repo, root, env } = makeRepo();
  const aimed = { ...env, GIT_DIR: root, GIT_WORK_TREE: root, GIT_INDEX_FILE: path.join(root, "index") };
  expect(await run({ dir: repo, env: aimed }, ["ls-files"])).toBe("a.txt");
});

test("the deadline ends git and what it started", async () => {
  const { repo, env, sh } = makeRepo();
  const hang = ["-c", "alias.hang=!echo $$ > pid; exec sleep 100", "hang"];
  await expect(run({ dir: repo, env, deadlineMs: 2000 }, hang)).rejects.toThrow(
    `git hang in ${repo} did not finish within 2 s`,
  );
  const pid = fs.readFileSync(path.join(repo, "pid"), "utf8").trim();
  await until("the child is gone", () => /^Z?$/.test(sh(repo, `ps -o state= -p ${pid} || true`)));
});
