import fs from "node:fs/promises";
import path from "node:path";
import { entriesOf, exists, fileIn, sha256Of, statsIn, syncPath, walkFolders } from "@warden/files";
import { ask, type Git, run } from "../command/git.ts";
import type { Source } from "../repository/source.ts";
import { type Remote, reach } from "./remote.ts";

/** Does what Git LFS's pre-push hook would, since a repository may lack that hook. */
export async function pushLargeFiles(git: Git, remote: Remote, commit: string): Promise<void> {
  if (await holdsLargeFiles(git)) await reach(git, remote, ["lfs", "push", "--", remote.target, commit]);
}

/** The filter alone says little: installing Git LFS sets it for every repository. */
async function holdsLargeFiles(git: Git): Promise<boolean> {
  if ((await ask(git, ["config", "--get-regexp", "^filter\\.lfs\\.(clean|process)$"])) === null) return false;
  return (await entriesOf(await findLargeFileStore(git))).length > 0;
}

export async function findLargeFileStore(git: Git): Promise<string> {
  return storeOf(git, path.resolve(git.dir, await run(git, ["rev-parse", "--git-common-dir"])));
}

export function largeFileIn(store: string, sha256: string): string {
  return path.join(store, sha256.slice(0, 2), sha256.slice(2, 4), sha256);
}

/** Copies what Git LFS has stored in a workspace's git directory to its source's store. The run has no process left. */
export async function importLargeFiles(source: Source, gitDir: string): Promise<void> {
  if (!statsIn(gitDir)("lfs/objects")?.isDirectory()) return;
  const store = await storeOf(source.git, source.commonDir);
  await walkFolders(gitDir, "lfs/objects", async (folder, entries) => {
    for (const { name } of entries.filter((entry) => entry.isFile() && /^[0-9a-f]{64}$/.test(entry.name))) {
      const target = largeFileIn(store, name);
      const file = fileIn(gitDir, `${folder}/${name}`);
      if ((await exists(target)) || (await sha256Of(file)) !== name) continue;
      await fs.mkdir(path.dirname(target), { recursive: true });
      await fs.copyFile(file, `${target}.tmp`, fs.constants.COPYFILE_FICLONE);
      await fs.chmod(`${target}.tmp`, 0o666 & ~(source.git.umask ?? 0o077));
      await syncPath(`${target}.tmp`);
      await fs.rename(`${target}.tmp`, target);
      await syncPath(path.dirname(target));
    }
    return true;
  });
}

async function storeOf(git: Git, commonDir: string): Promise<string> {
  const storage = (await ask(git, ["config", "--type=path", "lfs.storage"])) ?? "lfs";
  return path.resolve(commonDir, storage, "objects");
}
