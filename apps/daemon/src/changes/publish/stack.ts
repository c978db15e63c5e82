import type { Forge } from "@warden/forges";
import type { Changes } from "../changes.ts";
import { dependenciesOf } from "../dependencies.ts";
import type { ChangeRecord } from "../record.ts";

/**
 * The branch that a change is proposed on in place of its target: that of the change that it follows, while that one's pull
 * request is open. Null also if it follows several, of which none has all the others' work.
 */
export async function findBranchBelow(
  changes: Changes,
  forge: Forge,
  change: ChangeRecord,
): Promise<string | null> {
  const unmerged = (await dependenciesOf(changes, change))
    .map((each) => each.change)
    .filter(({ closed }) => closed === null);
  for (const below of unmerged) {
    const within = [below, ...(await dependenciesOf(changes, below)).map((each) => each.change)];
    if (below.pr === null || !unmerged.every(({ id }) => within.some((each) => each.id === id))) continue;
    if ((await forge.pullRequest(below.pr.number)).state === "open") return below.branch;
  }
  return null;
}

/** The number of the pull request on whose branch, `base`, a change is proposed. Null if that is no branch that it follows. */
export async function findPullBelow(
  changes: Changes,
  change: ChangeRecord,
  base: string,
): Promise<number | null> {
  if (base === change.target) return null;
  return (
    (await dependenciesOf(changes, change)).find((each) => each.change.branch === base)?.change.pr?.number ??
    null
  );
}
