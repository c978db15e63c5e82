import {
  compareWithTarget,
  countCommits,
  findCommits,
  findConflictsBetween,
  findForkPoint,
  type Git,
  isAncestor,
  withCommitDiff,
} from "@warden/git";
import type { DiffStat } from "@warden/protocol";
import { LRUCache } from "lru-cache";
import { type ChangeRecord, NO_STAT } from "./record.ts";
import { findTarget, type Target } from "./targets.ts";

/** A change as its repository has it now. */
export interface Tip {
  target: string | null;
  /** Null before its branch is made, and once git has neither that nor its last commit. */
  head: string | null;
  hasBranch: boolean;
  /** Where it leaves the target. */
  from: string;
  commits: number;
  stat: DiffStat;
  paths: string[];
  /** The target that has its work, by a name such as `origin/main`, with that branch's commit. */
  mergedInto: { name: string; commit: string } | null;
  /** The files in which it conflicts with the target. */
  conflicts: string[];
}

type Measures = Omit<Tip, "target" | "head" | "hasBranch">;

const REMEMBERED = 20_000;

/** Reads changes from git. What follows from two commits never alters, so it is worked out only when a tip moves. */
export class Tips {
  private readonly measures = new LRUCache<string, Measures>({ max: REMEMBERED });
  private readonly clashes = new LRUCache<string, string[]>({ max: 10 * REMEMBERED });

  /** `fetched` are further commits of the target, by their names. */
  async of(git: Git, change: ChangeRecord, fetched: Map<string, string> = new Map()): Promise<Tip> {
    const [tip] = await this.ofAll(git, [change], () => fetched);
    return tip as Tip;
  }

  /** For changes in one repository. */
  async ofAll(
    git: Git,
    changes: ChangeRecord[],
    fetchedFor: (target: string | null) => Map<string, string> | Promise<Map<string, string>> = () =>
      new Map(),
  ): Promise<Tip[]> {
    // A mirror that was made again has a pushed branch only as its remote's.
    const names = changes.flatMap(({ branch, head }) => [
      `refs/heads/${branch}`,
      `refs/remotes/origin/${branch}`,
      head ?? `refs/heads/${branch}`,
    ]);
    const commits = await findCommits(git, names);
    const targets = new Map<string | null, Target>();
    const tips: Tip[] = [];
    for (const [index, change] of changes.entries()) {
      if (!targets.has(change.target)) {
        const { branch, tips: own } = await findTarget(git, change.target);
        targets.set(change.target, { branch, tips: new Map([...own, ...(await fetchedFor(branch))]) });
      }
      const target = targets.get(change.target) as Target;
      const [own, theirs, saved] = commits.slice(3 * index, 3 * index + 3);
      const head = own ?? saved ?? theirs ?? null;
      const measures = await this.measure(git, change, head, target);
      tips.push({ ...measures, target: target.branch, head, hasBranch: Boolean(own ?? theirs) });
    }
    return tips;
  }

  /** The files in which each pair of commits conflicts. */
  async conflictsOf(git: Git, pairs: [string, string][]): Promise<string[][]> {
    const keyOf = (pair: string[]): string => pair.toSorted().join();
    const known = new Map(pairs.map((pair) => [keyOf(pair), this.clashes.get(keyOf(pair))]));
    const unknown = [...known].flatMap(([key, files]) => (files ? [] : [key.split(",") as [string, string]]));
    for (const [index, files] of (await findConflictsBetween(git, unknown)).entries()) {
      known.set(keyOf(unknown[index] ?? []), files);
      this.clashes.set(keyOf(unknown[index] ?? []), files);
    }
    return pairs.map((pair) => known.get(keyOf(pair)) ?? []);
  }

  private async measure(
    git: Git,
    change: ChangeRecord,
    head: string | null,
    target: Target,
  ): Promise<Measures> {
    if (head === null || head === change.from)
      return { from: change.from, commits: 0, stat: NO_STAT, paths: [], mergedInto: null, conflicts: [] };
    const key = JSON.stringify([head, change.from, change.snapshot, change.closed?.mergedAs, ...target.tips]);
    const measures = this.measures.get(key) ?? (await measure(git, change, head, target));
    this.measures.set(key, measures);
    return measures;
  }
}

async function measure(git: Git, change: ChangeRecord, head: string, { tips }: Target): Promise<Measures> {
  const fork = await findForkPoint(git, head, [change.from, ...tips.values()]);
  // Once the target has the head, only the record still knows where the two parted.
  const from = fork === null || fork === head ? change.from : fork;
  const size = { from, ...(await sizeOf(git, from, head)) };

  const [mergedAs] =
    change.closed?.head === head && change.closed.mergedAs
      ? await findCommits(git, [change.closed.mergedAs.commit])
      : [];
  let conflicts: string[] | undefined;
  const seen = new Set<string>();
  for (const [name, commit] of size.commits === 0 ? [] : tips) {
    if (seen.has(commit)) continue;
    seen.add(commit);
    const standing = await compareWithTarget(git, { head, snapshot: change.snapshot }, commit);
    if (standing.isMerged || (mergedAs && (await isAncestor(git, mergedAs, commit))))
      return { ...size, mergedInto: { name, commit }, conflicts: [] };
    conflicts ??= standing.conflicts;
  }
  return { ...size, mergedInto: null, conflicts: conflicts ?? [] };
}

export async function sizeOf(
  git: Git,
  from: string,
  head: string,
): Promise<Pick<Tip, "commits" | "stat" | "paths">> {
  const [files, commits] = await Promise.all([
    withCommitDiff(git, [from, head], (diff) => diff.files()),
    countCommits(git, from, head),
  ]);
  const sum = (side: "added" | "deleted"): number =>
    files.reduce((total, file) => total + (file[side] ?? 0), 0);
  return {
    commits,
    stat: { files: files.length, added: sum("added"), deleted: sum("deleted") },
    paths: files.flatMap((file) => [file.path, file.renamed_from ?? []].flat()),
  };
}
