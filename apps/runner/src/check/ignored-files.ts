import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import {
  below,
  coveredBy,
  fileIn,
  isDependencyFolder,
  parentsOf,
  type RawPath,
  raw,
  statsIn,
  walkFolders,
} from "@warden/files";
import { type CheckTask, readSetupFiles } from "@warden/run-folder";
import { type Attempt, inFolder } from "../attempt.ts";
import { launch } from "../process/launch.ts";

const STATUS =
  "git --no-optional-locks -c core.fsmonitor=false status --porcelain -z --no-renames --ignored=matching -uall --ignore-submodules=all";
const LISTING = `${STATUS} || exit; [ ! -f .gitmodules ] ||
  git submodule --quiet foreach --recursive 'printf "## %s\\0" "$displaypath"; ${STATUS}'`;
/** Yarn installs these in the place of a `node_modules`. */
const YARN_FILE = /(^|\/)\.pnp\.[^/]+$/;

/**
 * The files and folders that git ignores and that the work itself made. A folder counts as a whole, since a build by the set-up
 * command would be of no use with some of its files gone. git runs where the work did, as the host must not trust a sandbox's repository.
 */
export async function findIgnoredWork(attempt: Attempt, { cwd, copied }: CheckTask): Promise<RawPath[]> {
  const inside = inFolder(attempt, cwd);
  const { child, exited } = await launch(inside, ["/bin/sh", "-c", LISTING], inside.env, "pipe");
  // A sweep that ended while it was being started has missed it.
  if (attempt.supervisor.limitReached) void attempt.supervisor.sweep();
  child.stdin?.on("error", () => {}).end();
  child.stderr?.resume();
  const [output, { code, description }] = await Promise.all([child.stdout && buffer(child.stdout), exited]);
  await attempt.supervisor.awaitOwnSignal(code);
  if (code !== 0 && !attempt.supervisor.isStopping && !attempt.supervisor.isCancelled)
    attempt.journal.announce(
      `the check may see ignored files, since git could not list them: it ${description}`,
    );

  const ignored: RawPath[] = [];
  let submodule = "";
  for (const entry of output?.toString("latin1").split("\0") ?? []) {
    if (entry.startsWith("## ")) submodule = entry.slice(3);
    if (entry.startsWith("!! ")) ignored.push(below(submodule, entry.slice(3).replace(/\/$/, "")));
  }
  const given = [...copied.map(raw), ...readSetupFiles(attempt.folder.run).keys()];
  const [isGiven, holdsGiven] = [coveredBy(given), new Set(given.flatMap(parentsOf))];
  return ignored.filter((file) => !isGiven(file) && !holdsGiven.has(file));
}

/** Deletes them from a copy that nothing is using, except for dependencies and caches. Gives those that have lost something. */
export async function removeIgnored(copy: string, ignored: RawPath[]): Promise<RawPath[]> {
  const removed: RawPath[] = [];
  // A sandbox has made the list, so it is not trusted to stay inside the copy.
  for (const top of ignored.filter((file) => !file.split("/").some((name) => /^\.{0,2}$/.test(name)))) {
    const stats = statsIn(copy)(top);
    if (
      !stats ||
      YARN_FILE.test(top) ||
      [...parentsOf(top), top].some((each) => isDependencyFolder(each, []))
    )
      continue;
    const files = stats.isDirectory() ? await filesIn(copy, top) : [top];
    for (const file of files) fs.unlinkSync(fileIn(copy, file));
    // To `make`, a folder that is left empty would look like a finished build.
    const folders = new Set(files.flatMap(parentsOf).filter((folder) => folder.length >= top.length));
    for (const folder of [...folders].sort().reverse())
      if (fs.readdirSync(fileIn(copy, folder)).length === 0) fs.rmdirSync(fileIn(copy, folder));
    if (files.length > 0) removed.push(stats.isDirectory() ? `${top}/` : top);
  }
  return removed;
}

async function filesIn(root: string, top: RawPath): Promise<RawPath[]> {
  const files: RawPath[] = [];
  await walkFolders(root, top, (folder, entries) => {
    if (isDependencyFolder(folder, entries)) return false;
    for (const entry of entries) if (!entry.isDirectory()) files.push(below(folder, entry.name));
    return true;
  });
  return files;
}
