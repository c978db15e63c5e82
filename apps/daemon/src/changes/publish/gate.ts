import { WardenError } from "@warden/base";
import {
  type BranchWork,
  type Commit,
  compareWithTarget,
  describeUsersOwn,
  findCommit,
  findLeaks,
  findOverwritten,
  findUnfiltered,
  isAncestor,
  type Leak,
  listCommits,
  type Remote,
  readRemote,
} from "@warden/git";
import type { Secret } from "@warden/secrets";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import { describeLeaks } from "../find-unfit.ts";
import type { ChangeRecord } from "../record.ts";

/** A commit that is to go to a branch of a remote. */
export interface Candidate
  extends Omit<BranchWork, "source">,
    Pick<ChangeRecord, "borrowed" | "pushed" | "snapshot" | "isSandboxed"> {
  git: BranchWork["source"]["git"];
  /** The commits that the runs themselves left. */
  saved: { from: string; head: string } | null;
  target: string | null;
  remote: Remote;
  /** The repository that `remote` is a fork of. What that has is not the user's own. */
  upstream: Remote | null;
}

export interface Consent {
  publishBase: boolean;
  verify: boolean;
}

export interface ApprovedPush {
  /** The commits that the remote will gain. */
  outgoing: Commit[];
  /** Where its branch is now. */
  lease: string | null;
  /** The branch has the commit already. */
  isThere: boolean;
  foreignPatches: string[];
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
export async function approvePush(
  candidate: Candidate,
  consent: Consent,
  secrets: Secret[],
): Promise<ApprovedPush> {
  const { git, branch, commit, target, remote, upstream, pushed } = candidate;
  const own = await readRemote(git, remote, [branch, target]);
  const above = upstream ? await readRemote(git, upstream, [target]) : own;
  const known = [...new Set([...own.tips, ...above.tips])];
  const outgoing = await listCommits(git, [commit], known);
  const into = target !== null && above.branches.has(target) ? target : above.defaultBranch;
  const shared = above.branches.get(into ?? "") ?? null;

  const users = consent.publishBase ? [] : await describeUsersOwn(git, commit, known, candidate);
  if (users.length > 0) throw publishesBase(users);
  const leaks = consent.verify && outgoing.length > 0 ? await search(candidate, known, shared, secrets) : [];
  if (leaks.length > 0) {
    throw new Objection(
      `it is saved and not pushed, since ${describeLeaks(leaks)}`,
      `take that out of the history of ${branch}, for example with \`git rebase -i ${candidate.base.slice(0, 10)}\``,
      "--no-verify",
    );
  }

  const lease = own.branches.get(branch) ?? null;
  const approved = {
    outgoing,
    lease,
    into,
    isThere: lease === commit,
    foreignPatches: pushed.foreignPatches,
  };
  if (
    lease === null &&
    pushed.commit !== null &&
    shared !== null &&
    (await compareWithTarget(git, { head: commit, snapshot: null }, shared)).isMerged
  )
    throw new WardenError(
      "conflict",
      `${branch} is merged into ${into} on ${(upstream ?? remote).url} already`,
      "add to it with `warden continue RUN PROMPT`",
    );
  if (lease === null || lease === commit) return approved;
  const ours = [pushed.commit, pushed.attempted].filter((each) => each !== null);
  if (!ours.includes(lease) && (await isAncestor(git, commit, lease))) return { ...approved, isThere: true };
  const last = ours.includes(lease) ? null : pushed.commit && (await findCommit(git, pushed.commit));
  if (last && !(await isAncestor(git, last, lease)) && (await isAncestor(git, last, commit))) {
    throw new WardenError(
      "git_failed",
      `someone has rewritten ${branch} on ${remote.url}, and a push would bring back what they took off it`,
      `rebase that branch with \`git rebase --onto ${lease.slice(0, 10)} ${last.slice(0, 10)}\``,
    );
  }
  const safe = [candidate.base, ...(shared ? [shared] : [])];
  const { lost, foreignPatches } = await findOverwritten(git, {
    commit,
    theirs: lease,
    pushed: ours,
    safe,
    foreignPatches: pushed.foreignPatches,
  });
  if (lost.length === 0) return { ...approved, foreignPatches };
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
  return [...found, ...(isSandboxed ? await findUnfiltered(git, base, head) : [])];
}

/** What a change's record tells the gate of where its commits came from. */
export function provenanceOf({
  borrowed,
  snapshot,
  from,
  head,
}: ChangeRecord): Pick<Candidate, "borrowed" | "snapshot" | "saved"> {
  return { borrowed, snapshot, saved: head === null ? null : { from, head } };
}
