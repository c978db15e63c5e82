import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, exists, readText, removeFolder, unlessMissing } from "@warden/files";
import { pin, run } from "../command/git.ts";
import { findRemote } from "../remote/remote.ts";
import { requireCommonDir } from "../repository/find.ts";
import { findBranch, moveBranch } from "../workspace/branch.ts";
import { excludeRules } from "../workspace/copied-files.ts";
import { refuseBlockedBranch, type Workspace } from "../workspace/create.ts";
import { whilePartial } from "../workspace/partial.ts";
import { initPlainRepository, readOrigin } from "./plain-repository.ts";

/** Begins the name of the pack that a clone starts with, which its origin has no need to get back. */
export const BASE_PACK = "base";
/** Follows a clone's name in those of the folders that are made to read it. */
export const REPLICA_SUFFIX = ".replica-";

/**
 * Makes a repository that stands alone: it has the history of `branch` and nothing else, and shares no file with its
 * origin. A repeat starts afresh, so this must not be called once the run has been launched.
 */
export async function createClone({ repo, base, branch, workspace, env, umask }: Workspace): Promise<void> {
  const git = { dir: repo, env, umask };
  const origin = await readOrigin(git, await requireCommonDir(repo, { env }));
  await refuseBlockedBranch(git, branch);
  const existing = await findBranch(git, branch);
  const tip = existing ?? base;
  const format = "--format=%(objectname) %(refname)";
  const tags = await run(git, ["for-each-ref", format, `--merged=${tip}`, "refs/tags/"]);
  const upstream = (await findRemote(git, "fetch"))?.url ?? repo;

  await fs.mkdir(path.dirname(workspace), { recursive: true });
  await whilePartial(workspace, async () => {
    await removeFolder(workspace);
    const clone = await initPlainRepository(workspace, origin);
    const gitDir = path.join(workspace, ".git");
    if (origin.shallow) await fs.writeFile(path.join(gitDir, "shallow"), `${origin.shallow}\n`);
    const wanted = [tip, ...(tags.match(/^\w+/gm) ?? []), ""].join("\n");
    const borrowing = pin(clone, { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(origin.objects) });
    const pack = ["pack-objects", "--quiet", "--revs", "--delta-base-offset", "--missing=allow-any"];
    await run(borrowing, [...pack, path.join(gitDir, "objects/pack", BASE_PACK)], wanted);
    if (tags) await fs.writeFile(path.join(gitDir, "packed-refs"), `${tags}\n`);
    await run(clone, ["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
    await moveBranch(clone, branch, null, tip);
    // Submodules may be named from there.
    await run(clone, ["config", "remote.origin.url", upstream]);
    await run(clone, ["read-tree", "--reset", "-u", "HEAD"]);
    if (existing === null) await moveBranch(git, branch, null, base);
  });
}

/** The host's last step in a clone, once its submodules and the `copied` files are there. */
export async function sealClone({ repo, workspace, env }: Workspace, copied: string[]): Promise<void> {
  const gitDir = path.join(workspace, ".git");
  const ofOrigin = await readText(path.join(await requireCommonDir(repo, { env }), "info/exclude"));
  await fs.mkdir(path.join(gitDir, "info"), { recursive: true });
  await fs.writeFile(
    path.join(gitDir, "info/exclude"),
    `${ofOrigin ?? ""}\n${await excludeRules({ dir: repo, env }, copied)}`,
  );
  await unshare(path.join(gitDir, "modules"));
}

/** Deletes the clone with whatever is in it, so `saveClone` comes first. Nothing in it is read. */
export async function removeClone(workspace: string): Promise<void> {
  const [parent, name] = [path.dirname(workspace), path.basename(workspace)];
  if (!(await exists(parent))) return;
  await whilePartial(workspace, async () => {
    const replicas = (await entriesOf(parent)).filter((each) => each.startsWith(name + REPLICA_SUFFIX));
    for (const each of [name, ...replicas]) await removeFolder(path.join(parent, each));
  });
}

/** git clones a local submodule with hard links, through which a sandbox could change the user's own. */
async function unshare(dir: string): Promise<void> {
  for (const entry of (await unlessMissing(fs.readdir(dir, { withFileTypes: true }))) ?? []) {
    const file = path.join(dir, entry.name);
    if (entry.isDirectory()) await unshare(file);
    if (!entry.isFile() || (await fs.lstat(file)).nlink === 1) continue;
    await fs.copyFile(file, `${file}.own`);
    await fs.rename(`${file}.own`, file);
  }
}
