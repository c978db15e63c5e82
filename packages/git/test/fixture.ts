import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { createWorkspace, saveWork } from "../src/index.ts";

const IDENTITY = {
  GIT_AUTHOR_NAME: "Agent",
  GIT_AUTHOR_EMAIL: "agent@example.invalid",
  GIT_COMMITTER_NAME: "Agent",
  GIT_COMMITTER_EMAIL: "agent@example.invalid",
};

const PRELUDE = 'commit() { echo "$2" > "$1"; git add -A; git commit -qm "$1: $2"; }';

/** A repository with one commit and a path with spaces, whose user has no git identity. */
export function makeRepo() {
  const root = scratchDir();
  const repo = path.join(root, "my repo");
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" };

  /** Runs a script, in which `commit FILE TEXT` writes and commits. */
  function sh(cwd, script, extra: Record<string, string> = IDENTITY) {
    const options = { cwd, env: { ...env, ...extra }, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("sh", ["-ec", `${PRELUDE}\n${script}`], options).trim();
  }

  /** Every file of a commit, with its text. */
  function filesAt(revision) {
    const names = sh(repo, `git ls-tree -rz --name-only ${revision}`).split("\0").filter(Boolean);
    return Object.fromEntries(names.map((name) => [name, sh(repo, `git show '${revision}:${name}'`)]));
  }

  fs.mkdirSync(repo);
  const base = sh(repo, "git init -qb main; commit a.txt base; git rev-parse HEAD");
  const run = { repo, base, branch: "warden/run", workspace: path.join(root, "work spaces", "run"), env };
  return { ...run, root, run, sh, filesAt };
}

/** The same with a workspace. `prepare` runs in the repository first. */
export async function makeWorkspace(prepare = "") {
  const fixture = makeRepo();
  const base = fixture.sh(fixture.repo, `${prepare}\ngit rev-parse HEAD`);
  const run = { ...fixture.run, base };
  await createWorkspace(run);
  return { ...fixture, base, run, save: () => saveWork({ ...run, message: "Save the work" }) };
}

/** An environment whose git fails from its `count`th call on, as if the caller had been killed there. */
export function stoppingAt(count, { root, env, sh }) {
  const bin = fs.mkdtempSync(path.join(root, "bin-"));
  const script = `#!/bin/sh
echo >> '${bin}/calls'
[ $(wc -l < '${bin}/calls') -lt ${count} ] || exit 137
exec '${sh(root, "command -v git")}' "$@"`;
  fs.writeFileSync(path.join(bin, "git"), script, { mode: 0o755 });
  return { ...env, PATH: `${bin}:${env.PATH}` };
}
