import {
  type DeliveryStep,
  type EventOf,
  type FeedEventData,
  isClosed,
  type Run,
  type RunState,
} from "@warden/protocol";
import { type HistoryEvent, type StateChange, WARDEN } from "./history.ts";
import type { Internal, RunRecord } from "./record.ts";

export type Changes = Partial<Run> & { internal?: Partial<Internal> };

export interface Cause {
  time: string;
  actor?: string;
}

const HISTORY_KEPT = 16;

export function amend(record: RunRecord, { internal, ...fields }: Changes): RunRecord {
  return { ...record, ...fields, internal: { ...record.internal, ...internal } };
}

/** The only way to change a run's state, so that each change reaches its events and the feed. */
export function enter(record: RunRecord, state: RunState, cause: Cause, changes: Changes = {}): RunRecord {
  const { time, actor = WARDEN } = cause;
  const next = amend(record, {
    activity: null,
    activity_since: null,
    resets_at: null,
    question: null,
    detail: null,
    ...changes,
    state,
    state_since: time,
  });
  return remember(next, { time, actor, data: describe(next) });
}

/** Adds a `delivery` event to a run whose processes are gone. Like a change of state, it also reaches the feed. */
export function noteDelivery(record: RunRecord, cause: Cause, step: DeliveryStep): RunRecord {
  const { time, actor = WARDEN } = cause;
  return remember(record, { type: "delivery", time, actor, data: step });
}

/** A change in the history, as an event. */
export function eventOf(change: StateChange): EventOf<FeedEventData, "state" | "delivery"> {
  return change.type ? { type: change.type, data: change.data } : { type: "state", data: change.data };
}

function remember(record: RunRecord, change: HistoryEvent & Required<Cause>): RunRecord {
  const { history } = record.internal;
  const number = lastChange(record) + 1;
  return amend(record, { internal: { history: [...history, { number, ...change }].slice(-HISTORY_KEPT) } });
}

export function lastChange(record: RunRecord): number {
  return record.internal.history.at(-1)?.number ?? 0;
}

/** Only the history tells, since a launch that failed leaves no time of start. */
export function hasLeftQueue({ internal: { history } }: RunRecord): boolean {
  return (
    history[0]?.number !== 1 || history.some((change) => !change.type && change.data.state === "starting")
  );
}

export function changesSince(record: RunRecord, number: number): StateChange[] {
  return record.internal.history.filter((change) => change.number > number);
}

/** Begins another attempt, and clears the fields that belonged to the last one. */
export function nextAttempt(record: RunRecord, notBefore: string | null): RunRecord {
  return amend(record, {
    attempt: record.attempt + 1,
    pid: null,
    exit_code: null,
    internal: { bootId: null, process: null, attemptStartedAt: null, launchError: null, notBefore },
  });
}

function describe({
  state,
  attempt,
  reason,
  detail,
  exit_code,
  cost_usd,
}: RunRecord): FeedEventData["state"] {
  if (isClosed(state)) return { state, attempt, reason, detail, exit_code, cost_usd };
  return detail === null ? { state, attempt } : { state, attempt, detail };
}
