import fs from "node:fs/promises";
import path from "node:path";
import { exists } from "@warden/files";
import { isRepoUrl, isWardenError } from "@warden/protocol";
import { type Git, run } from "../command/git.ts";
import { findRemote, type Remote, reach } from "../remote/remote.ts";
import { findCommit } from "../repository/commits.ts";
import { declaredSubmodules, gitlinkAt } from "../save/submodules.ts";

export interface SubmoduleSources {
  /** The user's checkout, whose submodules need no network and may have commits that were never pushed. */
  checkout: string | null;
  /** The repository's own, whose credential serves the submodules on the same host. */
  remote: Remote | null;
}

/** Checks out the submodules of the new workspace at `git.dir`. Gives a warning for each that could not be had. */
export async function checkOutSubmodules(git: Git, sources: SubmoduleSources): Promise<string[]> {
  if (!(await exists(path.join(git.dir, ".gitmodules")))) return [];
  const warnings: string[] = [];
  for (const { name, folder } of await declaredSubmodules(git)) {
    const commit = folder.split("/").includes("..") ? null : await gitlinkAt(git, "HEAD", folder);
    if (commit === null) continue;
    const inside = { ...git, dir: path.join(git.dir, folder) };
    const theirs = sources.checkout && path.join(sources.checkout, folder);
    try {
      const copy = theirs && (await hasCommit({ ...git, dir: theirs }, commit)) ? theirs : null;
      await update(git, { name, folder, copy }, sources.remote);
      warnings.push(...(await checkOutSubmodules(inside, { ...sources, checkout: theirs })));
    } catch (error) {
      if (!isWardenError(error, "git_failed")) throw error;
      // Half a checkout would pass for the run's own changes.
      await fs.rm(inside.dir, { recursive: true, force: true });
      await fs.mkdir(inside.dir, { recursive: true });
      warnings.push(`the submodule ${folder} is left empty: ${error.message}`);
    }
  }
  return warnings;
}

async function update(
  git: Git,
  { name, folder, copy }: { name: string; folder: string; copy: string | null },
  remote: Remote | null,
): Promise<void> {
  // A repository from elsewhere must not reach into this machine's folders.
  const isLocal = !remote || !isRepoUrl(remote.url) || remote.url.startsWith("file:");
  // In place of --init, which would write to the config that the workspace shares with the user's checkout.
  const settings = [
    `submodule.${name}.active=true`,
    ...(copy === null ? [] : [`submodule.${name}.url=${copy}`]),
    ...(copy !== null || isLocal ? ["protocol.file.allow=always"] : []),
  ];
  const args = [
    ...settings.flatMap((setting) => ["-c", setting]),
    "submodule",
    "update",
    "--quiet",
    "--",
    folder,
  ];
  await (remote ? reach(git, remote, args) : run(git, args));

  const inside = { ...git, dir: path.join(git.dir, folder) };
  const upstream = copy === null ? null : await findRemote({ ...git, dir: copy }, "fetch");
  if (upstream && (await exists(path.join(inside.dir, ".git"))))
    await run(inside, ["config", "remote.origin.url", upstream.url]);
}

async function hasCommit(git: Git, commit: string): Promise<boolean> {
  return (await exists(path.join(git.dir, ".git"))) && (await findCommit(git, commit)) !== null;
}
