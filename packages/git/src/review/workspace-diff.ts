import path from "node:path";
import { exists } from "@warden/files";
import { type Git, pin, run } from "../command/git.ts";
import { findCommit, findForkPoint, treeOf } from "../repository/commits.ts";
import { withLock } from "../repository/locks.ts";
import { type Checkout, readWorkspace } from "../save/checkout.ts";
import { DENSE, writeTree } from "../save/index-file.ts";
import { withReading } from "../save/reading.ts";
import { isPartial } from "../workspace/partial.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Diff, type Range } from "./diff.ts";

const TRIES = 3;

interface Scope {
  copied: string[];
  /** What the run has in common with these commits, and with the target that it was given, is left out. */
  known: string[];
}

/** Hands `use` the changes that a save would put on the branch now. Null if the workspace is not whole. */
export function withWorkspaceDiff<Result>(
  workspace: Workspace,
  { copied, known }: Scope,
  use: (diff: Diff, from: string) => Promise<Result>,
): Promise<Result | null> {
  const look = (): Promise<Result> =>
    withReading(workspace, { copied, isLive: true }, async (reading) => {
      const checkout = await readWorkspace(reading, { message: () => "", date: new Date() });
      const others = [...known, ...(reading.manifest?.target ? [reading.manifest.target] : [])];
      const from = (await findForkPoint(checkout.repository.git, checkout.commit, others)) ?? workspace.base;
      const range = await rangeOf(checkout, from);
      // The rest needs only objects. In the checkout, git would look into a submodule and obey its config.
      const dir = await reading.scratch();
      return use(
        new Diff(pin({ ...checkout.repository.git, dir }, { GIT_WORK_TREE: dir }), range, dir),
        from,
      );
    });
  return withLock(workspace.dir, async () => {
    for (let tries = 1; ; tries++) {
      if ((await isPartial(workspace.dir)) || !(await exists(workspace.dir))) return null;
      try {
        return await look();
      } catch (error) {
        // A file can vanish between being listed and being read.
        if (tries === TRIES) throw error;
      }
    }
  });
}

/** No repository has a submodule's edits yet, so one that has changed is a plain folder on both sides. */
async function rangeOf(
  { repository, staging, folder, tree, submodules }: Checkout,
  base: string,
): Promise<Range> {
  let [from, to] = [await treeOf(repository.git, base), tree];
  for (const submodule of submodules) {
    if (submodule.base === null || (await findCommit(submodule.repository.git, submodule.base)) === null)
      continue;
    const [before, after] = await rangeOf(submodule, submodule.base);
    if (before === after) continue;
    const name = path.relative(folder, submodule.folder);
    from = await graft(staging, from, name, before);
    to = await graft(staging, to, name, after);
  }
  return [from, to];
}

async function graft(staging: Git, tree: string, folder: string, subtree: string): Promise<string> {
  await run(staging, [...DENSE, "read-tree", tree]);
  await run(staging, [...DENSE, "update-index", "--force-remove", "--", folder]);
  await run(staging, [...DENSE, "read-tree", "-i", `--prefix=${folder}/`, subtree]);
  return writeTree(staging);
}
