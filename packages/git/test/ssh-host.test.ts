import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { findSshHost } from "../src/index.ts";

test("ssh says which host an alias stands for, and a URL never reaches the shell", async () => {
  const dir = scratchDir();
  fs.writeFileSync(path.join(dir, "config"), "Host work\n  HostName Git.Corp.invalid\n");
  const git = { dir, env: { PATH: process.env.PATH, HOME: dir, GIT_SSH_COMMAND: "ssh -F config" } };
  for (const url of ["work:o/r", "git@work:o/r.git", "ssh://git@work:2222/o/r", "git+ssh://work/o/r"])
    expect(await findSshHost(git, url), url).toBe("git.corp.invalid");
  expect(await findSshHost(git, "other.invalid:o/r")).toBe("other.invalid");
  for (const url of ["https://work/o/r", "/srv/work:o", "-V:o/r", "$(touch made):o/r"])
    expect(await findSshHost(git, url), url).toBe(null);
  expect(fs.readdirSync(dir)).toEqual(["config"]);
  expect(await findSshHost({ dir, env: { ...git.env, GIT_SSH_COMMAND: "false" } }, "work:o/r")).toBe(null);
});
