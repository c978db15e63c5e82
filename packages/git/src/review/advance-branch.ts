import path from "node:path";
import { WardenError } from "@warden/base";
import { entriesOf, exists, parentsOf, readText, statsIn, textOf, withScratch } from "@warden/files";
import { attempt, type Git, list, rawly, run } from "../command/git.ts";
import { listCommits } from "../repository/commits.ts";
import { requireCommonDir } from "../repository/find.ts";
import { checkedOutBranches, findBranch } from "../workspace/branch.ts";

export interface Advance {
  branch: string;
  from: string;
  to: string;
  /** For the reflog. */
  message: string;
}

/** `stale` means that the branch is no longer at `from`. With `busy`, the user is in the middle of something there. */
export type Advanced = "moved" | "stale" | { busy: string };

const MAX_ADVANCES = 1000;
const OPERATIONS = { MERGE_HEAD: "merge", CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };

/**
 * The files are updated while the ref is locked, so that no commit of the user's can come between the two. It is one process,
 * which goes on to its end if the daemon dies.
 */
const WITH_FILES = `!f() {
  mkfifo "$1" || exit
  {
    printf 'start\\nupdate HEAD %s %s\\nprepare\\n' "$4" "$3"
    read -r started <&3 && read -r prepared <&3 && [ "$(git symbolic-ref HEAD)" = "$2" ] &&
      { git update-index -q --refresh; git read-tree -m -u "$3" "$4"; } >&2 && echo commit && read -r done <&3
  } 3< "$1" | git update-ref -m "$5" --stdin > "$1"
}; f`;

/** Moves a branch by compare-and-swap. Where it is checked out its files follow, and nothing uncommitted is overwritten. */
export async function advanceBranch(git: Git, { branch, from, to, message }: Advance): Promise<Advanced> {
  const ref = `refs/heads/${branch}`;
  const dir = (await checkedOutBranches(git)).get(branch);
  const checkout = dir !== undefined && (await exists(dir)) ? { ...git, dir } : null;
  const operation = checkout ? await findOperation(checkout) : await findRebase(git, ref);
  if (operation !== null) return { busy: `a ${operation} of ${branch} is under way` };

  if (checkout) await refuseIgnoredInTheWay(checkout, from, to);
  const { stderr } = await (checkout
    ? withScratch("git", (scratch) =>
        attempt(checkout, [
          "-c",
          `alias.warden-advance=${WITH_FILES}`,
          "warden-advance",
          `${scratch}/replies`,
          ref,
          from,
          to,
          message,
        ]),
      )
    : attempt(git, ["update-ref", "-m", message, ref, to, from]));
  const now = await findBranch(git, branch);
  if (now !== from) return now === to ? "moved" : "stale";
  const files = [...stderr.matchAll(/^error: [\w ]+ '(.+)' (?:not uptodate|would be \w+)/gm)].map(
    ([, file = ""]) => file,
  );
  if (files.length > 0) throw inTheWay(dir ?? git.dir, files);
  return { busy: stderr.trim().split("\n")[0] || `${branch} could not be moved` };
}

async function findOperation(checkout: Git): Promise<string | null> {
  const patches = await run(checkout, ["rev-parse", "--git-path", "rebase-apply"]);
  if (await exists(path.resolve(checkout.dir, patches))) return "`git am`";
  const heads = await run(checkout, ["cat-file", "--batch-check"], `${Object.keys(OPERATIONS).join("\n")}\n`);
  return Object.values(OPERATIONS)[heads.split("\n").findIndex((head) => !head.endsWith(" missing"))] ?? null;
}

/** A rebase detaches its checkout, and would fail at its end if the branch had moved. */
async function findRebase(git: Git, ref: string): Promise<string | null> {
  const commonDir = await requireCommonDir(git.dir, git);
  const linked = (await entriesOf(path.join(commonDir, "worktrees"))).map((name) =>
    path.join(commonDir, "worktrees", name),
  );
  for (const gitDir of [commonDir, ...linked]) {
    for (const backend of ["rebase-merge", "rebase-apply"])
      if ((await readText(path.join(gitDir, backend, "head-name")))?.trim() === ref) return "rebase";
  }
  return null;
}

/** git would overwrite an ignored file without a word. */
async function refuseIgnoredInTheWay(checkout: Git, from: string, to: string): Promise<void> {
  const added = await list(rawly(checkout), [
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    "--no-renames",
    "--diff-filter=A",
    from,
    to,
    "--",
  ]);
  const statsOf = statsIn(checkout.dir);
  const present = added.flatMap((file) => [
    ...parentsOf(file).filter((folder) => statsOf(folder)?.isDirectory() === false),
    ...(statsOf(file) ? [file] : []),
  ]);
  if (present.length === 0) return;
  const listing = ["--literal-pathspecs", "ls-files", "-z", "--others", "--", ...present.map(textOf)];
  const untracked = await list(checkout, listing);
  if (untracked.length > 0) throw inTheWay(checkout.dir, untracked);
}

function inTheWay(dir: string, files: string[]): WardenError {
  return new WardenError(
    "merge_conflict",
    `it would overwrite your uncommitted ${files.slice(0, 20).join(", ")} in ${dir}`,
    "commit, stash or move that",
  );
}

/** The commits that a branch gained by moves whose message began so, as far back as its reflog goes. */
export async function listAdvances(
  git: Git,
  branch: string,
  message: string,
  known: string[],
): Promise<string[]> {
  const { stdout } = await attempt(git, [
    "log",
    "--walk-reflogs",
    `-${MAX_ADVANCES}`,
    "--format=%H %gs",
    `refs/heads/${branch}`,
    "--",
  ]);
  const unknown = new Set((await listCommits(git, [`refs/heads/${branch}`], known)).map(({ id }) => id));
  const gained: string[] = [];
  for (const [, commit = "", said = ""] of stdout.matchAll(/^(\w+) (.*)$/gm))
    if (said.startsWith(message) && unknown.has(commit))
      gained.push(...(await listCommits(git, [commit], [`${commit}^`])).map(({ id }) => id));
  return gained;
}
