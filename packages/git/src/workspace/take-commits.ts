import { createReadStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { withScratch } from "@warden/files";
import { attempt, configEnv, type Git, list, outputOf, run } from "../command/git.ts";
import { rangeOf } from "../repository/commits.ts";
import { identityOf } from "../repository/identity.ts";
import { withoutKeeping } from "../review/merge-trees.ts";

// How a run takes a child's commits. The host only packs them from the repository, and the rest is done inside the run.

/** A pack of all that `head` has and `known` lack. It goes by way of a file, since it can be larger than memory. */
export function packCommits(git: Git, head: string, known: string[]): Promise<AsyncIterable<Buffer>> {
  return withScratch("git", async (scratch) => {
    const name = path.join(scratch, "commits");
    // git writes a pack among the objects first, and those may be on another disk.
    const hash = await withoutKeeping(git, (aside) =>
      run(aside, ["pack-objects", "--quiet", "--revs", name], rangeOf([head], known)),
    );
    const file = `${name}-${hash}.pack`;
    return createReadStream(file, { fd: await fs.open(file) });
  });
}

export async function unpackCommits(git: Git, pack: AsyncIterable<Uint8Array>): Promise<void> {
  await run(git, ["index-pack", "--stdin"], Readable.from(pack));
}

/** Merges as `git merge` does, and gives the files that conflict. If there are any, the merge is left under way. */
export async function mergeHere(git: Git, commit: string, message: string): Promise<string[]> {
  const env = { ...git.env, ...configEnv(git.env, Object.entries(await identityOf(git))) };
  const args = ["merge", "--ff", "--no-edit", "--no-gpg-sign", "-m", message, commit];
  const result = await attempt({ ...git, env }, args);
  const conflicts =
    result.code === 1 ? await list(git, ["diff-files", "-z", "--name-only", "--diff-filter=U"]) : [];
  if (conflicts.length === 0) outputOf(git, args, result);
  return conflicts;
}
