import { below, textOf } from "@warden/files";
import { attempt, type Git, lines, list } from "../command/git.ts";
import { pathsWithin } from "../repository/submodules.ts";
import type { Checkout } from "./checkout.ts";

export interface Conflicts {
  /** The paths that an operation left unresolved. */
  unresolved: string[];
  /** Other files that have gained conflict markers, which may be meant. */
  marked: string[];
}

const OPERATIONS = ["MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
const FILES_AT_ONCE = 500;

/** `earlier` are the paths that the run before left unresolved. They stay so while they have markers. */
export async function findConflicts(checkout: Checkout, earlier: string[]): Promise<Conflicts> {
  const { repository, folder, start, base, tree } = checkout;
  const { git } = repository;
  const inherited = pathsWithin(folder, earlier);
  const search = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=AM", "-G^<{7} "];
  const touched = start === null ? "" : (await attempt(git, [...search, start, tree, "--"])).stdout;
  const now = await withMarkers(git, tree, [...inherited, ...touched.split("\0").filter(Boolean)]);
  const before = new Set(base === null ? [] : await withMarkers(git, base, now));
  const marked = now.filter((file) => !before.has(file));

  // `git add` takes a file for resolved, whatever is in it.
  const heads = marked.length === 0 ? [] : await lines(git, ["cat-file", "--batch-check"], OPERATIONS);
  const isUnderWay = heads.some((head) => !head.endsWith(" missing"));
  // The index remembers which paths were in conflict, also after a commit.
  const undo = marked.length === 0 ? [] : await list(git, ["ls-files", "-z", "--resolve-undo"]);
  const wereInConflict = new Set([...inherited, ...undo.map((entry) => entry.replace(/^[^\t]*\t/, ""))]);
  const unresolved = new Set([
    ...checkout.unmerged.map(textOf),
    ...marked.filter((file) => isUnderWay || wereInConflict.has(file)),
    // A conflict over a deleted or binary file has no markers, and a run that changes nothing has not settled it.
    ...(checkout.commit === start ? inherited : []),
  ]);
  const found = {
    unresolved: [...unresolved].map((file) => below(folder, file)),
    marked: marked.filter((file) => !unresolved.has(file)).map((file) => below(folder, file)),
  };
  for (const submodule of checkout.submodules) {
    const inside = await findConflicts(submodule, earlier);
    found.unresolved.push(...inside.unresolved);
    found.marked.push(...inside.marked);
  }
  return found;
}

async function withMarkers(git: Git, tree: string, files: string[]): Promise<string[]> {
  const grep = [
    "--literal-pathspecs",
    "grep",
    "-zlIE",
    "--no-color",
    "--all-match",
    "-e",
    "^<{7} ",
    "-e",
    "^>{7} ",
    tree,
  ];
  const found = new Set<string>();
  for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
    const { stdout } = await attempt(git, [...grep, "--", ...files.slice(at, at + FILES_AT_ONCE)]);
    for (const match of stdout.split("\0").filter(Boolean)) found.add(match.slice(tree.length + 1));
  }
  return [...found];
}
