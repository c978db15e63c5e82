import { countOf } from "@warden/base";
import { followUpOf, hasEndedTurn } from "@warden/presentation";
import { type Change, isClosed } from "@warden/protocol";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import { listFiles } from "../repos/workspaces/list-files.ts";
import { wasHeldBack } from "../runs/derived.ts";
import type { RunRecord } from "../runs/record.ts";
import type { ChangeRecord, Closed, Landing } from "./record.ts";
import type { Tip } from "./tips.ts";

export type Status = Pick<Change, "state" | "reason" | "detail">;

/** The state of a change, from its record, its latest run and its repository. `tip` is null if git could not be asked. */
export function statusOf(change: ChangeRecord, latest: GitRun, tip: Tip | null): Status {
  const { id, state, reason, detail, git } = latest;
  const followUp = latest.started_at === null ? `warden retry ${id}` : followUpOf(latest);
  const plainly = (each: Status["state"]): Status => ({ state: each, reason: null, detail: null });
  const blocked = (why: string, what: string): Status => ({ state: "blocked", reason: why, detail: what });
  if (state === "interrupted")
    return blocked("interrupted", `its run was interrupted; go on with \`warden resume ${id}\``);
  const { closed, landing, watch } = change;
  if (hasEndedTurn(latest)) return statusOfIdle(change, latest, tip);
  if (!isClosed(state) && !(landing && latest.trigger === "landing")) return plainly("working");
  if (closed) return { ...plainly(closed.state), detail: closed.warning ?? null };
  if (landing) return { ...plainly("landing"), detail: describeLanding(landing, latest) };
  if (tip === null)
    return blocked(
      "no_repository",
      `git cannot read ${change.repo}; put it back, or run \`warden discard ${id}\``,
    );

  if (change.blocked?.head === tip.head) return blocked(change.blocked.reason, change.blocked.detail);
  const unresolved = describeUnresolved(change, tip);
  if (unresolved) return blocked("unresolved_conflict", `${unresolved}; go on with \`${followUp}\``);
  if (git.error !== null) return blocked("delivery_failed", git.error);
  if (reason !== null && wasHeldBack(latest)) return blocked(reason, `it did not start: ${detail}`);
  if (isUnfinished(latest) && (state === "failed" || tip.commits > 0)) {
    const what =
      state === "failed" ? `its last run failed${detail ? `: ${detail}` : ""}` : "its last run was cancelled";
    return blocked(
      state === "failed" ? (reason ?? state) : state,
      `${what}; \`${followUp}\` goes on with it`,
    );
  }
  if (watch)
    return {
      ...plainly(watch.land ? "landing" : "ready"),
      detail: watch.waitsFor && `it waits for ${watch.waitsFor}`,
    };
  return plainly(tip.commits === 0 ? "empty" : "ready");
}

/** The reason `idle` says that the tip is the agent's work so far, and can be taken. */
function statusOfIdle({ soFar }: ChangeRecord, { id }: GitRun, tip: Tip | null): Status {
  const waits = (reason: string | null, what: string): Status => ({
    state: "working",
    reason,
    detail: `its agent waits for you${what}`,
  });
  const goOn = `go on with \`warden attach ${id}\``;
  if (soFar?.problem) return waits(null, `, and ${soFar.problem}; ${goOn}`);
  if (tip?.mergedInto)
    return waits(null, `, and its work so far is merged; ${goOn}, or \`warden finish ${id}\``);
  if (!tip?.commits) return waits(null, `; ${goOn}`);
  return waits("idle", `; ${goOn}, or take its work so far with \`warden merge ${id}\``);
}

export function describeLanding(
  { target, candidate, trouble, rounds, fix }: Landing,
  latest: RunRecord | undefined,
): string {
  if (trouble) return `it waits, since ${trouble.text}`;
  if (latest && !isClosed(latest.state))
    return latest.trigger === "landing"
      ? `its agent is mending it, in round ${rounds} of ${fix}`
      : `it waits for run ${latest.id}`;
  return candidate?.commit ? `it waits for its check on ${target}` : `it waits for its turn on ${target}`;
}

/** Whether a closed run's work may be incomplete. One that failed only in its delivery had done its work. */
export function isUnfinished({ state, reason }: GitRun): boolean {
  return isClosed(state) && state !== "succeeded" && reason !== "delivery_failed";
}

/** What the last run left undone of a merge or a rebase. A commit by hand is taken to have settled it. */
export function describeUnresolved(change: ChangeRecord, tip: Pick<Tip, "head">): string | null {
  const { head, conflicts, rebase } = change;
  if (tip.head !== head) return null;
  const parts = [
    conflicts.length > 0 && `${countOf(conflicts.length, "file")} in conflict: ${listFiles(conflicts)}`,
    rebase && `a rebase with ${countOf(rebase.steps.length, "commit")} still to apply`,
  ].filter(Boolean);
  return parts.length > 0 ? `it left ${parts.join(", and ")}` : null;
}

/** How a change is closed, by what its repository now shows. Deleting its branch by hand discards it. */
export function closedBy({ closed, head: saved }: ChangeRecord, tip: Tip): Closed | null {
  const { head, commits, stat, mergedInto, hasBranch } = tip;
  const isUndone = closed?.isObserved && (closed.state === "merged" ? mergedInto === null : hasBranch);
  if (closed && (!hasBranch || (closed.head === head && !isUndone))) return closed;
  if (mergedInto) return { state: "merged", head, commits, stat, isObserved: true };
  return saved !== null && !hasBranch ? { state: "discarded", head, commits, stat, isObserved: true } : null;
}
