import { lastAskedFor } from "../../changes/asked-for.ts";
import { checkOf, findUnpassed } from "../../changes/check-of.ts";
import type { WatchedChange } from "../../changes/pull-requests.ts";
import { isUnfinished } from "../../changes/state.ts";
import { listChecks } from "../../changes/watch/feedback.ts";
import type { Seen } from "./observe.ts";

/** CI needs a moment to announce its checks, and until then a commit looks as if it had passed them all. */
const QUIET_POLLS = 2;

/** What a change waits for before the forge is asked to merge it, in words that follow "it waits for". Null if nothing. */
export function findWait(
  change: WatchedChange,
  { pull, runs, below, baseChecks }: Seen,
  { now, pollMs }: { now: number; pollMs: number },
): string | null {
  const { id, pushed } = change;
  const { head, checks } = pull;
  const latest = runs.at(-1);
  if (below) return `#${below.number}, on whose branch it is proposed`;
  if (change.target !== null && pull.base !== change.target)
    return `its base, which is ${pull.base}, to be ${change.target} again`;
  if (!latest || isUnfinished(latest))
    return `a run that succeeds; \`warden continue ${id} PROMPT\` goes on with it`;
  const mustBeChecked = lastAskedFor(runs)?.internal.check !== undefined;
  if (head !== pushed.commit || findUnpassed(runs, head) || (mustBeChecked && checkOf(runs, head) === null))
    return `a check of ${head.slice(0, 10)}, which is not a commit that warden has passed and pushed; \`warden continue ${id} -- true\` does that`;
  if (pull.isDraft) return "someone to mark its draft as ready";
  const unpassed = checks.filter(({ state }) => state !== "passed");
  if (unpassed.length > 0) return `${listChecks(unpassed)} to pass`;
  if (checks.length === 0 && (change.hasHadCi || baseChecks.length > 0))
    return "CI, which has not begun on its commit";
  if (pull.review === "changes_requested") return "the reviewer who asked for changes";
  if (pull.mergeable !== "yes") return "the forge to allow a merge";
  const lastMove = Math.max(pull.updatedAt, Date.parse(latest.ended_at ?? ""));
  return now < lastMove + QUIET_POLLS * pollMs ? "any further checks and comments" : null;
}
