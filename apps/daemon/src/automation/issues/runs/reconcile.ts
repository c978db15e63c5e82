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
  /** Null if the forge could not be asked, or need not be. `events` is empty if the issue has not changed. */
  look: { issue: Issue; events: IssueEvent[] } | null;
}

export type Action = { id: string } & (
  | { kind: "cancel"; why: string }
  /** With `isLastTry`, a failure ends the following too. */
  | { kind: "report"; isLastTry: boolean }
  | { kind: "drop" }
  | { kind: "settle"; issue: Issue; now: number }
);

/** An issue that is deleted or locked never takes its comment. */
export const REPORT_PATIENCE_MS = 24 * 3_600_000;

/** Cancels a run that its issue no longer wants, and reports each outcome. */
export function reconcile(
  run: Followed,
  { isTurnedOff, look, now }: IssueFacts & Pick<LoopFacts, "now">,
): Action[] {
  const { id, origin } = run;
  if (isTurnedOff) return [{ kind: "drop", id }];
  if (isClosed(run.state))
    return [{ kind: "report", id, isLastTry: now - Date.parse(run.ended_at ?? "") > REPORT_PATIENCE_MS }];
  if (run.isEnding) return [];
  const why = origin.withdrawn ?? (look && withdrawalOf(origin, look.issue, look.events));
  if (why) return [{ kind: "cancel", id, why }];
  return look ? [{ kind: "settle", id, issue: look.issue, now }] : [];
}
