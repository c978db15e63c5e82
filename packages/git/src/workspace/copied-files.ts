import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { settle } from "@warden/async";
import { messageOf, WardenError } from "@warden/base";
import { canHold, coveredBy, exists, raw, unlessMissing } from "@warden/files";
import { type Git, list, run } from "../command/git.ts";
import { pathsWithin } from "../repository/submodules.ts";

export interface Copied {
  paths: string[];
  warnings: string[];
}

/** Each shares blocks with the original where the filesystem can. */
const COPY_FOLDER = process.platform === "darwin" ? ["-Rpc"] : ["-a", "--reflink=auto"];
const COPIES_AT_ONCE = 32;

/** Copies the untracked files, folders or globs from the checkout at `source.dir` into a new workspace. */
export async function copyFiles(source: Git, workspace: string, patterns: string[]): Promise<Copied> {
  const copied: Copied = { paths: [], warnings: [] };
  for (const pattern of patterns) {
    const matches = await untrackedMatches(source, pattern);
    if (matches.length === 0)
      copied.warnings.push(`${pattern} is not copied: ${source.dir} has no such untracked file`);
    const isDone = coveredBy(copied.paths);
    const wanted = matches.filter((match) => !isDone(match));
    const made = new Set(await copyPaths(source.dir, workspace, wanted));
    for (const file of wanted) {
      if (made.has(file)) copied.paths.push(file);
      else copied.warnings.push(`${file} is not copied: the run's base has something in its place`);
    }
  }
  return copied;
}

/** Gives those that were copied, which are those whose place in the workspace was free. */
export async function copyPaths(checkout: string, workspace: string, files: string[]): Promise<string[]> {
  const copied: string[] = [];
  const copyOne = async (file: string): Promise<void> => {
    const to = path.join(workspace, file);
    if (!canHold(workspace, raw(file)) || (await exists(to))) return;
    await fs.mkdir(path.dirname(to), { recursive: true });
    await copy(path.join(checkout, file), to);
    copied.push(file);
  };
  for (let at = 0; at < files.length; at += COPIES_AT_ONCE)
    await settle(files.slice(at, at + COPIES_AT_ONCE).map(copyOne));
  return copied.sort();
}

async function copy(named: string, to: string): Promise<void> {
  // A link that is named stands for its target, which a relative link would miss from the workspace.
  const from = (await unlessMissing(fs.realpath(named))) ?? named;
  try {
    const stats = await fs.lstat(from);
    if (!stats.isFile()) return void (await promisify(execFile)("cp", [...COPY_FOLDER, "--", from, to]));
    await fs.copyFile(from, to, fs.constants.COPYFILE_FICLONE);
    await fs.utimes(to, stats.atime, stats.mtime);
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.trim().split("\n")[0] || messageOf(error);
    throw new WardenError("git_failed", `${named} could not be copied: ${cause}`, "fix that, then try again");
  }
}

/** Has the run's own `git add` pass over these paths. `folders` are those of the workspace's repositories. */
export async function excludePaths(workspace: string, folders: string[], paths: string[]): Promise<void> {
  for (const folder of folders) {
    const rules = pathsWithin(folder, paths).map(
      (file) => `/${file.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}\n`,
    );
    if (rules.length > 0)
      await unlessMissing(
        fs.appendFile(path.join(workspace, folder, ".git/info/exclude"), `\n${rules.join("")}`),
      );
  }
}

/** The run may have committed a copy by force. Taking it out of a later commit leaves it in the history. */
export async function refuseCommittedCopies(
  git: Git,
  base: string,
  head: string,
  paths: string[],
  nextStep = `take it out of the branch's history in ${git.dir}, for example with \`git rebase -i ${base}\``,
): Promise<void> {
  if (paths.length === 0) return;
  const log = [
    "--literal-pathspecs",
    "log",
    "--stdin",
    "--full-history",
    "--diff-filter=AM",
    "--no-renames",
    "--format=%h",
  ];
  const commits = await run(git, log, [`${base}..${head}`, "--", ...paths, ""].join("\n"));
  if (commits === "") return;
  throw new WardenError(
    "git_failed",
    `the run committed a file that was only copied into its workspace (commit ${commits.split("\n").at(-1)})`,
    nextStep,
  );
}

export async function untrackedMatches(source: Git, given: string): Promise<string[]> {
  const pattern = path.normalize(given).replace(/\/$/, "");
  if (pattern.split("/").includes(".git")) return [];
  const isWhole =
    (await unlessMissing(fs.stat(path.join(source.dir, pattern)))) !== null &&
    (await run(source, ["--literal-pathspecs", "ls-files", "--", pattern])) === "";
  if (isWhole) return [pattern];
  const matches = await list(source, ["ls-files", "-z", "--others", "--", `:(glob)${pattern}`]);
  return matches.map((match) => match.replace(/\/$/, ""));
}
