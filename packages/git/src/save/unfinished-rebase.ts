import path from "node:path";
import { readText } from "@warden/files";
import { lines } from "../command/git.ts";
import { findCommit } from "../repository/commits.ts";
import type { UnfinishedRebase } from "../workspace/resume-rebase.ts";
import type { Checkout } from "./checkout.ts";

const STEP = /^(pick|p|reword|r|edit|e|squash|s|fixup|f)(?: -[cC])? ([0-9a-f]{4,64})\b/gm;

/** Null unless a rebase has stopped with commits still to apply. No git command lists those, so its files are read. */
export async function findUnfinishedRebase(checkout: Checkout): Promise<UnfinishedRebase | null> {
  const { git, gitDir } = checkout.repository;
  const todo = await readText(path.join(gitDir, "rebase-merge/git-rebase-todo"));
  const original = await findCommit(git, `rebase-${todo === null ? "apply" : "merge"}/orig-head`);
  if (original === null) return null;

  const steps: UnfinishedRebase["steps"] = [];
  for (const [, command = "", id = ""] of todo?.matchAll(STEP) ?? []) {
    const commit = await findCommit(git, id);
    if (commit !== null) steps.push({ command, commit });
  }
  const stopped = todo === null ? await findCommit(git, "REBASE_HEAD") : null;
  if (stopped !== null) {
    const rest = await lines(git, ["rev-list", "--reverse", "--no-merges", `${stopped}..${original}`, "--"]);
    steps.push(...rest.map((commit) => ({ command: "pick", commit })));
  }
  return steps.length === 0 ? null : { original, stoppedAt: checkout.commit, steps };
}
