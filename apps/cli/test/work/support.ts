import fs from "node:fs";
import path from "node:path";
import { lines, startFleet } from "@warden/test-kit";

export const RUNTIMES = ["local", "bwrap"];

const PRELUDE = 'commit() { echo "$2" > "$1"; git add -A; git commit -qm "$1"; }; set -e\n';

/** A fleet and a repository whose first commit has `files` besides a.txt. In a script, `commit FILE TEXT` writes and commits. */
export async function withRepo(files = {}, options = {}) {
  const fleet = await startFleet(options);
  const repo = fleet.repo();
  const commit = (more) => {
    write(repo, more);
    fleet.git(repo, "add", "--all");
    fleet.git(repo, "commit", "--allow-empty", "-m", "More");
  };
  commit(files);
  const start = (script, body = {}) =>
    fleet.sh(PRELUDE + script, { ...(body.project ? {} : { repo }), ...body });
  return {
    fleet,
    repo,
    commit,
    start,
    ran: async (script, body) => fleet.closed(await start(script, body)),
    followUp: async (run, script) =>
      fleet.closed((await fleet.json(["continue", run.id, "--", "sh", "-c", PRELUDE + script])).id),
    changed: (run) => lines(fleet.git(repo, "diff", "--name-only", `main...${run.git.branch}`)),
    show: (revision) => fleet.git(repo, "show", revision),
    keptOf: (run) =>
      lines(fleet.git(repo, "for-each-ref", "--format=%(refname)", `refs/warden/kept/${run.id}`)),
  };
}

export function write(dir, files, mode = 0o644) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), text, { mode });
  }
}
