import fs from "node:fs/promises";
import path from "node:path";
import { unlessMissing } from "@warden/files";
import { type Git, run } from "../command/git.ts";

/** git renames a file into one of these, or replaces one, whenever it writes such a branch. */
const PLACES = ["refs/heads/warden", "refs/remotes/origin/warden", "packed-refs", "reftable"];

/** A text that changes when a run's branch is made, moved or deleted. Its cost does not follow the number of branches. */
export async function stampOfRunBranches(git: Git): Promise<string> {
  const commonDir = path.resolve(git.dir, await run(git, ["rev-parse", "--git-common-dir"]));
  const stats = await Promise.all(PLACES.map((place) => unlessMissing(fs.stat(path.join(commonDir, place)))));
  return stats.map((each) => each && `${each.ino} ${each.ctimeMs}`).join();
}
