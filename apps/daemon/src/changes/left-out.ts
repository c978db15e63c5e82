import { findCommit, findSnapshot, type Git, joinCommits, listCommits } from "@warden/git";
import type { Changes } from "./changes.ts";
import { dependenciesOf } from "./dependencies.ts";
import type { ChangeRecord } from "./record.ts";

/**
 * One commit that has all of a change's history that `known` lack and that is not its work: the user's uncommitted files, what
 * they have squashed of it while its run went on, and any of `others`. Null if there is none.
 */
export async function findLeftOut(
  git: Git,
  { snapshot, squashed }: Pick<ChangeRecord, "snapshot" | "squashed">,
  head: string,
  { known, others: given }: { known: string[]; others: string[] },
): Promise<string | null> {
  let leftOut = snapshot && (await findSnapshot(git, head, known));
  const isSquashed = squashed && squashed.commit !== head && (await hasCommit(git, known, squashed.as));
  const others = isSquashed ? [...given, squashed.commit] : given;
  const own = new Set(others.length === 0 ? [] : (await listCommits(git, [head], known)).map(({ id }) => id));
  for (const commit of others.filter((each) => own.has(each)))
    leftOut = leftOut === null ? commit : ((await joinCommits(git, leftOut, commit)) ?? leftOut);
  return leftOut;
}

async function hasCommit(git: Git, tips: string[], commit: string): Promise<boolean> {
  return (await findCommit(git, commit)) !== null && (await listCommits(git, [commit], tips)).length === 0;
}

/** The commits that a change took from others that are merged since. After a squash, the target lacks those. */
export async function mergedDependencies(changes: Changes, change: ChangeRecord): Promise<string[]> {
  return (await dependenciesOf(changes, change)).flatMap((each) =>
    each.change.closed?.state === "merged" ? each.commit : [],
  );
}
