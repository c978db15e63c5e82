import type { Issue, IssueEvent } from "@warden/forges";
import { isClosed, type Run } from "@warden/protocol";
import type { IssueOrigin } from "../../../runs/record.ts";
import type { LoopFacts } from "../../controller.ts";
import { withdrawalOf } from "../../withdrawal.ts";

/** A run whose issue has not been told the outcome. */
export interface Followed extends Pick<Run, "id" | "state" | "ended_at"> {
  origin: IssueOrigin;
  /** How it will close is settled, so a cancel would change nothing. */
  isEnding: boolean;
}

export interface IssueFacts {
  /** Its project is gone, or no longer takes up the issues of a label, and so warden leaves them alone. */
  isTurnedOff: boolean;
  /** It has closed, and its push or its pull request failed. */
  isUndelivered: boolean;
  /** Null if the forge could not be asked, or need not be. `events` is empty if the issue has not changed. */
  look: { issue: Issue; events: IssueEvent[] } | null;
}

export type Action = { id: string } & (
  | { kind: "cancel"; why: string }
  /** Work that its issue has `withdrawn` from is pushed with no pull request. */
  | { kind: "deliver"; withdrawn: string | null }
  /** With `isLastTry`, a failure ends the following too. */
  | { kind: "report"; isLastTry: boolean }
  | { kind: "drop" }
  | { kind: "settle"; issue: Issue; now: number }
);

/** An issue that is deleted or locked never takes its comment. */
export const REPORT_PATIENCE_MS = 24 * 3_600_000;

export const MAX_REDELIVERIES = 3;

/** Whether a delivery that failed may be tried again. */
export function hasTriesLeft(run: Followed, now: number): boolean {
  return (run.origin.redeliveries ?? 0) < MAX_REDELIVERIES && !isOverdue(run, now);
}

function isOverdue({ ended_at }: Followed, now: number): boolean {
  return now - Date.parse(ended_at ?? "") > REPORT_PATIENCE_MS;
}

/** Cancels a run that its issue no longer wants, delivers what an outage held back, and reports each outcome. */
export function reconcile(
  run: Followed,
  { isTurnedOff, isUndelivered, look, now }: IssueFacts & Pick<LoopFacts, "now">,
): Action[] {
  const { id, origin } = run;
  if (isTurnedOff) return [{ kind: "drop", id }];
  const why = origin.withdrawn ?? (look && withdrawalOf(origin, look.issue, look.events));
  // A try is spent only when the forge has just answered.
  if (isUndelivered && hasTriesLeft(run, now)) return look ? [{ kind: "deliver", id, withdrawn: why }] : [];
  if (isClosed(run.state)) return [{ kind: "report", id, isLastTry: isOverdue(run, now) }];
  if (run.isEnding) return [];
  if (why) return [{ kind: "cancel", id, why }];
  return look ? [{ kind: "settle", id, issue: look.issue, now }] : [];
}
