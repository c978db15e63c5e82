import fs from "node:fs/promises";
import path from "node:path";
import { exists, unlessMissing } from "@warden/files";
import { WardenError } from "@warden/protocol";
import { type Git, list, pin, run } from "../command/git.ts";
import { gitlinksOf, isSubmodule } from "./submodules.ts";

/** Gives a `git` that works on a copy of the index, whose lock and contents are nobody else's. */
export async function copyIndex(git: Git, copy: string): Promise<Git> {
  const original = path.join(await run(git, ["rev-parse", "--absolute-git-dir"]), "index");
  const staging = pin(git, { GIT_INDEX_FILE: copy });
  const stats = await unlessMissing(fs.stat(original));
  if (stats === null) {
    await run(staging, ["read-tree", "HEAD"]);
    return staging;
  }
  await fs.copyFile(original, copy);
  // git rereads files that are as new as the index. A newer copy would hide a same-size edit of that moment.
  await fs.utimes(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
  return staging;
}

/** Stages every file that is not ignored, and gives the tree. `base` says which gitlinks are submodules. */
export async function stageEverything(staging: Git, base: string, leftOut: string[] = []): Promise<string> {
  await openNestedRepositories(staging, base);
  await run(staging, ["-c", "core.sparseCheckout=false", "add", "--all"]);
  if (leftOut.length > 0) {
    const remove = [
      "rm",
      "--cached",
      "-rfq",
      "--ignore-unmatch",
      "--pathspec-from-file=-",
      "--pathspec-file-nul",
    ];
    await run(
      staging,
      ["-c", "core.sparseCheckout=false", "--literal-pathspecs", ...remove],
      leftOut.join("\0"),
    );
  }
  return run(staging, ["write-tree"]);
}

/** `git add` passes over files marked assume-unchanged or skip-worktree, edited or not. */
export async function revealHiddenEdits(staging: Git): Promise<void> {
  let files = "";
  for (const entry of await list(staging, ["ls-files", "-v", "-z"])) {
    const file = entry.slice(2);
    if (/^[hsS]/.test(entry) && (await exists(path.join(staging.dir, file)))) files += `${file}\0`;
  }
  if (files === "") return;
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    await run(staging, ["update-index", flag, "-z", "--stdin"], files);
  }
}

/**
 * git stages a nested repository as a bare commit id, unless the index has a file below it.
 * So each gets a placeholder, which `git add --all` drops again since no such file exists.
 */
async function openNestedRepositories(staging: Git, base: string): Promise<void> {
  for (const folder of await gitlinksOf(staging)) {
    if (await isSubmodule(staging, base, folder)) continue;
    await run(staging, ["update-index", "--force-remove", "--", folder]);
  }
  const opened = new Set<string>();
  for (;;) {
    const untracked = await list(staging, ["ls-files", "-z", "--others", "--exclude-standard"]);
    // --killed adds the repositories that stand where the index has a file.
    const replacing = await list(staging, ["ls-files", "-z", "--killed", "--exclude-standard"]);
    const nested = [...untracked, ...replacing].filter((entry) => entry.endsWith("/"));
    if (nested.length === 0) return;
    const stuck = nested.find((folder) => opened.has(folder));
    if (stuck !== undefined) throw cannotOpen(path.join(staging.dir, stuck));
    const blob = await run(staging, ["hash-object", "-w", "--stdin"]);
    const entries = nested.map((folder) => `100644 ${blob}\t${folder}.warden-placeholder\0`);
    await run(staging, ["update-index", "-z", "--index-info"], entries.join(""));
    for (const folder of nested) opened.add(folder);
  }
}

function cannotOpen(folder: string): WardenError {
  return new WardenError(
    "git_failed",
    `the files of the nested repository ${folder} cannot be saved`,
    "move that repository somewhere safe, then try again",
  );
}
