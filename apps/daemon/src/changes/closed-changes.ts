import { isRepoUrl, isWardenError } from "@warden/base";
import { findCommits, findTips, findUnreachable, type Git, hasMirror, stampOfRunBranches } from "@warden/git";
import type { Changes } from "./changes.ts";
import type { ChangeRecord } from "./record.ts";
import { findTarget } from "./targets.ts";

/** What git must still show for a change to stay closed. */
interface Claim extends Pick<ChangeRecord, "id" | "branch" | "target"> {
  head: string | null;
  /** It is discarded only because its branch was deleted. */
  isDeleted: boolean;
  /** A commit that has its work, and that its target or the branch `into` must still have. */
  proof: string | null;
  into: string | null;
}

interface Group {
  claims: Map<string, Claim>;
  /** How the repository stood when all of them last held. */
  stamp: string | null;
}

/**
 * A merge can be undone, and a branch can gain a commit or be put back. This finds the closed changes to which that may have
 * happened. It goes through a repository's changes only when a branch there has moved, and then with a few calls of git for all.
 */
export class ClosedChanges {
  private readonly byRepo = new Map<string, Group>();
  private loading: Promise<void> | null = null;

  constructor(private readonly changes: Changes) {}

  async findDoubtful(gitOf: (repo: string) => Git): Promise<ChangeRecord[]> {
    this.loading ??= this.load();
    await this.loading;
    const doubtful: ChangeRecord[] = [];
    for (const [repo, group] of [...this.byRepo]) {
      const git = gitOf(repo);
      if (group.claims.size === 0 || (isRepoUrl(repo) && !(await hasMirror(git)))) continue;
      const ids = await findBroken(git, group).catch((error: unknown) => {
        // What was last seen of a repository stands while git cannot read it.
        if (isWardenError(error, "git_failed")) return [];
        throw error;
      });
      for (const id of ids) doubtful.push(...[(await this.changes.get(id)) ?? []].flat());
    }
    return doubtful;
  }

  private async load(): Promise<void> {
    // A page may be older than what is stored while it is read.
    const stored = new Set<string>();
    const stopListening = this.changes.changed.add((change) => {
      stored.add(change.id);
      this.note(change);
    });
    try {
      for await (const page of this.changes.all("closed"))
        for (const change of page) if (!stored.has(change.id)) this.note(change);
      this.changes.changed.add((change) => this.note(change));
    } catch (error) {
      this.loading = null;
      this.byRepo.clear();
      throw error;
    } finally {
      stopListening();
    }
  }

  private note({ id, repo, branch, target, closed, isPruned, isTrial }: ChangeRecord): void {
    const claims = this.byRepo.get(repo)?.claims ?? new Map<string, Claim>();
    if (closed === null || isPruned || isTrial) return void claims.delete(id);
    const { state, head, isObserved = false, mergedAs, foundIn } = closed;
    const proof = isObserved && state === "merged" ? (foundIn ?? mergedAs?.commit ?? head) : null;
    const isDeleted = isObserved && state === "discarded";
    claims.set(id, { id, branch, target, head, isDeleted, proof, into: mergedAs?.branch ?? null });
    // As a new group, it is not given the stamp of a look that began before this.
    this.byRepo.set(repo, { claims, stamp: null });
  }
}

async function findBroken(git: Git, group: Group): Promise<string[]> {
  const byTarget = new Map<string, Claim[]>();
  for (const claim of group.claims.values()) {
    const key = `${claim.target} ${claim.into}`;
    if (!byTarget.get(key)?.push(claim)) byTarget.set(key, [claim]);
  }
  const lists = [...byTarget.values()];
  const [branches, ...tips] = await Promise.all([
    stampOfRunBranches(git),
    ...lists.map(([claim]) => tipsFor(git, claim as Claim)),
  ]);
  const stamp = JSON.stringify([branches, tips]);
  if (stamp === group.stamp) return [];

  const broken: string[] = [];
  for (const [at, claims] of lists.entries()) {
    const names = claims.flatMap(({ branch }) => [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`]);
    const found = await findCommits(git, names);
    const proofs = claims.flatMap(({ proof }) => proof ?? []);
    const lost = await findUnreachable(git, proofs, tips[at] ?? []);
    for (const [index, { id, head, isDeleted, proof }] of claims.entries()) {
      const [own, theirs] = [found[2 * index], found[2 * index + 1]];
      const isChanged = isDeleted || (own ?? head) !== head || (proof !== null && lost.has(proof));
      if ((own ?? theirs) && isChanged) broken.push(id);
    }
  }
  group.stamp = broken.length === 0 ? stamp : null;
  return broken;
}

async function tipsFor(git: Git, { target, into }: Claim): Promise<string[]> {
  const { branch, tips } = await findTarget(git, target);
  return [
    ...tips.values(),
    ...(into === null || into === branch ? [] : (await findTips(git, into)).values()),
  ];
}
