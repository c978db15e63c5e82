import path from "node:path";
import { entriesOf } from "@warden/files";
import { ask, type Git, run } from "../command/git.ts";
import { type Remote, reach } from "./remote.ts";

/** Does what Git LFS's pre-push hook would, since no hook runs. */
export async function pushLargeFiles(git: Git, remote: Remote, commit: string): Promise<void> {
  if (await holdsLargeFiles(git)) await reach(git, remote, ["lfs", "push", "--", remote.target, commit]);
}

/** The filter alone says little: installing Git LFS sets it for every repository. */
async function holdsLargeFiles(git: Git): Promise<boolean> {
  if ((await ask(git, ["config", "--get-regexp", "^filter\\.lfs\\.(clean|process)$"])) === null) return false;
  const commonDir = path.resolve(git.dir, await run(git, ["rev-parse", "--git-common-dir"]));
  const storage = (await ask(git, ["config", "--type=path", "lfs.storage"])) ?? "lfs";
  return (await entriesOf(path.resolve(commonDir, storage, "objects"))).length > 0;
}
