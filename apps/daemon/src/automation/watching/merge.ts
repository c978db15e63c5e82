import type { Forge, PullStatus } from "@warden/forges";
import { findCommit, isAncestor, withLock } from "@warden/git";
import { type OpenChange, openChange } from "../../changes/open-change.ts";
import { tellOutcome } from "../../changes/outcome.ts";
import { findMerge } from "../../changes/prune/find-merge.ts";
import { findPullBelow } from "../../changes/publish/stack.ts";
import { isWatched, type ProposedChange, type WatchedChange } from "../../changes/pull-requests.ts";
import type { PullRequest } from "../../changes/record.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { accessOfWatch } from "../../changes/watch/connect.ts";

/** Asks the forge to merge `commit`, and says whether it did. What stands in the way is stored with the watch. */
export function askToMerge(
  services: ChangeServices,
  forge: Forge,
  change: WatchedChange,
  commit: string,
): Promise<boolean> {
  const { id, branch, runs, pr, watch } = change;
  // In turn with follow-ups and `discard`, either of which may have come since the look.
  return withLock(branch, async () => {
    const present = services.pullRequests.get(id);
    if (
      present?.watch?.key !== watch.key ||
      !present.watch.land ||
      present.closed ||
      present.runs.length !== runs.length
    )
      return false;
    const { tip } = await open(services, change);
    const { refusal } = tip.head === commit ? await forge.merge(pr.number, commit) : { refusal: undefined };
    if (refusal === null) return true;
    const waitsFor =
      refusal === undefined
        ? `a push of what was added to ${branch}; \`warden continue ${id} -- true\` does that`
        : `the forge to allow a merge: ${refusal}`;
    if (waitsFor !== present.watch.waitsFor) await services.pullRequests.update(change, { waitsFor });
    return false;
  });
}

/** Ends any watch of a merged pull request. The change is merged too, if the forge has taken all of its work to its target. */
export async function recordMerge(
  services: ChangeServices,
  change: ProposedChange,
  pr: PullRequest,
  pull: PullStatus,
): Promise<void> {
  const opened = await open(services, change);
  const { head, commits, stat } = opened.tip;
  const warning = await findUnmerged(services, opened, pull);
  if (isWatched(change)) {
    const data = {
      step: "landed",
      ...placeOnForge(change),
      target: pull.base,
      commit: pull.mergeCommit ?? pull.head,
      warning,
    } as const;
    await tellOutcome(services, change, change.watch.actor, data);
  }
  await services.changes.update(change.id, ({ runs, pr: present }) => {
    if (present?.number !== pr.number) return null;
    const isWhole = warning === null && runs.length === change.runs.length;
    return {
      pr,
      watch: null,
      blocked: null,
      ...(isWhole && { closed: { state: "merged", head, commits, stat } }),
    };
  });
}

async function findUnmerged(
  services: ChangeServices,
  opened: OpenChange,
  pull: PullStatus,
): Promise<string | null> {
  const { change, git, tip } = opened;
  const below = await findPullBelow(services.changes, change, pull.base);
  if (below !== null) return `it was merged into the branch of #${below}, and not into ${tip.target}`;
  // A commit that is unknown here was made on the forge, from what was pushed.
  const isTaken =
    tip.head !== null && (await findCommit(git, pull.head)) !== null
      ? await isAncestor(git, tip.head, pull.head)
      : tip.head === change.pushed.commit;
  if (isTaken || (await findMerge(services, opened)) !== null) return null;
  return `${change.branch} has later work, which was not merged; \`warden deliver --pr ${change.id}\` proposes that`;
}

/** What the events of a watch have in common. */
export function placeOnForge({ branch, target, pr, watch }: WatchedChange): {
  branch: string;
  target: string;
  queued_at: string;
  pr_url: string;
} {
  return { branch, target: pr.base ?? target ?? "", queued_at: watch.since, pr_url: pr.url };
}

async function open(services: ChangeServices, change: ProposedChange): Promise<OpenChange> {
  const run = await services.changes.latestRunOf(change);
  return openChange(services, run, accessOfWatch(services, change));
}
