import fs from "node:fs/promises";
import path from "node:path";
import { type Git, pin, run } from "../command/git.ts";

/** Makes an empty repository with no hooks. Its refs are plain files, which any version of git can read. */
export async function initRepository(git: Git, objectFormat: string): Promise<Git> {
  await fs.mkdir(git.dir, { recursive: true });
  const init = ["init", "--quiet", "--template=", `--object-format=${objectFormat}`];
  await run(pin(git, { GIT_DEFAULT_REF_FORMAT: "files" }), init);
  await fs.mkdir(path.join(git.dir, ".git/info"), { recursive: true });
  return pin(git, { GIT_DIR: path.join(git.dir, ".git"), GIT_WORK_TREE: git.dir });
}

/** A git that reads none of the user's config, so it has no filter or driver that a file's attributes could call on. */
export function withoutUserConfig(git: Git): Git {
  const env = Object.fromEntries(Object.entries(git.env).filter(([name]) => !name.startsWith("GIT_CONFIG")));
  return { ...git, env: { ...env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" } };
}
