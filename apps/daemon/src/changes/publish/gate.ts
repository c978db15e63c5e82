import { WardenError } from "@warden/base";
import {
  type BranchWork,
  type Commit,
  describeUsersOwn,
  findLeaks,
  findOverwritten,
  findUnfiltered,
  isAncestor,
  type Leak,
  listCommits,
  listNewObjects,
  type Remote,
  readRemote,
} from "@warden/git";
import type { Secret } from "@warden/secrets";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import type { ChangeRecord } from "../record.ts";

/** A commit that is to go to a branch of a remote. */
export interface Candidate
  extends Omit<BranchWork, "source">,
    Pick<ChangeRecord, "borrowed" | "pushed" | "leaks" | "isSandboxed"> {
  git: BranchWork["source"]["git"];
  target: string | null;
  remote: Remote;
  /** The repository that `remote` is a fork of. What that has is not the user's own. */
  upstream: Remote | null;
}

export interface Consent {
  publishBase: boolean;
  verify: boolean;
}

export interface Cleared {
  /** The commits that the remote will gain. */
  outgoing: Commit[];
  /** Where its branch is now. */
  lease: string | null;
  /** The branch has the commit already. */
  isThere: boolean;
  others: string[];
  /** The branch that a pull request can go into. */
  into: string | null;
}

/** A refusal that an option of `deliver` lifts. */
export class Objection extends WardenError {
  constructor(
    what: string,
    remedy: string,
    readonly flag: string,
  ) {
    super("conflict", what, remedy);
  }
}

/** Works out what a push would publish, and throws if any of that must not leave this machine. */
export async function clear(candidate: Candidate, consent: Consent, secrets: Secret[]): Promise<Cleared> {
  const { git, branch, commit, target, remote, upstream, borrowed, pushed } = candidate;
  const own = await readRemote(git, remote, [branch, target]);
  const above = upstream ? await readRemote(git, upstream, [target]) : own;
  const known = [...new Set([...own.tips, ...above.tips])];
  const outgoing = await listCommits(git, [commit], known);
  const into = target !== null && above.branches.has(target) ? target : above.defaultBranch;
  const shared = above.branches.get(into ?? "") ?? null;

  const users = consent.publishBase ? [] : await describeUsersOwn(git, outgoing, { borrowed, known });
  if (users.length > 0) throw publishesBase(users);
  const leaks = consent.verify && outgoing.length > 0 ? await search(candidate, known, shared, secrets) : [];
  if (leaks.length > 0) {
    throw new Objection(
      `it is saved and not pushed, since ${listFiles([...new Set(leaks.map(({ text }) => text))])}`,
      `take that out of the history of ${branch}, for example with \`git rebase -i ${candidate.base.slice(0, 10)}\``,
      "--no-verify",
    );
  }

  const lease = own.branches.get(branch) ?? null;
  const cleared = { outgoing, lease, into, isThere: lease === commit, others: pushed.others };
  if (lease === null || lease === commit) return cleared;
  const ours = [pushed.commit, pushed.attempted].filter((each) => each !== null);
  if (!ours.includes(lease) && (await isAncestor(git, commit, lease))) return { ...cleared, isThere: true };
  const safe = [candidate.base, ...(shared ? [shared] : [])];
  const { lost, others } = await findOverwritten(git, {
    commit,
    theirs: lease,
    pushed: ours,
    safe,
    others: pushed.others,
  });
  if (lost.length === 0) return { ...cleared, others };
  throw new WardenError(
    "git_failed",
    `a push would take someone else's work off ${branch} on ${remote.url}: ${listFiles(lost.map(({ id, subject }) => `${id.slice(0, 10)} ${subject}`))}`,
    `merge or rebase onto ${lease.slice(0, 10)} on that branch`,
  );
}

export function publishesBase(named: string[]): Objection {
  return new Objection(
    `a push would also publish your own work, which the remote lacks: ${listFiles(named)}`,
    "push that yourself",
    "--publish-base",
  );
}

async function search(
  candidate: Candidate,
  known: string[],
  shared: string | null,
  secrets: Secret[],
): Promise<Leak[]> {
  const { git, base, commit: head, copied, isSandboxed } = candidate;
  const found = await findLeaks(git, { head, known, shared, secrets, copied });
  const earlier = [...candidate.leaks, ...(isSandboxed ? await findUnfiltered(git, base, head) : [])];
  if (earlier.length === 0) return found;
  const outgoing = new Set((await listNewObjects(git, head, known)).map(({ id }) => id));
  return [...found, ...earlier.filter(({ object }) => outgoing.has(object))];
}
