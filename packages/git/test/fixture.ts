import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { condaProgram, scratchDir } from "@warden/test-kit";
import { countCommits, createWorkspace, findRemote, saveWork, withWorkspaceDiff } from "../src/index.ts";

const IDENTITY = {
  GIT_AUTHOR_NAME: "Agent",
  GIT_AUTHOR_EMAIL: "agent@example.invalid",
  GIT_COMMITTER_NAME: "Agent",
  GIT_COMMITTER_EMAIL: "agent@example.invalid",
};

const PRELUDE = 'commit() { echo "$2" > "$1"; git add -A; git commit -qm "$1: $2"; }';

export const SAVING = { message: () => "Save the work", date: new Date("2030-01-02T03:04:05Z") };
export const KINDS = [
  ["local", { isSandboxed: false }],
  ["sandboxed", { isSandboxed: true }],
];

/** A repository with one commit and a path with spaces, whose user has no git identity. */
export function makeRepo({ isSandboxed = false, hasNewGit = false, variables = {} } = {}) {
  const root = scratchDir();
  const repo = path.join(root, "my repo");
  const PATH = [...(hasNewGit ? [path.dirname(condaProgram("git"))] : []), process.env.PATH].join(":");
  const env = { PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1", ...variables };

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
  const workspace = path.join(root, "work spaces", "run");
  const run = {
    ...{ id: "run", repo, base, branch: "warden/run", dir: workspace, env, isSandboxed, boot: "first" },
    findRemote: () => findRemote({ dir: repo, env }, "fetch"),
    mirrorOf: (url) => path.join(root, "mirrors", `${path.basename(url)}.git`),
  };

  /** What is kept aside, by the names below the run's prefix, with commit ids taken out. */
  function keptIn(dir = repo) {
    const refs = sh(dir, "git for-each-ref --format='%(refname:lstrip=4)' refs/warden/kept");
    return refs.split("\n").flatMap((name) => name.replace(/\/[0-9a-f]{10}$/, "") || []);
  }
  return { ...run, workspace, root, run, sh, filesAt, keptIn };
}

/** The same with a workspace. `prepare` runs in the repository first. */
export async function makeWorkspace(prepare = "", { contents = {}, ...options } = {}) {
  const fixture = makeRepo(options);
  const base = fixture.sh(fixture.repo, `{ :\n${prepare}\n} >/dev/null\ngit rev-parse HEAD`);
  const run = { ...fixture.run, base };
  const { copied, warnings } = await createWorkspace(run, contents);
  return {
    ...fixture,
    base,
    run,
    copied,
    warnings,
    inside: (script) => fixture.sh(run.dir, script),
    save: async (more = {}) => counted(run, await saveWork(run, { ...SAVING, copied, ...more })),
    changedFiles: () =>
      withWorkspaceDiff(run, { copied, known: [base] }, async (diff) =>
        (await diff.files()).map((file) => file.path),
      ),
  };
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

/** What was saved, with how many commits that has beyond the base. */
export async function counted({ repo, env, base }, saved) {
  return { ...saved, commits: await countCommits({ dir: repo, env }, base, saved.head) };
}
