import fs from "node:fs/promises";
import path from "node:path";
import { exists, readText, unlessMissing } from "@warden/files";
import { WardenError } from "@warden/protocol";
import { ask, configEnv, type Git, list, run } from "../command/git.ts";
import { registrationOf } from "./registration.ts";

export interface Copied {
  paths: string[];
  warnings: string[];
}

/** Copies the untracked files, folders or globs from `source` into the new workspace at `git.dir`. */
export async function copyFiles(git: Git, source: string, patterns: string[]): Promise<Copied> {
  const copied: Copied = { paths: [], warnings: [] };
  for (const pattern of patterns) {
    const matches = await untrackedMatches({ ...git, dir: source }, pattern);
    if (matches.length === 0)
      copied.warnings.push(`${pattern} is not copied: ${source} has no such untracked file`);
    for (const file of matches.filter((match) => !copied.paths.includes(match))) {
      if (await isFree(git.dir, file)) {
        // A link that is named stands for its target, which a relative link would miss from the workspace.
        const from = (await unlessMissing(fs.realpath(path.join(source, file)))) ?? path.join(source, file);
        await fs.cp(from, path.join(git.dir, file), { recursive: true, verbatimSymlinks: true });
        copied.paths.push(file);
      } else {
        copied.warnings.push(`${file} is not copied: the run's base has something in its place`);
      }
    }
  }
  return copied;
}

/** The variables with which the run's own `git add` passes over the copies, whether or not the repository ignores them. */
export async function ignoringEnv(git: Git, paths: string[]): Promise<Record<string, string>> {
  const registration = paths.length > 0 ? await registrationOf(git.dir) : null;
  if (registration === null) return {};
  const file = path.join(registration, "warden-exclude");
  await fs.writeFile(file, await excludeRules(git, paths));
  return configEnv(git.env, [["core.excludesFile", file]]);
}

/** The user's own rules of what to ignore, and one for each of the copies. */
export async function excludeRules(git: Git, paths: string[]): Promise<string> {
  const configHome = git.env.XDG_CONFIG_HOME || path.join(git.env.HOME ?? "/", ".config");
  const usersFile = await ask(git, ["config", "--path", "core.excludesFile"]);
  const users = await readText(path.resolve(git.dir, usersFile ?? path.join(configHome, "git", "ignore")));
  const own = paths.map((file) => `/${file.replace(/[\\*?[ ]/g, "\\$&")}`);
  return [users ?? "", ...own, ""].join("\n");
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

/** Nothing is there, and no link on the way leads out of the workspace. */
async function isFree(workspace: string, file: string): Promise<boolean> {
  for (let folder = path.dirname(file); folder !== "."; folder = path.dirname(folder)) {
    const stats = await unlessMissing(fs.lstat(path.join(workspace, folder)));
    if (stats && !stats.isDirectory()) return false;
  }
  return !(await exists(path.join(workspace, file)));
}
