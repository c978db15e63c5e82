import { type CiCheck, type Forge, isMissing, type PullStatus } from "@warden/forges";
import type { FollowUpServices } from "../../admission/planning/follow-up.ts";
import { findPullBelow } from "../../changes/publish/stack.ts";
import type { ProposedChange } from "../../changes/pull-requests.ts";
import { accessOfWatch } from "../../changes/watch/connect.ts";
import { type Conflict, findConflict } from "../../changes/watch/find-conflict.ts";
import { type Pull, readPull } from "../../changes/watch/read-pull.ts";
import { type GitRun, useOf } from "../../repos/workspaces/git-run.ts";
import type { SeenIssues } from "../seen-issues.ts";
import { withdrawalOf } from "../withdrawal.ts";

/** All that one look found. */
export interface Seen {
  pull: Pull;
  runs: GitRun[];
  conflict: Conflict | null;
  /** The pull request on whose branch this one is proposed. */
  below: Pick<PullStatus, "number" | "state" | "base"> | null;
  /** The checks of its base. They are read only if its own are red, or if it has none and is to be merged. */
  baseChecks: CiCheck[];
  /** Why the issue that it is for no longer wants it. */
  withdrawal: string | null;
}

/** One whole look at a pull request. It throws if any part fails. */
export async function observePull(
  { delivery, projects }: FollowUpServices,
  forge: Forge,
  change: ProposedChange,
  seenIssues: SeenIssues,
): Promise<Seen> {
  const { changes } = delivery;
  // The runs are read first. If one ended after the forge was read, the commit before its push would seem to be its result.
  const runs = await changes.runsOf(change);
  const latest = runs.at(-1);
  // The issue is read before the pull request, whose merge closes it too.
  const withdrawal = await findWithdrawal(forge, change, seenIssues);
  const pull = await readPull(
    forge,
    change.pr.number,
    projects.get(latest?.project ?? null)?.trusted_bots ?? [],
  );
  const seen: Seen = { pull, runs, conflict: null, below: null, baseChecks: [], withdrawal };
  if (pull.state !== "open" || !latest) return seen;

  const number = await findPullBelow(changes, change, pull.base);
  if (number !== null) seen.below = await forge.pullStatus(number);
  // A conflict with the change below waits until that is merged, when the target has its final form.
  if (seen.below === null)
    seen.conflict = await findConflict(
      delivery,
      forge,
      useOf(latest, accessOfWatch(delivery, change)),
      change,
      pull,
    );
  const isRed = pull.checks.some(({ state }) => state === "failed");
  const isUnchecked = change.watch?.land && pull.checks.length === 0;
  if (change.watch && (isRed || isUnchecked)) seen.baseChecks = await forge.checks(pull.base);
  // The base's newest commit may have no check yet either.
  if (isUnchecked && seen.baseChecks.length === 0)
    seen.baseChecks = await forge
      .checks(change.from)
      .catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)));
  return seen;
}

async function findWithdrawal(
  forge: Forge,
  { watch }: ProposedChange,
  seen: SeenIssues,
): Promise<string | null> {
  if (!watch?.issue) return null;
  const { number } = watch.issue;
  const lookedAt = Date.now();
  try {
    const issue = await forge.issue(number);
    const events = seen.isSettled(watch.key, issue) ? [] : await forge.issueEvents(number);
    const withdrawal = withdrawalOf(watch.issue, issue, events);
    if (withdrawal === null) seen.settle(watch.key, issue, lookedAt);
    return withdrawal;
  } catch (error) {
    // An issue that is out of sight tells nothing, and must not blind the watch to its pull request.
    if (isMissing(error)) return null;
    throw error;
  }
}
