import { WardenError } from "@warden/base";
import type { RawPath } from "@warden/files";
import { attempt, type Git, list, outputOf, rawly } from "../command/git.ts";

export interface Status {
  /** Null on a branch that has no commit. */
  head: string | null;
  changes: Change[];
  unmerged: RawPath[];
  /** A repository's name ends in a slash. */
  untracked: RawPath[];
  /** Files, and folders that are ignored as a whole. */
  ignored: RawPath[];
}

/** A path at which HEAD, the index and the checkout do not all agree. */
export interface Change {
  file: RawPath;
  /** The index differs from HEAD. */
  isStaged: boolean;
  /** The checkout differs from the index. */
  isEdited: boolean;
  /** As the index has it. Both are zeros if it does not. */
  mode: string;
  id: string;
}

const CHANGE = /^1 (.)(.) \S+ \d+ (\d+) \d+ \w+ (\w+) (.*)$/s;
const UNMERGED = /^u (?:\S+ ){9}(.*)$/s;
/** git only warns of a part of the checkout that it cannot read. An absolute path is one of the user's own files. */
const UNREADABLE = /^(?!warning: unable to access '\/).*: Permission denied$/m;
/** git cuts the warning of so long a path before it gives the cause. */
const TOO_DEEP = /^warning: could not open directory '(?=.{4000}|.*: File name too long$)(.{0,100})/m;

/** It starts no git in a submodule, whose config may be a sandbox's. */
export async function readStatus(git: Git, untrackedFiles: "all" | "normal"): Promise<Status> {
  const form = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
  const scope = [`--untracked-files=${untrackedFiles}`, "--ignored=matching", "--ignore-submodules=dirty"];
  const args = ["status", ...form, ...scope];
  const entries = untrackedFiles === "all" ? await listWholly(git, args) : await list(rawly(git), args);
  const status: Status = { head: null, changes: [], unmerged: [], untracked: [], ignored: [] };
  for (const entry of entries) {
    status.head ??= /^# branch\.oid (\w+)$/.exec(entry)?.[1] ?? null;
    const [, staged, edited, mode = "", id = "", file] = CHANGE.exec(entry) ?? [];
    if (file) status.changes.push({ file, isStaged: staged !== ".", isEdited: edited !== ".", mode, id });
    else if (entry.startsWith("u ")) status.unmerged.push(entry.replace(UNMERGED, "$1"));
    else if (entry.startsWith("? ")) status.untracked.push(entry.slice(2));
    else if (entry.startsWith("! ")) status.ignored.push(entry.slice(2).replace(/\/$/, ""));
  }
  return status;
}

/** For a listing of a checkout's files that must have all of them. */
export async function listWholly(git: Git, args: string[]): Promise<RawPath[]> {
  const result = await attempt(rawly(git), args);
  const output = outputOf(git, args, result);
  const [, deep] = TOO_DEEP.exec(result.stderr) ?? [];
  if (deep !== undefined) {
    throw new WardenError(
      "git_failed",
      `git cannot read all of ${git.dir}: the folders in ${deep}… go deeper than a path can name`,
      "move those folders out of it, then try again",
    );
  }
  const [refusal] = UNREADABLE.exec(result.stderr) ?? [];
  if (refusal === undefined) return output.split("\0").filter(Boolean);
  throw new WardenError(
    "git_failed",
    `git cannot read all of ${git.dir}: ${refusal}`,
    "make it readable, then try again",
  );
}
