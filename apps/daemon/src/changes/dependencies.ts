import type { Changes } from "./changes.ts";
import type { ChangeRecord } from "./record.ts";

/** Another change whose commit is in a change's history, because its first run came after that one. */
export interface Dependency {
  change: ChangeRecord;
  commit: string;
}

/** Those that a change was built on, and those that the unmerged ones among them were built on. */
export async function dependenciesOf(changes: Changes, change: ChangeRecord): Promise<Dependency[]> {
  const found = new Map<string, Dependency>();
  const pending = [change];
  for (const each of pending) {
    for (const { runId, commit, isOnTarget } of (await changes.firstRunOf(each))?.internal.handovers ?? []) {
      const other = commit === null || isOnTarget ? null : await changes.ofRun(runId);
      if (!other || commit === null || other.repo !== change.repo || found.has(commit)) continue;
      found.set(commit, { change: other, commit });
      if (other.closed?.state !== "merged") pending.push(other);
    }
  }
  return [...found.values()];
}
