import { isDeepStrictEqual } from "node:util";
import { countOf } from "@warden/base";
import type { CiCheck } from "@warden/forges";
import { isClosed } from "@warden/protocol";
import { leftOfCap } from "../../changes/asked-for.ts";
import { isWatched, type ProposedChange, type WatchedChange } from "../../changes/pull-requests.ts";
import { type PullRequest, roundsOf, runsUnder, type Watch } from "../../changes/record.ts";
import { isUnfinished } from "../../changes/state.ts";
import {
  describeFeedback,
  type Feedback,
  failuresOf,
  listChecks,
  nameOfCheck,
  newRemarks,
  notHandedOver,
} from "../../changes/watch/feedback.ts";
import { mergeCommandOf } from "../../changes/watch/find-conflict.ts";
import type { Pull } from "../../changes/watch/read-pull.ts";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import { takesFollowUp } from "../../runs/conversation.ts";
import type { LoopFacts, StartRun } from "../controller.ts";
import { findWait } from "./merge-waits.ts";
import type { Seen } from "./observe.ts";

export interface Facts {
  /** Null if the forge was not asked, or did not answer. */
  seen: Seen | null;
  /** A run is open on the change. */
  isBusy: boolean;
  pollMs: number;
}

export type Start = StartRun & { change: WatchedChange; seen: Seen; items: Feedback[] } & {
  /** A round that needs no agent runs this. */
  command: string | null;
};

export type Action =
  | ({ change: ProposedChange } & (
      | { kind: "note"; pr: PullRequest }
      | { kind: "merged"; pr: PullRequest; pull: Pull }
      | { kind: "retarget"; base: string }
    ))
  | ({ change: WatchedChange } & (
      | { kind: "save"; fields: Partial<Watch> }
      | { kind: "reply" | "push" | "cancel"; run: GitRun }
      | { kind: "merge"; commit: string }
      /** `stop` ends the watch. After `block` it goes on, since a check that is run again may pass. */
      | { kind: "stop" | "block"; reason: string; detail: string }
      | { kind: "unblock" | "drop" }
    ));

type Step = Start | Action;
type AllFacts = Facts & Pick<LoopFacts, "now" | "refusals">;

/** How often in a row a run or a push may be refused while the forge answers. */
export const MAX_REFUSALS = 3;
const MAX_CHECKS_NAMED = 20;

/** What to do about one pull request. What was handed over or replied to is read from the runs, so any step can be repeated. */
export function reconcile(change: ProposedChange, facts: AllFacts): Step[] {
  const { seen } = facts;
  if (seen === null) return isWatched(change) ? endsByItself(change, facts) : [];
  const { pull, below, runs } = seen;
  const pr = summaryOf(seen);
  if (pull.state === "merged") return [...windUp(change, runs), { kind: "merged", change, pr, pull }];

  const noted: Step[] = isDeepStrictEqual(pr, change.pr) ? [] : [{ kind: "note", change, pr }];
  if (pull.state === "closed") {
    if (!isWatched(change)) return noted;
    const nextStep = `reopen it and run \`warden watch ${change.id}\`, or run \`warden discard ${change.id}\``;
    const end = change.closed
      ? ({ kind: "drop", change } as const)
      : stop(change, "pr_closed", "its pull request was closed", nextStep);
    return [...windUp(change, runs), ...noted, end];
  }
  if (seen.withdrawal && isWatched(change) && !change.closed) {
    const nextStep = `\`warden watch ${change.id}\` watches it again, and \`warden discard ${change.id}\` gives it up`;
    const end = stop(
      change,
      "issue_withdrawn",
      `${seen.withdrawal}, and its pull request is left open`,
      nextStep,
    );
    // A block would not outlast the work of a round that is still being cancelled.
    const cancels = windUp(change, runs);
    return [...noted, ...(cancels.length > 0 ? cancels : [end])];
  }
  if (below?.state === "merged") return [...noted, { kind: "retarget", change, base: below.base }];
  return isWatched(change) ? [...noted, ...watchOpen(change, seen, facts)] : noted;
}

function watchOpen(change: WatchedChange, seen: Seen, facts: AllFacts): Step[] {
  const { id, watch } = change;
  const { runs } = seen;
  const latest = runs.at(-1);
  const ending = endsByItself(change, facts);
  if (ending.length > 0 || !latest) return ending;
  if (!isClosed(latest.state) || change.landing) return saving(change, { refusals: 0, waitsFor: null });

  const isOurs = runsUnder(change, watch, runs).includes(latest);
  const isUnpushed =
    isOurs && latest.trigger === "watch" && !isUnfinished(latest) && latest.git.error !== null;
  const [theirs] = isUnpushed ? notHandedOver(pushedByOthers(change, seen), runs) : [];
  if (theirs)
    return [start(change, seen, { items: [theirs], command: `git merge ${seen.pull.head}` }, latest, facts)];
  // The forge may have been away just when the run ended.
  if (isUnpushed && watch.refusals < MAX_REFUSALS) return [{ kind: "push", change, run: latest }];
  const replies = repliesOwed(change, runs);
  if (isUnpushed)
    return [
      ...replies,
      stop(change, "delivery_failed", `${latest.git.error}`, `\`warden watch ${id}\` then watches it again`),
    ];
  if (isOurs && isUnfinished(latest)) {
    const isCancelled = latest.state === "cancelled";
    const what = `its run ${latest.id} ${isCancelled ? "was cancelled" : `failed: ${latest.detail}`}`;
    // Only an agent's round was given something from the pull request.
    const nextStep =
      latest.internal.feedback && !latest.command
        ? undefined
        : `\`warden continue ${id} PROMPT\` goes on with it`;
    return [
      ...replies,
      stop(change, isCancelled ? "cancelled" : (latest.reason ?? "failed"), what, nextStep),
    ];
  }
  return [...replies, ...respond(change, seen, latest, facts)];
}

/** A push that came during a round keeps that round's own from getting through. */
function pushedByOthers({ pushed }: WatchedChange, { pull: { head } }: Seen): Feedback[] {
  return head === pushed.commit || head === pushed.attempted ? [] : [{ kind: "push", key: `push ${head}` }];
}

/** For a change on which no run is open. */
function respond(change: WatchedChange, seen: Seen, latest: GitRun, facts: AllFacts): Step[] {
  const { pull, runs, conflict } = seen;
  const failures = failuresOf(pull, conflict);
  const items = [...notHandedOver(failures, runs), ...newRemarks(pull, runs)];
  const [first] = items;
  // The checks will run again on the merge, and the comments wait for the round after it.
  if (first?.kind === "conflict" && first.conflict.files.length === 0)
    return [start(change, seen, { items: [first], command: mergeCommandOf(first.conflict) }, latest, facts)];
  if (items.length > 0) return [handBack(change, seen, items, latest, facts)];

  // Just after a push, the forge may still tell of the commit before.
  const stuck = pull.head === change.pushed.commit ? findStuck(change, seen, failures) : null;
  if (stuck) return change.blocked?.detail === stuck.detail ? [] : [{ kind: "block", change, ...stuck }];
  const unblocked: Step[] = change.blocked ? [{ kind: "unblock", change }] : [];
  const waitsFor = change.watch.land ? findWait(change, seen, facts) : null;
  if (change.watch.land && waitsFor === null)
    return [...unblocked, { kind: "merge", change, commit: pull.head }];
  return [...unblocked, ...saving(change, { refusals: 0, waitsFor })];
}

/** Starts the next round, within the bounds. */
function handBack(
  change: WatchedChange,
  seen: Seen,
  items: Feedback[],
  latest: GitRun,
  facts: AllFacts,
): Step {
  const { id, watch } = change;
  const { runs } = seen;
  const what = `it has ${describeFeedback(items)}${alsoOnBase(seen)}`;
  if (!runs.some(takesFollowUp))
    return stop(
      change,
      "no_agent",
      `${what}, and no agent to hand that to`,
      `mend it with \`warden continue ${id} -- COMMAND\``,
    );
  const leftUsd = leftOfCap(runs);
  if (leftUsd !== null && leftUsd <= 0)
    return stop(change, "budget_exceeded", `${what}, and its cap is spent`);
  if (roundsOf(change, watch, runs) >= watch.maxRounds)
    return stop(change, "round_limit", `${what}, after ${countOf(watch.maxRounds, "round")}`);
  return start(change, seen, { items, command: null }, latest, facts);
}

function start(
  change: WatchedChange,
  seen: Seen,
  round: Pick<Start, "items" | "command">,
  latest: GitRun,
  { refusals }: AllFacts,
): Step {
  const { watch } = change;
  const step = `after-${latest.id}`;
  const refusal = refusals.get(step);
  if (refusal === undefined) return { kind: "start", owner: watch.key, step, change, seen, ...round };
  if (watch.refusals + 1 >= MAX_REFUSALS)
    return stop(
      change,
      "not_started",
      `it has ${describeFeedback(round.items)}, and a run for that was refused: ${refusal}`,
    );
  return {
    kind: "save",
    change,
    fields: { refusals: watch.refusals + 1, waitsFor: `another try, since its run was refused: ${refusal}` },
  };
}

/** What will not pass unless someone acts, although there is nothing new to hand over. */
function findStuck(
  { id }: WatchedChange,
  seen: Seen,
  failures: Feedback[],
): { reason: string; detail: string } | null {
  if (failures.length > 0) {
    return {
      reason: seen.conflict ? "conflict" : "ci_failed",
      detail: `it still has ${describeFeedback(failures)}${alsoOnBase(seen)}, for which its agent made no commit; see to the cause, or try again with \`warden continue ${id} --from-pr\``,
    };
  }
  const unfinished = seen.pull.checks.filter(({ state }) => state === "inconclusive");
  if (unfinished.length === 0) return null;
  return {
    reason: "ci_not_run",
    detail: `${listChecks(unfinished)} did not run to the end; approve or start that on the forge`,
  };
}

function alsoOnBase({ pull, baseChecks }: Seen): string {
  const isRed = (checks: CiCheck[], wanted: string): boolean =>
    checks.some(({ name, state }) => name === wanted && state === "failed");
  const both = baseChecks.filter(({ name }) => isRed(baseChecks, name) && isRed(pull.checks, name));
  return both.length > 0 ? ` (${pull.base} fails ${listChecks(both)} too)` : "";
}

/** These need no word from the forge, so that a token that has expired is not kept for ever. */
function endsByItself(change: WatchedChange, { now, isBusy }: AllFacts): Step[] {
  const { id, closed, watch } = change;
  if (closed) return [{ kind: "drop", change }];
  // A block would not outlast the work of a run that is still open.
  if (isBusy || now < Date.parse(watch.expiresAt)) return [];
  return [
    stop(
      change,
      "watch_expired",
      `its pull request has been watched since ${watch.since.slice(0, 10)}, and is not merged`,
      `\`warden watch ${id}\` watches it again`,
    ),
  ];
}

/** More work on a pull request that is no longer open, or no longer wanted, would be paid for in vain. */
function windUp(change: ProposedChange, runs: GitRun[]): Step[] {
  if (!isWatched(change)) return [];
  const open = runs.filter(({ trigger, state }) => trigger === "watch" && !isClosed(state));
  return open.map((run) => ({ kind: "cancel", change, run }));
}

function repliesOwed(change: WatchedChange, runs: GitRun[]): Step[] {
  const isReplied = ({ internal }: GitRun): boolean =>
    (internal.lateEvents ?? []).some((event) => event.type === "delivery" && event.data.step === "replied");
  return runs
    .filter((run) => run.trigger === "watch" && !isReplied(run))
    .map((run) => ({ kind: "reply", change, run }));
}

function summaryOf({ pull, conflict }: Seen): PullRequest {
  const { url, number, state, base, checks, review, isDraft } = pull;
  const failed = checks.filter((check) => check.state === "failed" || check.state === "inconclusive");
  const isPending = checks.some((check) => check.state === "pending");
  const mergeable = pull.mergeable === "yes" || pull.mergeable === "blocked" ? pull.mergeable : null;
  return {
    url,
    number,
    state,
    base,
    review,
    ci: checks.length === 0 ? null : failed.length > 0 ? "failed" : isPending ? "pending" : "passed",
    failed_checks: failed.slice(0, MAX_CHECKS_NAMED).map(nameOfCheck).sort(),
    mergeable:
      state !== "open" ? null : conflict?.files.length ? "conflict" : isDraft ? "blocked" : mergeable,
  };
}

function saving(change: WatchedChange, fields: Partial<Watch>): Step[] {
  return isDeepStrictEqual({ ...change.watch, ...fields }, change.watch)
    ? []
    : [{ kind: "save", change, fields }];
}

function stop(
  change: WatchedChange,
  reason: string,
  what: string,
  nextStep = `\`warden continue ${change.id} --from-pr\` goes on with it`,
): Action {
  return { kind: "stop", change, reason, detail: `${what}; ${nextStep}` };
}
