import { isRepoUrl } from "@warden/base";
import type { Change, ChangeState } from "@warden/protocol";
import { nameOfChange, sizeOf } from "./change-words.ts";

/** Why an action cannot work, in words that follow "this change". Null if nothing stands against it. */
type Condition = (change: Change) => string | null;

const AT_REST = ["ready", "blocked"] as const;

/** The reasons for a block that another landing may get past. With any other, its last run did not finish the work. */
const WORTH_LANDING_AGAIN = [
  ...["check_failed", "check_error", "conflict", "unresolved_conflict", "delivery_failed"],
  ...["not_started", "stuck", "no_target", "target_moving", "uncommitted_files", "refused", "moved"],
];

/**
 * What each action requires of a change, as `actions.ts` has it for a run. The screens offer by this table. They have no
 * `--force`, so it also leaves out what only that would allow.
 */
const CHANGE_ACTIONS = {
  diff: [hasRepository, hasStarted],
  land: [inState(AT_REST), isNotInterrupted, hasRepository, hasCommit, isFinished, canBeMended],
  merge: [canBeTaken, isNotInterrupted, hasRepository, hasCommit, hasCheckout, isMergeable],
  dequeue: [inState(["landing"])],
  propose: [canBeTaken, isNotInterrupted, hasCommit, hasRemote, hasForge, isNotProposed],
  deliver: [canBeTaken, isNotInterrupted, hasSomethingToDeliver],
  continue: [inState([...AT_REST, "empty", "merged", "discarded"]), isNotInterrupted, hasRepository],
  discard: [inState([...AT_REST, "empty"]), isNotInterrupted],
  watch: [hasOpenPullRequest, isNotWatched],
  unwatch: [isWatched],
} satisfies Record<string, Condition[]>;

export type ChangeAction = keyof typeof CHANGE_ACTIONS;

/** The actions that take no more than a yes. */
export type ChangeDecision = Exclude<ChangeAction, "diff" | "continue">;

export function allowsOnChange(action: ChangeAction, change: Change): boolean {
  return whyNotOnChange(action, change) === null;
}

export function whyNotOnChange(action: ChangeAction, change: Change): string | null {
  for (const condition of CHANGE_ACTIONS[action]) {
    const problem = condition(change);
    if (problem) return problem;
  }
  return null;
}

/** What a screen asks before it acts. It names the commit, since that is what the yes is for. */
export function confirmationOf(
  action: ChangeDecision,
  change: Change,
): { question: string; facts: string; consequence: string } {
  const { head, target, repo, branch, check } = change;
  const facts = [head?.slice(0, 7), sizeOf(change), check && `check ${check.status}`].filter(Boolean);
  const what = nameOfChange(change);
  const [question, consequence] = {
    land: [
      `Land ${what} on ${target ?? "its target"}?`,
      `This commit is merged once its check, if it has one, passes there. ${
        change.agent === "shell"
          ? "If it needs mending, it comes back to you."
          : "Its agent may mend a conflict or a failed check, and that lands with it."
      }`,
    ],
    merge: [`Merge ${what}?`, `It goes into the branch that is checked out in ${repo}, and no check is run.`],
    dequeue: change.watch?.land
      ? [
          `Leave ${what} unmerged?`,
          "Its pull request is still watched, and the forge is not asked to merge it.",
        ]
      : [
          `Take ${what} out of the landing queue?`,
          "Its check is cancelled, and an agent that is mending it goes on.",
        ],
    propose: [`Propose ${what}?`, "Its branch is pushed, and a pull request is opened."],
    watch: [
      `Watch the pull request of ${what}?`,
      "Its failed checks, review comments and conflicts go to its agent, which spends from its cap.",
    ],
    unwatch: [`Stop watching the pull request of ${what}?`, "An agent that is at work on it goes on."],
    deliver: [`Deliver ${what}?`, `${branch} is ${change.remote ? "pushed" : "saved"}.`],
    discard: [`Discard ${what}?`, "Its branch stays until it is pruned."],
  }[action] as [string, string];
  const goesOn = change.reason === "idle" ? " This is its work so far, and its agent goes on." : "";
  return { question, facts: facts.join(" · "), consequence: consequence + goesOn };
}

function inState(states: readonly ChangeState[]): Condition {
  return ({ state }) => (states.includes(state) ? null : `is ${state}`);
}

/** An interactive agent that has ended its turn has its work so far on the branch, and goes on afterwards. */
function canBeTaken(change: Change): string | null {
  return change.reason === "idle" ? null : inState(AT_REST)(change);
}

function isNotInterrupted({ reason }: Change): string | null {
  return reason === "interrupted" ? "has an interrupted run; resume or cancel that first" : null;
}

function hasRepository({ reason }: Change): string | null {
  return reason === "no_repository" ? "is in a repository that cannot be read" : null;
}

function hasStarted({ head }: Change): string | null {
  return head === null ? "has not started" : null;
}

function hasCommit({ commits }: Change): string | null {
  return commits === 0 ? "has no commit" : null;
}

function isFinished({ reason }: Change): string | null {
  return reason === null || WORTH_LANDING_AGAIN.includes(reason)
    ? null
    : "is not finished; continue it first";
}

function canBeMended(change: Change): string | null {
  const conflict = conflictOf(change);
  return conflict && change.agent === "shell" ? `${conflict}, and has no agent to resolve that` : null;
}

function hasCheckout({ repo }: Change): string | null {
  return isRepoUrl(repo) ? "has no checkout to be merged into; land it instead" : null;
}

function isMergeable(change: Change): string | null {
  const { check, reason } = change;
  const hasFailed =
    reason === "check_failed" || reason === "check_error" || (check !== null && check.status !== "passed");
  return conflictOf(change) ?? (hasFailed ? "has not passed its check" : null);
}

function conflictOf({ reason, conflicts, target }: Change): string | null {
  if (reason === "unresolved_conflict") return "has an unresolved conflict";
  return conflicts.some(({ change_id }) => change_id === null) ? `conflicts with ${target}` : null;
}

function hasRemote({ remote }: Change): string | null {
  return remote ? null : "has no remote to be pushed to";
}

function hasForge({ remote }: Change): string | null {
  return remote?.has_forge ? null : "has a remote on which warden cannot open a pull request";
}

function isNotProposed({ pr }: Change): string | null {
  return pr?.state === "open" ? "has a pull request already" : null;
}

function hasOpenPullRequest({ pr }: Change): string | null {
  return pr?.state === "open" ? null : "has no open pull request";
}

function isNotWatched({ watch }: Change): string | null {
  return watch ? "is watched already" : null;
}

function isWatched({ watch }: Change): string | null {
  return watch ? null : "is not watched";
}

/** After a failure, `deliver` also saves the work, which needs no remote. */
function hasSomethingToDeliver(change: Change): string | null {
  if (change.reason === "delivery_failed") return null;
  return (
    hasCommit(change) ?? hasRemote(change) ?? (change.pushed === change.head ? "is pushed already" : null)
  );
}
