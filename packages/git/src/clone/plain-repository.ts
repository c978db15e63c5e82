import fs from "node:fs/promises";
import path from "node:path";
import { readText } from "@warden/files";
import { ask, type Git, pin, run } from "../command/git.ts";
import { identityEnv } from "../repository/identity.ts";

/** A repository that a clone is made from, and that takes its work. */
export interface Origin {
  git: Git;
  objects: string;
  format: string;
  /** Where its history is cut off, if it is. */
  shallow: string | null;
  identity: [key: string, value: string][];
}

export async function readOrigin(git: Git, commonDir: string): Promise<Origin> {
  const named = pin(git, await identityEnv(git.dir, git));
  const identity: Origin["identity"] = [];
  for (const key of ["user.name", "user.email"])
    identity.push([key, (await ask(named, ["config", "--get", key])) ?? ""]);
  return {
    git,
    objects: path.join(commonDir, "objects"),
    format: await run(git, ["rev-parse", "--show-object-format"]),
    shallow: await readText(path.join(commonDir, "shallow")),
    identity,
  };
}

/**
 * Makes an empty repository with no hooks. The `git` that it gives reads none of the user's config, so it has no filter
 * or driver that a file's attributes could call on.
 */
export async function initPlainRepository(dir: string, { git, format, identity }: Origin): Promise<Git> {
  await fs.mkdir(dir, { recursive: true });
  const env = Object.fromEntries(Object.entries(git.env).filter(([name]) => !name.startsWith("GIT_CONFIG")));
  const plain = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", GIT_DEFAULT_REF_FORMAT: "files" };
  const inside = { dir, env: { ...env, ...plain }, umask: git.umask };
  await run(inside, ["init", "--quiet", "--template=", `--object-format=${format}`]);
  const lines = identity.map(([key, value]) => `\t${key.replace("user.", "")} = ${JSON.stringify(value)}\n`);
  await fs.appendFile(path.join(dir, ".git/config"), `[user]\n${lines.join("")}`);
  return pin(inside, { GIT_DIR: path.join(dir, ".git"), GIT_WORK_TREE: dir });
}
