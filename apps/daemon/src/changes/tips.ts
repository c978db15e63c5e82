import { isWardenError } from "@warden/base";
import {
  compareWithTarget,
  countCommits,
  findCommit,
  findCommits,
  findConflictsBetween,
  findForkPoint,
  findTips,
  type Git,
  isAncestor,
  joinCommits,
  type Standing,
  surveyBranches,
  withCommitDiff,
} from "@warden/git";
import type { ChangedFile, DiffStat } from "@warden/protocol";
import { LRUCache } from "lru-cache";
import type { Changes } from "./changes.ts";
import { findLeftOut, mergedDependencies } from "./left-out.ts";
import { type ChangeRecord, NO_STAT } from "./record.ts";
import { findTarget, type Target } from "./targets.ts";

/** A change as its repository has it now. */
export interface Tip {
  target: string | null;
  /** Null before its branch is made, and once git has neither that nor its last commit. */
  head: string | null;
  hasBranch: boolean;
  /** Its work is what lies between these two. `end` is the head, unless that was moved onto the target after a merge. */
  from: string;
  end: string;
  /** A commit in its history that is no part of its work: the user's uncommitted files, or what the target has squashed of it or of a dependency. */
  leftOut: string | null;
  commits: number;
  stat: DiffStat;
  paths: string[];
  /** The target that has its work, by a name such as `origin/main`, with that branch's commit. */
  mergedInto: { name: string; commit: string } | null;
  /** The files in which it conflicts with the target. */
  conflicts: string[];
}

type Measures = Omit<Tip, "target" | "head" | "hasBranch">;

/** What a change's measures follow from. `merged` are the commits of its dependencies that are merged since. */
interface Look extends Pick<Tip, "head" | "hasBranch"> {
  change: ChangeRecord;
  target: Target;
  merged: string[];
}

const REMEMBERED = 20_000;
const BULK_FROM = 4;

/** With `max`, a cache would take the memory for all its entries at the start. */
function upTo(entries: number): { maxSize: number; sizeCalculation(): number } {
  return { maxSize: entries, sizeCalculation: () => 1 };
}

/** Reads changes from git. What follows from two commits never alters, so it is worked out only when a tip moves. */
export class Tips {
  private readonly measures = new LRUCache<string, Measures>(upTo(REMEMBERED));
  private readonly clashes = new LRUCache<string, string[]>(upTo(10 * REMEMBERED));

  constructor(private readonly changes: Changes) {}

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
    const looks: Look[] = [];
    for (const [index, change] of changes.entries()) {
      if (!targets.has(change.target)) {
        const { branch, tips: own } = await findTarget(git, change.target);
        targets.set(change.target, { branch, tips: new Map([...own, ...(await fetchedFor(branch))]) });
      }
      const target = await withMergedInto(git, targets.get(change.target) as Target, change);
      const [own, theirs, saved] = commits.slice(3 * index, 3 * index + 3);
      const head = own ?? saved ?? theirs ?? null;
      const merged =
        head === null || head === change.from ? [] : await mergedDependencies(this.changes, change);
      looks.push({ change, head, target, merged, hasBranch: Boolean(own ?? theirs) });
    }
    for (const target of targets.values()) await this.measureInBulk(git, looks, target);
    const tips: Tip[] = [];
    for (const look of looks) {
      const { target, head, hasBranch } = look;
      tips.push({ ...(await this.measure(git, look)), target: target.branch, head, hasBranch });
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

  private async measure(git: Git, look: Look): Promise<Measures> {
    const { change, head, target, merged } = look;
    if (head === null || head === change.from) return nothingAt(change.from);
    const key = keyOfLook(look);
    const measures = this.measures.get(key) ?? (await measure(git, change, head, target, merged));
    this.measures.set(key, measures);
    return measures;
  }

  /** Whenever a target moves, all its changes are to be measured again, and each would take a dozen calls of git. */
  private async measureInBulk(git: Git, looks: Look[], target: Target): Promise<void> {
    const unknown = looks.filter((look): look is Look & { head: string } => {
      const { change, head, merged } = look;
      const isPlain =
        look.target === target &&
        !change.snapshot &&
        !change.squashed &&
        !change.closed &&
        merged.length === 0;
      return isPlain && head !== null && head !== change.from && !this.measures.has(keyOfLook(look));
    });
    if (unknown.length < BULK_FROM || target.tips.size === 0) return;
    const ranges = unknown.map(({ change, head }): [string, string] => [change.from, head]);
    const found = await surveyBranches(git, ranges, [...target.tips.values()]).catch((error: unknown) => {
      // One by one, a fault stays with the change that has it.
      if (isWardenError(error, "git_failed")) return null;
      throw error;
    });
    for (const look of unknown) {
      const work = found?.get(look.head);
      if (work?.from !== look.change.from) continue;
      const { from, commits, files, conflicts } = work;
      const size = { commits, ...statOf(files) };
      this.measures.set(keyOfLook(look), {
        from,
        end: look.head,
        leftOut: null,
        ...size,
        mergedInto: null,
        conflicts,
      });
    }
  }
}

function keyOfLook({ change, head, target, merged }: Look): string {
  return JSON.stringify([
    merged,
    head,
    change.head,
    change.from,
    change.snapshot,
    change.squashed,
    change.closed?.mergedAs,
    ...target.tips,
  ]);
}

/** `merge` may have taken a change into a branch other than its target. */
async function withMergedInto(git: Git, target: Target, { closed }: ChangeRecord): Promise<Target> {
  const branch = closed?.mergedAs?.branch;
  if (!branch || branch === target.branch) return target;
  return { ...target, tips: new Map([...target.tips, ...(await findTips(git, branch))]) };
}

async function measure(
  git: Git,
  change: ChangeRecord,
  head: string,
  target: Target,
  merged: string[],
): Promise<Measures> {
  const tips = [...target.tips.values()];
  const fork = await findForkPoint(git, head, [change.from, ...tips]);
  const saved = change.head;
  // The branch was moved by hand to where the target is, so only the saved commit tells what its work was.
  if (fork === head && saved !== null && saved !== head && !(await isAncestor(git, saved, head))) {
    const earlier = (await findCommit(git, saved)) ? await measure(git, change, saved, target, merged) : null;
    return earlier?.mergedInto ? earlier : nothingAt(head);
  }
  // Once the target has the head, only the record still knows where the two parted.
  const parted = fork === null || fork === head ? change.from : fork;
  const snapshot = await findLeftOut(git, change, head, { known: tips, others: merged });
  const measured = async (leftOut: string | null): Promise<Omit<Measures, "mergedInto" | "conflicts">> => {
    const from = (leftOut && (await joinCommits(git, parted, leftOut))) ?? parted;
    return { from, end: head, leftOut, ...(await sizeOf(git, from, head)) };
  };
  const size = await measured(snapshot);

  const { closed } = change;
  const mergedAs =
    closed?.head === head && closed.mergedAs && (await findCommit(git, closed.mergedAs.commit));
  let first: Standing | undefined;
  const seen = new Set<string>();
  for (const [name, commit] of size.commits === 0 ? [] : target.tips) {
    if (seen.has(commit)) continue;
    seen.add(commit);
    const isTaken = mergedAs && (await isAncestor(git, mergedAs, commit));
    const standing = isTaken ? null : await compareWithTarget(git, { head, snapshot }, commit);
    if (standing === null || standing.isMerged)
      return { ...size, mergedInto: { name, commit }, conflicts: [] };
    first ??= standing;
  }
  return {
    ...(first?.takenUpTo ? await measured(first.takenUpTo) : size),
    mergedInto: null,
    conflicts: first?.conflicts ?? [],
  };
}

function nothingAt(from: string): Measures {
  return {
    from,
    end: from,
    leftOut: null,
    commits: 0,
    stat: NO_STAT,
    paths: [],
    mergedInto: null,
    conflicts: [],
  };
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
  return { commits, ...statOf(files) };
}

function statOf(files: ChangedFile[]): Pick<Tip, "stat" | "paths"> {
  const sum = (side: "added" | "deleted"): number =>
    files.reduce((total, file) => total + (file[side] ?? 0), 0);
  return {
    stat: { files: files.length, added: sum("added"), deleted: sum("deleted") },
    paths: files.flatMap((file) => [file.path, file.renamed_from ?? []].flat()),
  };
}
